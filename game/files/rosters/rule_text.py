"""What the text of a roster's rule plainly says. A sentence that is not understood is handed back unread."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from game.armies.army import UnitType
from game.armies.profiles import Rule
from game.files.yaml.parse_values import tidy


class Reading(Struct):
    """What a text gives to a model or a weapon."""

    rules: list[Rule] = []
    effects: list[str] = []
    """Each is the YAML of one effect."""
    stats: dict[str, int] = {}
    """These are its saves: `Sv`, `invulnerable` and `cover`."""
    bonuses: dict[str, int] = {}
    type: UnitType | None = None
    unread: list[str] = []


class _Phrase(NamedTuple):
    pattern: str
    gives: Rule | UnitType | str
    """Text is the name of a save or the YAML of an effect, in which `#` is the figure that was found."""
    explained_by: str = ""
    """A sentence with these words only spells out what the phrase gives."""


_AS = r"(?:counts?|acts?|used|uses|treated|works?) (?:as |like )?(?:an? )?"
_MOVES_AS = r"(?:moves?|counts?|treated)(?: and \w+)? (?:in the same \w+ )?(?:as|like) (?:\w+ ){0,4}?"
_REROLLS = r"re-?rolls? (?:\w+ ){0,3}?"
_POWER_WEAPON = _Phrase(rf"{_AS}power weapons?", Rule.POWER_WEAPON)
_SECOND_BLADE = _Phrase(
    r"counts as an (?:additional|extra) close combat weapon(?: \(\+1 a\))?", Rule.TWO_HAND_WEAPONS
)
_OF_MODELS = (
    _Phrase(r"([2-6])\+{1,2} invul\w+|invul\w+ sav\w+ (?:throw )?of ([2-6])\+", "invulnerable"),
    _Phrase(
        r"([2-6])\+ armour sav\w+|(?:armour|sv) (?:sav\w+ (?:throw )?)?(?:of|to) (?:an? )?([2-6])\+", "Sv"
    ),
    _Phrase(r"([2-6])\+ cover sav\w+", "cover"),
    _Phrase(rf"{_MOVES_AS}jet ?bikes?", UnitType.JETBIKE),
    _Phrase(rf"{_MOVES_AS}bikes?", UnitType.BIKE),
    _Phrase(rf"{_MOVES_AS}jump (?:pack|infantry|troop)s?", UnitType.JUMP),
    _Phrase(rf"{_MOVES_AS}cavalry", UnitType.CAVALRY),
    _Phrase(rf"(?:is an? |are |{_AS})monst\w+ creatures?", UnitType.MONSTER),
    _Phrase(r"is a skimmer", Rule.SKIMMER),
    _Phrase(r"(?:is|are) fearless|immune to (?:\w+ ){0,3}morale? and pinning", Rule.FEARLESS),
    _Phrase(r"counts? as (?:\w+ ){1,3}frag grenades", Rule.FRAG_GRENADES, "frag grenades"),
    _Phrase(r"armed with (?:\w+ ){1,4}power (?:fist|[ck]law)", Rule.POWER_FIST),
    _POWER_WEAPON,
    _Phrase(
        r"immune to (?:\w+ )?instant death", "{tag: cannot be killed outright}", "instant death|single wound"
    ),
    _Phrase(rf"{_REROLLS}difficult terrain tests?", "{dice: {terrain: again if failed}}"),
    _Phrase(
        r"rolls? (?:an|one) (?:extra|additional) (?:d6|dic?e).{0,30} difficult"
        r"|difficult .{0,30}rolls? (?:an|one) (?:extra|additional) (?:d6|dic?e)",
        "{dice: {terrain: add 1}}",
        "(extra|additional) (d6|dic?e)",
    ),
    _Phrase(r"\+1 (?:\w+ ){0,3}cover sav\w+", "{if: in cover, set: {cover save: +1}}", r"\+1 .*cover sav"),
    _Phrase(r"automatically pass(?:es)? (?:any|all) morale? \w+", "{swap: {morale: fail, to: pass}}"),
    _Phrase(r"close combat attacks at \+([1-3]) strength", "{if: close combat, set: {S: +#}}"),
    _Phrase(rf"{_REROLLS}penetration rolls?", "{dice: {penetration: again if failed}}", "penetration roll"),
    _Phrase(r"must (?:charge|assault) in the assault phase", "{tag: must charge}", "must (charge|assault)"),
    _Phrase(r"cannot be pinned", "{swap: {pinning: fail, to: pass}}"),
    _Phrase(r"(?:may|can) move and (?:fire|shoot)", "{tag: counts as still}"),
    _Phrase(r"(?:cannot|can't) capture table quarters", "{tag: holds nothing}", "table quarters"),
    _SECOND_BLADE,
    _Phrase(r'moves? (?:up to )?(\d{1,2})" [io]n the movement phase', "{set: {move: =#}}"),
    _Phrase(r'assault (?:move )?(?:of |up to )(\d{1,2})"', "{set: {assault: =#}}"),
)
_OF_GUNS = (
    _Phrase(r"sniper", Rule.SNIPER, "sniper"),
    _Phrase(r"gets? hot|overheat\w*", Rule.GETS_HOT, "gets? hot|overheat|armour save for the model"),
    _Phrase(
        rf"(?:{_AS}|is a )melta|melta weapons?|extra d6.{{0,50}} half range",
        Rule.MELTA,
        "melta|half range|heat ray",
    ),
    _Phrase(rf"barrage weapon|(?:{_AS}|fires as a )barrage", Rule.BARRAGE, "barrage"),
    _Phrase(
        r"pinning (?:test|check)|(?:test|check) (?:\w+ ){1,2}pinning|causes? pinning", Rule.PINNING, "pinning"
    ),
    _Phrase(rf"(?:{_AS}|is |are |fires as a )twin[- ]linked", Rule.TWIN_LINKED),
    _SECOND_BLADE,
    _POWER_WEAPON,
    _Phrase(r"one[- ]shot|one use only|(?:fired?|used) once (?:per|a) (?:game|battle)", "{uses: 1 a game}"),
    _Phrase(r"(?:triple 1|three 1'?s).{0,80}\bjams", "{swap: {to hit: all ones, to: jams}}", r"\bjams"),
    _Phrase(r"auto-?hits|hits automatically", "{set: {to hit: 1+}}"),
    _Phrase(r"only (?:\w+ )?glancing hits", "{who: target, tag: only glanced}", "glancing hits"),
    _Phrase(r"ignores? cover(?: saves?)?|no cover saves?", "{tag: ignores cover}"),
    _Phrase(r"ignores? (?:all )?armour sav\w+|no armour sav\w+", "{tag: ignores armour}"),
)
_OF_BLADES = (
    _Phrase(r"doubles? (?:\w+ ){0,2}strength", Rule.POWER_FIST, "doubles? (?:\\w+ ){0,2}strength|power fist"),
    _Phrase(r"ignores? (?:all )?armour sav\w+|no armour sav\w+", Rule.POWER_WEAPON),
    _POWER_WEAPON,
)
_OF_WEAPONS = (
    _Phrase(
        rf"{_REROLLS}(?:misses to hit|to[- ]hit rolls?|rolls to hit)", "{dice: {to hit: again if failed}}"
    ),
    _Phrase(r"wound(?:s|ing)? on (?:an? )?(?:roll of (?:an? )?)?([2-6])\+", "{set: {to wound: #+}}"),
    _Phrase(
        rf"{_REROLLS}(?:wounds|to[- ]wound rolls?|rolls to wound)", "{dice: {to wound: again if failed}}"
    ),
)
_STAT_NAMES = {
    "weapon skill": "WS",
    "ballistic skill": "BS",
    "strength": "S",
    "toughness": "T",
    "wound": "W",
    "initiative": "I",
    "attack": "A",
    "leadership": "Ld",
}
_STAT = "|".join(_STAT_NAMES)
_BONUS = re.compile(
    rf"\+(?P<n>[1-3]) (?:to (?:\w+ )?)?(?P<stat>{_STAT})s?\b"
    rf"|increases (?:\w+ )?(?P<raised>{_STAT})s? (?:\w+ )?by \+?(?P<by>[1-3])\b"
)

_DENIAL = re.compile(r"\b(not|never|no|cannot|without|unlike|immune|negat\w+|ignor\w+|loses?)\b|n't")
_DENIED_AFTER = re.compile(r"^\W*(\w+ ){0,3}(does not|doesn't|do not|is not|never) (apply|used?)")
_CONDITION = re.compile(
    r"\b((?<!as )if|when|whenever|while|unless|until|once|against|within|during|instead|for the"
    r"|enem\w+|opponents?"
    r"|in (close )?combat|in an assault|on a (roll|\d)|through|either|they will"
    r"|e\.g|maximum|at best|(better|worse) than|reduce[ds]?|may (replace|purchase)|all models with(in)? \d"
    r"|on a turn|for a total|in missions)\b"
)
_IS_A_POWER = re.compile(
    r"(requires|takes?|pass\w*) a psychic test|\bonce\b|(start|beginning) of|before each"
)
_SAYS_MORE = re.compile(
    r"\d|\b(re-?roll|roll|test|check|cannot|must|ignor|instead|never|only|also|armed|except|but|last|first"
    r"|stationary|immune|pinn|strik|mov(e|ing)|not)"
)
_NOTHING_TO_APPLY = re.compile(
    r"fire either|choose which|^see (page|p\.)|^roll each time|saving throws are taken normally"
    r"|\+1 a(ttack)? (if|when) .*(second|pistol|dual)|armed with two close combat weapons"
    r"|not be used to gain \+1 a|shoots d[36] times"
)


def plain(text: str) -> str:
    """Returns a text in lower case and in one spelling."""
    return tidy(text).replace("armor", "armour").replace("''", '"')


def sentences(text: str) -> list[str]:
    """Splits a text into its sentences, or the items of its list."""
    parts = re.split(r'(?<=[.!?])"?\s+(?=\W{0,2}[A-Z])|(?:^|\s)-(?=[A-Z])', text)
    return [part.strip() for part in parts if re.search(r"\w", part)]


def _matches(pattern: str, sentence: str) -> Iterator[tuple[re.Match[str], bool]]:
    """Yields each place where a sentence has a phrase, and whether its clause denies it."""
    for found in re.finditer(rf"(?<!\w)(?:{pattern})", sentence):
        before = re.split(r"[,;:(]|\b(?:but|and)\b", sentence[: found.start()])[-1]
        yield found, bool(_DENIAL.search(before) or _DENIED_AFTER.search(sentence[found.end() :]))


def says(pattern: str, text: str) -> bool:
    """Tells whether a text has a phrase, in a clause that does not deny it."""
    return any(not denied for part in sentences(text) for _, denied in _matches(pattern, plain(part)))


def denies(pattern: str, text: str) -> bool:
    """Tells whether a text has a phrase only to deny it."""
    return re.search(pattern, plain(text)) is not None and not says(pattern, text)


@lru_cache(maxsize=1024)
def read_model_text(text: str) -> Reading:
    """Reads what a rule or a piece of wargear always gives to its bearer."""
    if says(_IS_A_POWER.pattern, text):
        return Reading(unread=sentences(text))
    return _read(text, _OF_MODELS, with_bonuses=True)


@lru_cache(maxsize=1024)
def read_weapon_text(text: str, is_melee: bool) -> Reading:
    """Reads what a weapon's own text gives to it."""
    return _read(text, (*(_OF_BLADES if is_melee else _OF_GUNS), *_OF_WEAPONS), with_bonuses=False)


def _read(text: str, phrases: tuple[_Phrase, ...], with_bonuses: bool) -> Reading:
    reading, explanations, rests = Reading(), [_NOTHING_TO_APPLY.pattern], {}
    for sentence in sentences(text):
        rest = said = plain(sentence)
        is_conditional = _CONDITION.search(re.split(", even | and (?:can|may) if ", said)[0]) is not None
        for phrase in phrases:
            # A built-in rule has its own conditions, which its text will repeat.
            is_of_a_weapon = not with_bonuses and (phrase.explained_by or phrase is _POWER_WEAPON)
            if is_conditional and not (
                is_of_a_weapon or (phrase.explained_by and not said.startswith("if "))
            ):
                continue
            for found in (found for found, denied in _matches(phrase.pattern, said) if not denied):
                _give(reading, phrase.gives, next(filter(None, found.groups()), ""))
                explanations += filter(None, [phrase.explained_by])
                rest = rest.replace(found[0], "")
        for found, denied in _matches(_BONUS.pattern, rest) if with_bonuses and not is_conditional else ():
            if not denied:
                reading.bonuses[_STAT_NAMES[found["stat"] or found["raised"]]] = int(
                    found["n"] or found["by"]
                )
                rest = rest.replace(found[0], "")
        if rest == said or _SAYS_MORE.search(rest):
            rests[sentence] = said
    reading.unread = [part for part, said in rests.items() if not re.search("|".join(explanations), said)]
    return reading


def _give(reading: Reading, gift: Rule | UnitType | str, figure: str) -> None:
    if isinstance(gift, Rule):
        reading.rules += [gift] * (gift not in reading.rules)
    elif isinstance(gift, UnitType):
        reading.type = reading.type or gift
    elif gift.startswith("{"):
        reading.effects += {gift.replace("#", figure)} - set(reading.effects)
    else:
        reading.stats.setdefault(gift, int(figure))
