"""The model gateway. pydantic-ai is imported on the first question, not with this package."""
