"""Any definition is refused clearly, or can be described, edited, stored and played."""

from msgspec.structs import replace

from game.armies import effect_words as words
from game.armies.describe_rules import describe_rule
from game.armies.profiles import Rule
from game.files.catalogue import make_matchup
from game.files.special_rules.army_rules import definition_lines
from game.files.special_rules.definitions import parse_definition
from game.files.special_rules.library import library
from game.rules.model.state import State
from tests.fuzzing import ROUNDS, check_reads_back, fuzz, mistyped, read_or_refused
from tests.play.games import matchup
from tests.rules.random_games import play_at_random, with_rules_dealt

AMOUNTS = ("0", "1", "2", "3", "10", "-1", "D3", "2D6", "D6-3", "S+1", "own Ld", "models", "margin", "W x2")
CHANGES = ("+1", "-1", "-9", "+20", "x2", "x0", "half", "=0", "=1", "=10", "none", "2+", "6+", "+D3", "=D6")
LIMITS = ("at most 0", "at most 3", "at least 5", "at best 4+", "at worst 3+", "=own Ld", "+models")
TYPES = ("infantry", "monster", "jump", "bike", "jetbike", "cavalry", "walker", "vehicle")
TAGS = (*words.TAGS, *Rule, "icon")
MOMENTS = [
    f"{part} of {whose} {phase}"
    for part in ("start", "end", "during")
    for whose in ("own", "enemy", "either")
    for phase in words.PARTS_OF_A_TURN
]
WHO = (
    *("unit", "army", "target", "attacker", "victims", "friends within 12", "enemies within 48"),
    *("a friend within 24", "an enemy within 48", "enemies in contact", "friends within 2D6"),
)
SWAPS = [
    *(f"{roll}: fail, to: pass" for roll in (*words.ROLLS_NEEDED, *words.LEADERSHIP_ROLLS)),
    *(f"{roll}: pass, to: fail" for roll in (*words.ROLLS_NEEDED, *words.LEADERSHIP_ROLLS)),
    *(f"{roll}: 6, to: {to}" for roll, results in words.FACE_OUTCOMES.items() for to in results),
    *(f"to hit: {face}, to: {to}" for face, (to,) in words.MISHAPS.items()),
    *(f"damage: {result}, to: nothing" for result in words.DAMAGE_RESULTS),
    *["wound: lost, to: ignored", "damage: shaken, to: explodes"] * 3,
]
DICE = ("again if failed", "again if passed", "again ones", "again one die", "again", "add 1", "add 4")


def any_condition(rng):
    pick = rng.choice
    counted = f"{pick(words.COUNTED_CONDITIONS)} {pick(('at most', 'over'))} {pick((0, 2, 12))}"
    tagged = f"{pick(('has', 'lacks', 'near'))} {pick((*TAGS, *TYPES, 'own kind'))}"
    others = ("facing rear", "terrain called wood", "at most 50% of infantry left")
    condition = pick((pick(words.PLAIN_CONDITIONS), counted, tagged, pick(others)))
    return pick(("", "", "not ", "target ", "attacker ", "other ")) + condition


def any_effect(rng, is_else=False):
    return f"{{{', '.join(any_parts(rng, is_else))}}}"


def any_lines(rng):
    """It has a line for each key, as in the dialog, where a list needs no brackets."""
    more = (
        *(f"tag: {rng.choice(TAGS)}, fleet", f"if: {any_condition(rng)}, unhurt", "like: choppa, fleet"),
        *(
            "about: Rule #2, or so",
            "swap:\n  to hit: 5, 6\n  to: wounds, no save",
            "who:",
            "<<: {tag: fleet}",
        ),
    )
    return "\n".join([*any_parts(rng), rng.choice(more)])


def any_parts(rng, is_else=False):
    pick, flag = rng.choice, rng.choice(("yes", "no"))
    verbs = [
        *[f"set: {{{pick(words.FIGURES)}: {pick((*CHANGES, *LIMITS))}}}"] * 5,
        f"set: {{type: {pick(TYPES)}}}",
        *[f"swap: {{{pick(SWAPS)}}}"] * 2,
        *[f"tag: {pick(('', '', 'not '))}{pick(TAGS)}"] * 2,
        f"dice: {{{pick(words.ROLLS)}: {pick(DICE)}}}",
        f"dice: {{{pick(words.ROLLS)}: add {pick('14')} keep {pick(('best', 'worst', 'chosen'))}}}",
        f"hit: {{hits: {pick(AMOUNTS)}, S: {pick(AMOUNTS)}, each model: {flag}}}",
        f"hit: {{wounds: {pick(AMOUNTS)}, needs: 4+, I: +1, tag: {pick(TAGS)}}}",
        f"move: {{distance: {pick(AMOUNTS)}, leaves combat: {flag}}}",
        f"move: {{distance: {pick(AMOUNTS)}, towards: nearest enemy, forced: {flag}}}",
        f"restore: {pick(words.RESTORABLE)}",
        f"arrive: {{by: {pick(words.ARRIVALS)}, always: {flag}}}",
        pick(("vanish: yes", f"text: Settle it., override: {pick(words.OVERRIDES)}")),
    ]
    clauses = {
        f"when: {pick((pick(MOMENTS), pick(words.EVENTS)))}": 0.6 * (not is_else),
        f"who: {pick(WHO)}": 0.4,
        f"if: {any_condition(rng)}": 0.25,
        f"only: {any_condition(rng)}": 0.08,
        f"test: {pick(('4+', 'Ld', 'psychic', 'their Ld', '2D6 <= models'))}": 0.2,
        f"uses: {pick(('1 a game', '2 a turn'))}": 0.1,
        f"instead of: {pick(('moving', 'shooting', 'assaulting'))}": 0.05,
        f"lasts: {pick(('phase', 'turn', 'until next turn', 'two turns', 'game'))}": 0.15,
    }
    parts = [pick(verbs), *(clause for clause, chance in clauses.items() if rng.random() < chance)]
    if not is_else and any(part.startswith("test") for part in parts) and rng.random() < 0.4:
        parts.append(f"else: {any_effect(rng, True)}")
    return parts


def defined(text, name="own rule"):
    return read_or_refused(parse_definition, name, text, library())


def define_a_rule(rng):
    text = "\n".join(f"- {any_effect(rng)}" for _ in range(rng.choice((1, 1, 2))))
    text = rng.choice((text, any_lines(rng)))
    if rule := defined(mistyped(text, rng) if rng.random() < 0.5 else text):
        assert describe_rule(rule), text
        # The dialog shows these lines, and keeping them unchanged must not change the rule.
        assert defined("\n".join(definition_lines(rule.definition))) == rule, text
        army = matchup().armies["attacker"]
        check_reads_back(replace(army, definitions=(*army.definitions, rule), special_rules=(rule,)))
    return rule


def test_any_definition_is_refused_or_comes_back_whole():
    assert ROUNDS / 10 < fuzz(define_a_rule, ROUNDS) < ROUNDS


def play_with_invented_rules(rng):
    rules = []
    while len(rules) < 25:
        rules += filter(None, [defined(any_effect(rng), f"rule {len(rules)}")])
    # This is shown if the round fails.
    print(*(f"{rule.name}: {rule.definition}" for rule in rules), sep="\n")
    families = rng.choices(("horde", "elite", "mechanised"), k=2)
    mission = rng.choice(("pursuit", "pursuit", "pitched-battle", "rebellion", "point-defence"))
    game = with_rules_dealt(make_matchup(mission, *families, 500, "crossroads"), rules, rng)
    state, events = play_at_random(game, rng, last_turn=3)
    assert State.blank(game).after(events) == state


def test_armies_with_any_accepted_rules_can_be_played():
    fuzz(play_with_invented_rules, ROUNDS // 20)
