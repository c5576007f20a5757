"""The grammar of `tournaments`."""

from argparse import ArgumentParser
from collections.abc import Callable

from .tournaments import balance_flags, import_flags, list_flags

EXAMPLES = """examples:
  loremaster tournaments import article.html https://www.goonhammer.com/feed/
  loremaster tournaments list my-army.txt --json
  loremaster tournaments watch
  loremaster tournaments stats --csv placings.csv
"""


def add(action: Callable[..., ArgumentParser], model: Callable[[ArgumentParser], None]) -> None:
    for module in (import_flags, list_flags, balance_flags):
        module.add(action, model)
