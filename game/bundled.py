"""The program's version, and where the data that ships with it lives."""

from pathlib import Path

VERSION = "1.0.0"

_PACKAGE = Path(__file__).parent
# A wheel carries the data inside the package; a checkout keeps it alongside.
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
SCENARIOS = _ROOT / "scenarios"
