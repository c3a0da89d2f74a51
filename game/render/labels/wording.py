"""What a unit's label says, at full length and when room is short."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from game.render.core import markings, text
from game.render.core.camera import Lens
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import listed

# In pixels
_LONGEST_NAME = 230
_LONGEST_LABEL = 340
_SHORT_NAME = 84


def full_label_text(view: View, unit: Unit, company: Sequence[Unit]) -> str:
    """Returns all that a unit's label can say. `company` is the units joined to it or aboard it."""
    party, notes = _name(unit), _notes(view, unit)
    if company:
        party = " + ".join([party, *(_name(u) for u in company if u.joined == unit.id and u.on_table)])
        if aboard := [_name(other) for other in company if other.aboard == unit.id]:
            notes.append(f"{listed(aboard)} aboard")
    return " · ".join([party, *notes])


def label_texts(view: View, unit: Unit, company: Sequence[Unit], lens: Lens) -> Iterator[str]:
    """Yields the text of a unit's label, and then ever shorter ones."""
    size, last = lens.px(markings.PILL_LETTERING), ""
    for words in _shrinking(view, unit, company, lens):
        if words != last and text.width(words, size, True) <= lens.px(_LONGEST_LABEL):
            yield words
        last = words


def _shrinking(view: View, unit: Unit, company: Sequence[Unit], lens: Lens) -> Iterator[str]:
    yield full_label_text(view, unit, company)
    alone, notes = _shortened(view, unit, _LONGEST_NAME, lens), _notes(view, unit)
    name = alone + _company_in_short(unit, company)
    yield text.fit(
        " · ".join([name, *notes]), lens.px(markings.PILL_LETTERING), lens.px(_LONGEST_LABEL), True
    )
    yield name
    yield alone
    yield _shortened(view, unit, _SHORT_NAME, lens)


def _company_in_short(unit: Unit, company: Sequence[Unit]) -> str:
    if any(other.aboard == unit.id for other in company):
        return " + passengers"
    return f" + leader{'s' * (len(company) > 1)}" if company else ""


def _name(unit: Unit) -> str:
    return text.clean(unit.name).strip() or "Unnamed"


def _notes(view: View, unit: Unit) -> list[str]:
    notes = [status.label for status in unit.status]
    if Mark.IN_SMOKE in unit.marks:
        notes.append("in smoke")
    if Mark.LIT in unit.marks:
        notes.append("lit up")
    if unit.id in view.traitors:
        noun = view.scenario.traitors_called(one=unit.size == 1)
        notes.insert(0, f"secret {noun}" if view.secret_keeper is unit.side.other else noun)
    return notes


def _shortened(view: View, unit: Unit, room: int, lens: Lens) -> str:
    """Keeps the name's number, and the first word that differs from the names most like it."""
    name, size, room = _name(unit), lens.px(markings.PILL_LETTERING), lens.px(room)
    if text.width(name, size, True) <= room:
        return name
    words = name.split()
    number = [words.pop()] if len(words) > 1 and words[-1].isdigit() else []
    alike = (other.name.split() for other in view.units.values() if other.name.startswith(words[0]))
    shared = max((count for other in alike if (count := _shared(words, other)) < len(words)), default=0)
    telling = [*words[shared : shared + 1], *number] if shared else number
    tail = "".join(f" {text.fit(word, size, room * 2 // 3, True)}" for word in telling)
    head = " ".join(words[:shared] if shared else words)
    return text.fit(head, size, max(room // 2, room - text.width(tail, size, True)), True) + tail


def _shared(ours: list[str], theirs: list[str]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(ours, theirs, strict=False))))
