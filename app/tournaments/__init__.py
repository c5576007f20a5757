"""`loremaster tournaments`: each action is a module here."""

from argparse import Namespace
from importlib import import_module


def run(flags: Namespace) -> int:
    name = "imports" if flags.action == "import" else flags.action
    return import_module(f".{name}", __name__).run(flags)
