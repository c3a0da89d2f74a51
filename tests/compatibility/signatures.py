"""Describes a checkout's public names, for the snapshot of a release.

Run it in a checkout of the release: `python -m tests.compatibility.signatures > released_names.json`.
"""

import ast
import enum
import inspect
import json
from functools import cached_property
from importlib import import_module
from pathlib import Path

_PLAIN = (bool, int, float, str, type(None))


def parameters(function):
    """Lists each parameter as `name`, `name=default`, `*name` or `**name`, and `*` before keyword-only."""
    found = []
    for each in inspect.signature(function).parameters.values():
        if each.kind is each.KEYWORD_ONLY and not any(name.startswith("*") for name in found):
            found.append("*")
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        default = repr(each.default) if type(each.default) in _PLAIN else "…"
        found.append(stars + each.name + ("" if each.default is each.empty else f"={default}"))
    return found


def members(kind):
    """Describes a class's constructor, and the public members that it has from the project's classes."""
    if issubclass(kind, enum.Enum):
        found = {name: repr(member.value) for name, member in kind.__members__.items()}
    else:
        try:
            found = {"__init__": parameters(kind)}
        except ValueError:
            found = {}
    for base in reversed(kind.__mro__):
        if base.__module__.startswith("game"):
            for name, member in vars(base).items():
                if not name.startswith("_") and type(member) is not kind:
                    is_method = callable(getattr(kind, name)) and not isinstance(
                        member, cached_property | type
                    )
                    found[name] = (
                        parameters(getattr(kind, name)) if is_method and inspect.isroutine(member) else None
                    )
    return found


def describe(value):
    """Gives a function's parameters, a class's members, or None for any other value."""
    if inspect.isclass(value) and getattr(value, "__module__", "").startswith("game"):
        return members(value)
    return parameters(value) if inspect.isfunction(inspect.unwrap(value)) else None


def public_names(path):
    """Lists the public names that a source file defines or lists in `__all__`."""
    names = []
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            own = [each.id for target in targets for each in ast.walk(target) if isinstance(each, ast.Name)]
            names += ast.literal_eval(node.value) if own == ["__all__"] else own
    return [name for name in dict.fromkeys(names) if not name.startswith("_")]


def snapshot():
    """Describes every public name of every module under `game/`."""
    found = {}
    for path in sorted(Path("game").rglob("*.py")):
        name = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
        found[name] = {each: describe(getattr(import_module(name), each)) for each in public_names(path)}
    return found


if __name__ == "__main__":
    modules = (
        f"{json.dumps(name)}: {json.dumps(own, ensure_ascii=False)}" for name, own in snapshot().items()
    )
    print("{\n" + ",\n".join(modules) + "\n}")
