"""Any pasted text is refused clearly or gives an army, and a tidy list loses no unit, model or point."""

import csv
from io import StringIO

from game.files.armies.army_files import parse_pasted_army
from game.files.catalogue import make_matchup
from game.rules.gate import begin
from tests.files.lists.samples import BATTLESCRIBE, NEW_RECRUIT, SHEET, TYPED
from tests.fuzzing import ODD, ROUNDS, check_reads_back, fuzz, read_or_refused

WITH_STATS = """\
Fen Folk (500 pts)
Troops:
2x 10 Wardens (2 flamers, sergeant with power fist) in a Wagon (50) - 14 each
  WS3 BS3 S3 T3 W1 I3 A1 Ld7 Sv5+
  Musket: 24" S3 AP- Rapid Fire
Heavy Support:
Gun Barge, battle cannon - 150 pts
  BS3 Armour 12/11/10
"""
SCRAPS = [
    *',;:\t\n"()[]+-x0#.|•@=\0\r',
    *(" 12 ", "pts", "\n  ", "Total", "WS3 BS3 S3", " in a ", "3x ", "Troops", " each", " with ", "0x "),
    *("Sv2+", "W0", "T99", "Armour 14/14/14", "Heavy D6", "fearless", "deep strike", "1.5", "1,000", "軍"),
    *ODD,
]
NAMES = ("Wardens", "Reed Cutters", "Eel Riders", "Fen-Born", "Reeve's Own", "Jäger", "Old Guard", "Punts")
SLOTS = ("HQ", "Elites", "Troops", "Fast Attack", "Heavy Support")
LINES = (
    *("{n} {name} - {points}", "{n}x {name} ({points} pts)", "{name} ({n}) - {points} points"),
    *("- {name} x{n} [{points}pts]", "{n} {name}, flamer: {points}pts", "* {n} {name} = {points}"),
)


def paste_a_mangled_list(rng):
    text = rng.choice([TYPED, SHEET, SHEET.replace(",", "\t"), BATTLESCRIBE, NEW_RECRUIT, WITH_STATS])
    for _ in range(rng.randint(1, 8)):
        place = rng.randint(0, len(text))
        text = text[:place] + rng.choice(SCRAPS) + text[place + rng.choice([0, 0, 1, 9]) :]
    if read := read_or_refused(parse_pasted_army, text, "Pasted list"):
        check_reads_back(read.army)
        assert begin(make_matchup("pitched-battle", read.army, read.army, table="open")).state.question
    return read


def test_a_mangled_list_is_refused_or_gives_an_army_that_can_be_saved_and_fielded():
    assert ROUNDS / 2 < fuzz(paste_a_mangled_list, 2 * ROUNDS) < 2 * ROUNDS


def as_sheet(units, rng):
    order, text = rng.sample(range(4), 4), StringIO()
    quoting = rng.choice((csv.QUOTE_MINIMAL, csv.QUOTE_ALL))
    sheet = csv.writer(text, delimiter=rng.choice(",;\t"), quoting=quoting)
    sheet.writerows([row[n] for n in order] for row in [("Slot", "Unit", "Models", "Points"), *units])
    return text.getvalue()


def as_typed(units, rng):
    heading, line = rng.choice(("{}", "{}:", "\n== {} ==", "**{}**")), rng.choice(LINES)
    return rng.choice(("\n", "\r\n")).join(
        text
        for slot, name, n, points in units
        for text in (heading.format(slot), line.format(name=name, n=n, points=points))
    )


def as_exported(units, _):
    rows = (
        f"+ {slot} +\n\n{name} [{points}pts]\n. {n}x Soldier: {n}x Musket\n"
        for slot, name, n, points in units
    )
    return "\n".join(["++ Patrol (Fen Folk) ++\n", *rows])


def paste_a_tidy_list(rng):
    names = rng.sample(NAMES, rng.randint(1, 6))
    # At under three points a model, `Punts (23) - 56` is rightly taken for two prices.
    units = [(rng.choice(SLOTS), name, rng.randint(4, 30), rng.randint(90, 400)) for name in names]
    text = rng.choice((as_sheet, as_typed, as_typed, as_exported))(units, rng)
    entries = parse_pasted_army(text, "Pasted list").army.entries
    assert sorted((e.slot.label, e.name, e.size, e.points) for e in entries) == sorted(units), text


def test_a_tidy_list_in_any_form_keeps_every_unit_model_and_point():
    fuzz(paste_a_tidy_list, ROUNDS)
