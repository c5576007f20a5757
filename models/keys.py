"""Which key a model's server is sent. Anyone who can submit a job can name any server."""

import os
from collections.abc import Sequence

from ..contracts.errors import BackendUnavailable
from ..contracts.jobs import ModelSpec

NO_KEY = "none"
"""The SDKs insist on a key, and would otherwise take one from the environment."""


def key_for(spec: ModelSpec, trusted: Sequence[ModelSpec] | None) -> str | None:
    """None leaves it to the provider's usual variable.

    `trusted` are the models in a standing fleet's configuration. It is None when the command that
    submits the job also hosts the fleet.
    """
    if trusted is not None and _route(spec) not in map(_route, trusted):
        if spec.api_key_env:
            raise BackendUnavailable(
                f"The fleet's configuration does not send {spec.api_key_env} to "
                f"{spec.base_url or spec.provider}. Name both in its [model] or [[fleet.models]], "
                "then run `loremaster down` and `up`."
            )
        return NO_KEY if spec.base_url else None
    key = os.environ.get(spec.api_key_env) if spec.api_key_env else None
    if spec.api_key_env and not key:
        raise BackendUnavailable(f"{spec.api_key_env}, which should hold the API key, is not set.")
    return key


def _route(spec: ModelSpec) -> tuple[str, str, str | None]:
    return spec.provider, (spec.base_url or "").rstrip("/"), spec.api_key_env
