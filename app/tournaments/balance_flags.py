def add(action: object, model: object) -> None:
    pass
