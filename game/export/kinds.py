"""The kinds of export, and the sections that a report may have."""

from collections.abc import Iterable
from enum import Enum, StrEnum


class ExportKind(Enum):
    """An ExportKind is one of the things that a game can be written as."""

    PICTURE = "Picture"
    HIGHLIGHTS = "Highlights"
    ANIMATION = "Animation"
    CLUB_SHEET = "Club sheet"
    REPORT = "Report"

    @property
    def ending(self) -> str:
        """Returns the ending of the file's name."""
        if self in (ExportKind.HIGHLIGHTS, ExportKind.ANIMATION):
            return ".gif"
        return ".png" if self is ExportKind.PICTURE else ".html"


class Section(StrEnum):
    """A Section is a part of the report. They come in this order."""

    BRIEFING = "briefing"
    SET_UP = "set-up"
    ARMIES = "armies"
    OPENING = "opening"
    TURNS = "turns"
    CHART = "chart"
    SCORE = "score"

    @property
    def heading(self) -> str:
        """Returns what the report calls the section."""
        named = {
            Section.SET_UP: "Set-up sheet",
            Section.OPENING: "How it began",
            Section.CHART: "Turning points",
        }
        return named.get(self, self.capitalize())


USUAL_SECTIONS = frozenset(Section) - {Section.BRIEFING, Section.CHART}


def read_sections(names: Iterable[str]) -> frozenset[Section]:
    """Returns the sections with these names. Raises ValueError for an unknown name, or for none at all."""
    by_name, known = {section.replace("-", ""): section for section in Section}, ", ".join(Section)
    found = set()
    for name in names:
        if (section := by_name.get(name.lower().replace("-", ""))) is None:
            raise ValueError(f"{name!r} is not a section of the report, which has: {known}")
        found.add(section)
    if not found:
        raise ValueError(f"a report needs at least one of these sections: {known}")
    return frozenset(found)
