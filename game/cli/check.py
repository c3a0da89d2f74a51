"""The `check` command."""

from argparse import Namespace
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from game.armies.army import Army, Entry
from game.armies.describe_rules import describe_rule
from game.armies.fielding import fielded
from game.armies.hand_weapons import hand_weapon_warnings
from game.armies.stat_lines import applied_names, model_figures, unapplied_rules, unit_rules, weapon_figures
from game.cli.console import columns, print_json, print_lines
from game.files.armies.army_files import read_army
from game.files.file_kinds import FileKind, file_kind_of
from game.files.rulebook import read_rulebook
from game.files.special_rules.library import read_library
from game.rules.model.wording import counted, inches

Report = tuple[dict[str, object], list[str]]
"""A summary for `--json`, and one for people."""


def check(call: Namespace) -> None:
    """Prints a summary of a file of any kind, or raises FileError with every fault in it."""
    path = Path(call.subject)
    facts, lines = _REPORTS[file_kind_of(path)](path)
    if call.json:
        print_json(facts)
    else:
        print_lines(*lines)


def army_in_brief(army: Army) -> str:
    """Returns one line that gives an army's name, points, units and models."""
    units = counted(len(army.in_order()), "unit")
    return f"{army.name}: {army.points:,} points, {units}, {counted(army.size, 'model')}"


def _army(path: Path) -> Report:
    army, warnings = read_army(path)
    warnings = [*warnings, *hand_weapon_warnings(army)]
    units = [
        {
            "name": entry.name,
            "slot": entry.slot,
            "type": fielded(entry, army).type,
            "points": entry.points,
            "size": entry.size,
            "bought_with": None if squad is None else f"A{squad + 1}",
            **_rules_and_models(fielded(entry, army), army),
        }
        for entry, squad in army.in_order()
    ]
    rows = [
        (
            f"A{n}",
            entry.name,
            entry.slot.label if squad is None else f"With A{squad + 1}",
            entry.type,
            f"{entry.points:,} pts",
            counted(entry.size, "model"),
        )
        for n, (entry, squad) in enumerate(army.in_order(), 1)
    ]
    lines = [army_in_brief(army), *columns(rows, right=(4,)), *(f"Warning: {text}" for text in warnings)]
    return {"name": army.name, "points": army.points, "warnings": list(warnings), "units": units}, lines


def _rules_and_models(entry: Entry, army: Army) -> dict[str, object]:
    models = [
        {
            "name": profile.name,
            "count": profile.count,
            **model_figures(entry, profile),
            "weapons": [
                {
                    "name": weapon.name,
                    **weapon_figures(entry, profile, weapon),
                    "rules": applied_names(weapon),
                }
                for weapon in profile.weapons
            ],
        }
        for profile in entry.profiles
    ]
    return {"rules": unit_rules(entry), "unapplied": unapplied_rules(entry, army), "models": models}


def _table(path: Path) -> Report:
    from game.files.tables import read_table

    table = read_table(path, read_rulebook())
    kinds = Counter(piece.kind for piece in table.terrain)
    size = f"{inches(table.width)} × {inches(table.depth)}"
    lines = [f"{table.name}: a table of {size}, with {counted(len(table.terrain), 'piece')} of terrain"]
    facts = {
        "kind": "table",
        "name": table.name,
        "width": table.width,
        "depth": table.depth,
        "terrain": kinds,
    }
    return facts, [*lines, *columns(kinds.items(), right=(1,))]


def _scenario(path: Path) -> Report:
    from game.files.scenarios.scenario_files import read_scenario
    from game.files.scenarios.unknown_rules import unknown_rule_warnings

    scenario = read_scenario(path)
    warnings = unknown_rule_warnings(scenario)
    steps = [(step.__struct_config__.tag, step.title) for step in scenario.steps]
    options = {option.name: list(option.values) for option in scenario.options}
    turns = scenario.battle.turns
    lines = [
        f"{scenario.name}: a scenario of {counted(len(steps), 'step')} and {counted(turns, 'turn')}",
        *columns([(number, title, kind) for number, (kind, title) in enumerate(steps, 1)], right=(0,)),
        *(f"Option {name}: {', '.join(values)}" for name, values in options.items()),
        *(f"Warning: {text}" for text in warnings),
    ]
    kinds = [kind for kind, _ in steps]
    return {
        "kind": "scenario",
        "name": scenario.name,
        "steps": kinds,
        "turns": turns,
        "options": options,
        "warnings": warnings,
    }, lines


def _save(path: Path) -> Report:
    from game.cli.show import headline
    from game.files.saves.reading import read_save

    view = read_save(path).states[-1].view()
    armies = {side: army.name for side, army in view.armies.items()}
    facts = {"kind": "save", "name": view.scenario.name, "scenario": view.scenario.key, "points": view.points}
    lines = [f"A saved game: {headline(view)}", *columns((side.label, name) for side, name in armies.items())]
    return {**facts, "armies": armies, "at": view.at, "turn": view.turn, "over": view.over}, lines


def _rules(path: Path) -> Report:
    read_rulebook(path)
    return {"kind": "rules"}, ["A rules file, with every chart and distance in place"]


def _special_rules(path: Path) -> Report:
    rules = read_library(path).own
    lines = [
        f"A library of {counted(len(rules), 'special rule')}",
        *columns((r.name, describe_rule(r)) for r in rules),
    ]
    return {"kind": "special rules", "rules": [rule.name for rule in rules]}, lines


_REPORTS: dict[FileKind, Callable[[Path], Report]] = {
    FileKind.ARMY: _army,
    FileKind.ROSTER: _army,
    FileKind.TABLE: _table,
    FileKind.SCENARIO: _scenario,
    FileKind.SAVE: _save,
    FileKind.RULES: _rules,
    FileKind.SPECIAL_RULES: _special_rules,
}
