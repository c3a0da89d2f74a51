"""A rule being written: its lines of YAML, and the form for the common cases, which reads and writes them."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from game.armies import effect_words as words
from game.files.errors import FileError
from game.files.yaml.tree import ScalarNode, parse


class Blank(NamedTuple):
    """A Blank is a part of a verb that the player fills in. One with no `choices` is typed."""

    caption: str
    usual: str
    choices: Sequence[str] = ()
    tip: str = ""
    is_prose: bool = False


class Verb(NamedTuple):
    """A Verb is one common thing for a rule to do: a line of YAML with an `@` for each blank."""

    label: str
    line: str
    blanks: tuple[Blank, ...]
    when: str = ""
    """It needs a moment, and has this one until the player chooses another."""


_AGAIN = ("again if failed", "again if passed", "add 1 keep best")
_AMOUNTS = "Such as +1, -1, x2, =5, or 4+ for a save"
VERBS = (
    Verb(
        "Change a stat",
        "set: {@: @}",
        (Blank("Stat", "WS", words.FIGURES), Blank("Change", "+1", tip=_AMOUNTS)),
    ),
    Verb(
        "Roll again", "dice: {@: @}", (Blank("Roll", "to hit", words.ROLLS), Blank("How", _AGAIN[0], _AGAIN))
    ),
    Verb(
        "Give an ability", "tag: @", (Blank("Ability", "ignores cover", (*words.TAGS, "fearless", "fleet")),)
    ),
    Verb(
        "Pass a failed test",
        "swap: {@: fail, to: pass}",
        (Blank("Kind of test", "morale", words.LEADERSHIP_ROLLS),),
    ),
    Verb(
        "Make hits",
        "hit: {hits: @, S: @}",
        (Blank("Hits", "D3", tip="Such as 1 or D6"), Blank("Strength", "4", tip="Such as 5 or D6")),
    ),
    Verb(
        "Move again",
        "move: {distance: @}",
        (Blank("Inches", "D6", tip="Such as 6 or 2D6"),),
        "end of own shooting",
    ),
    Verb(
        "Restore", "restore: @", (Blank("What comes back", "wound", words.RESTORABLE),), "start of own turn"
    ),
    Verb(
        "Remind the players",
        "text: @",
        (Blank("Reminder", "Settle this rule.", is_prose=True),),
        "start of own turn",
    ),
)
CLAUSES = {
    "when": {
        "": "Always",
        **{f"own {phase} phase": f"By an order, in own {phase} phase" for phase in words.PARTS_OF_A_TURN[1:]},
        **{
            moment: moment.capitalize()
            for moment in ("start of own turn", "end of own shooting", "end of own turn", *words.EVENTS)
        },
    },
    "who": {
        "": "Whoever has it",
        "unit": "Its whole unit",
        "army": "The whole army",
        "target": "Its target",
        "attacker": "Its attacker",
        **{
            f"{who} within {reach}": f"{who.capitalize()} within {reach}″"
            for who in ("friends", "enemies", "a friend", "an enemy")
            for reach in (6, 12, 18)
        },
    },
    "if": {"": "No condition", **{each: each.capitalize() for each in words.PLAIN_CONDITIONS}},
    "test": {"": "No test", "Ld": "Leadership", **{f"{face}+": f"{face}+ on a die" for face in range(2, 7)}},
}
"""The usual values of each clause, with their labels. The empty value leaves the clause out."""


class RuleForm:
    """The lines are the only record of the rule, so the form and the YAML can never disagree."""

    def __init__(self, lines: Sequence[str] = ()) -> None:
        self.lines = list(lines)
        if not lines:
            self.choose_verb(VERBS[0])

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def has_several_effects(self) -> bool:
        """Return whether the rule is a list of effects, which the form cannot show."""
        return any(line.lstrip().startswith(("-", "effects:", "{", "[")) for line in self.lines)

    def put_line(self, number: int, typed: str) -> None:
        """Change a line, or add one after the last."""
        self.lines[number : number + 1] = [typed]

    def clause(self, key: str) -> str:
        """Return what the lines give for a key, or an empty string."""
        return next((line.partition(":")[2].strip() for line in self.lines if line.startswith(f"{key}:")), "")

    def put_clause(self, key: str, value: str) -> None:
        """Give a key a value, or take its line out if the value is empty."""
        self.lines = [line for line in self.lines if line.strip()]
        at = next((n for n, line in enumerate(self.lines) if line.startswith(f"{key}:")), len(self.lines))
        self.lines[at : at + 1] = [f"{key}: {value}"] if value else []

    def verb(self) -> tuple[Verb, list[str]] | None:
        """Return the first common verb in the lines, with what is in its blanks."""
        for verb in VERBS:
            blank = "(.*)" if verb.blanks[0].is_prose else "([^,:]*)"
            pattern = blank.join(map(re.escape, verb.line.split("@")))
            if found := next(filter(None, (re.fullmatch(pattern, line) for line in self.lines)), None):
                return verb, [_unquoted(value) for value in found.groups()]
        return None

    def choose_verb(self, verb: Verb) -> None:
        """Put a verb in place of the present one."""
        if now := self.verb():
            self.put_clause(now[0].line.partition(":")[0], "")
            if self.clause("when") == now[0].when:
                self.put_clause("when", "")
        self._write(verb, [blank.usual for blank in verb.blanks])
        if not self.clause("when"):
            self.put_clause("when", verb.when)

    def fill(self, number: int, typed: str) -> None:
        """Fill in one of the present verb's blanks."""
        if now := self.verb():
            verb, values = now
            values[number] = typed if verb.blanks[number].is_prose else re.sub("[,:]", "", typed)
            self._write(verb, values)

    def _write(self, verb: Verb, values: Sequence[str]) -> None:
        written = (
            json.dumps(value, ensure_ascii=False) if blank.is_prose else value
            for blank, value in zip(verb.blanks, values, strict=True)
        )
        key, _, value = re.sub("@", lambda _: next(written), verb.line).partition(": ")
        self.put_clause(key, value)


def _unquoted(value: str) -> str:
    try:
        node = parse(value.encode(), "") if value.startswith(("'", '"')) else None
    except FileError:
        return value
    return node.text if isinstance(node, ScalarNode) else value
