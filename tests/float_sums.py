"""A mypy plugin that refuses the built-in `sum` of floats wherever the result can steer a game.

Python 3.12 changed how `sum` rounds, so that one seed gave different games. `math.fsum` is the same on all.
"""

from itertools import pairwise
from pathlib import Path

from mypy.plugin import Plugin
from mypy.types import AnyType

CHECKED = {("game", package) for package in ("advisor", "play", "rules", "table")}


def refuse_floats(call):
    checker, (terms, *_) = call.api, call.args
    if terms and CHECKED.intersection(pairwise(Path(checker.path).parts)):
        _, term = checker.analyze_iterable_item_type(terms[0])
        if term == checker.named_type("builtins.float") or isinstance(term, AnyType):
            checker.fail(
                "Add floats with math.fsum: sum rounds differently from Python 3.12 on", call.context
            )
    return call.default_signature


class FloatSums(Plugin):
    def get_function_signature_hook(self, fullname):
        return refuse_floats if fullname == "builtins.sum" else None


def plugin(version):
    return FloatSums
