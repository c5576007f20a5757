"""Base classes for what a model returns. They have no docstrings, which a schema would carry."""

from typing import Any, get_origin

from pydantic import (
    BaseModel,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)


def untitled(schema: dict[str, Any]) -> None:
    for part in (schema, *schema["properties"].values()):
        part.pop("title", None)


class Shape(BaseModel):
    model_config = ConfigDict(
        defer_build=True, json_schema_extra=untitled, str_strip_whitespace=True
    )


class Answer(Shape):
    # One malformed field costs that field, not the answer.

    @model_validator(mode="before")
    @classmethod
    def _complete(cls, data: object) -> object:
        if isinstance(data, dict) and not cls.model_fields.keys().isdisjoint(data):
            return dict.fromkeys(cls.model_fields) | data
        return data

    @field_validator("*", mode="wrap")
    @classmethod
    def _lenient(
        cls, value: object, check: ValidatorFunctionWrapHandler, info: ValidationInfo
    ) -> object:
        if get_origin(cls.model_fields[info.field_name or ""].annotation) is not list:
            return _or_none(check, value)
        items = value if isinstance(value, list) else [value]
        return [kept for item in items for kept in _or_none(check, [item]) or ()]


def _or_none(check: ValidatorFunctionWrapHandler, value: object) -> Any:
    try:
        return check(value)
    except ValidationError:
        return None
