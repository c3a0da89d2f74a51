"""Scenario files that only the tests use."""

from pathlib import Path

EVERY_KEY = Path(__file__).with_name("every-key.yaml")
MISSIONS = {path.stem: path for path in sorted(Path(__file__).with_name("missions").glob("*.yaml"))}
