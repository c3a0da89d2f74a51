"""An import finder that answers for the old names in the table of moves."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from game.old_names.table import MOVES

_OLD_MODULES = frozenset(old.partition(":")[0] for old in MOVES)
_replaced: dict[tuple[ModuleType, str], list[object]] = {}
"""These are the values that a name had before each time that it was set by way of an old name."""


class ForwardingModule(ModuleType):
    """A module that reads and sets each of its moved names at that name's new home."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [each for each in dir(self) if not each.startswith("_")]
        if (home := _new_home(self, name)) is None:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        return getattr(*home)

    def __setattr__(self, name: str, value: object) -> None:
        # Importing a submodule sets it on its package, and a program that patches a name means the real one.
        home = None if isinstance(value, ModuleType) or name in vars(self) else _new_home(self, name)
        if home:
            if hasattr(*home):
                _replaced.setdefault(home, []).append(getattr(*home))
            setattr(*home, value)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        # A patch of a name that the module does not itself hold ends by deleting it, which must undo it.
        if name not in vars(self) and (home := _new_home(self, name)):
            if _replaced.get(home):
                setattr(*home, _replaced[home].pop())
            else:
                delattr(*home)
        else:
            super().__delattr__(name)

    def __dir__(self) -> list[str]:
        prefix, successor = f"{self.__name__}:", MOVES.get(self.__name__)
        moved = (old.removeprefix(prefix) for old in MOVES if old.startswith(prefix))
        return sorted({*vars(self), *moved, *(vars(import_module(successor)) if successor else ())})


def _new_home(module: ModuleType, name: str) -> tuple[ModuleType, str] | None:
    if moved := MOVES.get(f"{module.__name__}:{name}"):
        home, _, name = moved.partition(":")
        return import_module(home), name
    successor = MOVES.get(module.__name__)
    # Python asks a package for a submodule by name before it imports it.
    is_submodule = f"{module.__name__}.{name}" in MOVES or (successor or "").startswith(
        f"{module.__name__}.{name}"
    )
    if successor is None or is_submodule or name.startswith("__"):
        return None
    return import_module(successor), name


class _Loader:
    """Loads a module as its own loader would, if it still has one, and then makes it forward."""

    def __init__(self, own: Any) -> None:
        self._own = own

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if self._own:
            self._own.exec_module(module)
        module.__class__ = ForwardingModule

    def __getattr__(self, name: str) -> Any:
        return getattr(self._own, name)


class OldNameFinder:
    """Finds each module that has moved, or that has lost a name."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Returns how to load a module that the table of moves names, and None for any other."""
        if name not in _OLD_MODULES:
            return None
        others = (finder.find_spec(name, path, target) for finder in sys.meta_path if finder is not self)
        # A folder that holds only stale bytecode is found as a namespace package, which has no origin.
        spec = next((found for found in others if found and found.origin), None)
        if spec is None:
            spec = ModuleSpec(name, None, is_package=any(old.startswith(f"{name}.") for old in _OLD_MODULES))
        loader: Any = _Loader(spec.loader)
        spec.loader = loader
        return spec


def install() -> None:
    """Makes the old names importable."""
    sys.meta_path.insert(0, OldNameFinder())
