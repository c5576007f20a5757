"""Builds pydantic-ai's model for a specification."""

import os
from typing import Any, cast
from urllib.parse import urlsplit

import httpx
from pydantic_ai.models import Model, infer_model
from pydantic_ai.providers import Provider, infer_provider_class
from pydantic_ai.settings import ModelSettings

from ..contracts.errors import BackendUnavailable
from ..contracts.jobs import ModelSpec
from ..contracts.secrets import scrub
from .keys import NO_KEY

OLLAMA_URL = "http://localhost:11434/v1"
_CONNECT_TIMEOUT = 10


def build(spec: ModelSpec, key: str | None) -> Model:
    """With no `key`, the provider's library looks for its usual variable."""
    try:
        return _build(spec, key)
    except BackendUnavailable:
        raise
    except Exception as error:  # Each SDK has errors of its own for a missing key or extra.
        reason = scrub(str(error), spec.api_key_env).partition("\n")[0]
        raise BackendUnavailable(f"The model {spec.name} can't be set up: {reason}") from None


def _build(spec: ModelSpec, key: str | None) -> Model:
    provider, _, name = spec.name.partition(":")
    if provider == "ollama":
        from pydantic_ai.models.ollama import OllamaModel
        from pydantic_ai.providers.ollama import OllamaProvider

        url = (spec.base_url or OLLAMA_URL).rstrip("/")
        url += "" if urlsplit(url).path else "/v1"
        return OllamaModel(name, provider=OllamaProvider(base_url=url, api_key=key))
    if provider == "openai":
        return _openai(name, spec.base_url, key)
    options = {"api_key": key, "base_url": spec.base_url}

    def configured(kind: str) -> Provider[Any]:
        return cast(Any, infer_provider_class(kind))(**{k: v for k, v in options.items() if v})

    return infer_model(spec.name, configured)


def _openai(name: str, base_url: str | None, key: str | None) -> Model:
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.openai import OpenAIProvider

    # A local server needs no key, but the SDK insists on one.
    key = key or os.environ.get("OPENAI_API_KEY") or (NO_KEY if base_url else None)
    provider = OpenAIProvider(base_url=base_url, api_key=key)
    if (urlsplit(provider.base_url).hostname or "").endswith((".openai.com", ".azure.com")):
        return OpenAIChatModel(name, provider=provider)
    # Compatible servers honour `max_tokens`; several silently ignore its newer name.
    profile = OpenAIModelProfile(openai_chat_supports_max_completion_tokens=False)
    return OpenAIChatModel(name, provider=provider, profile=profile)


def settings(spec: ModelSpec, cap: int) -> ModelSettings:
    """The SDKs' own retries are off, since every attempt needs a lease."""
    # Connecting gives up first, so that a host that never answers is told from a slow model.
    timeout = httpx.Timeout(spec.timeout, connect=_CONNECT_TIMEOUT)
    chosen = ModelSettings(max_tokens=cap, max_retries=0, timeout=timeout)
    if spec.provider != "anthropic":  # Its API takes no sampling settings.
        chosen["temperature"] = 0
    if not spec.reasoning_tokens:
        if spec.provider == "ollama":
            chosen["extra_body"] = {"reasoning_effort": "none"}
        else:
            chosen["thinking"] = False
    return chosen
