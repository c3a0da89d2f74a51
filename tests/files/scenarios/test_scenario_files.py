import pytest

from game.armies.army import Slot
from game.bundled import SCENARIOS
from game.files.scenarios.scenario_files import read_scenario
from game.rules.model.scenario import (
    Battle,
    Deploy,
    FirstTurn,
    OpeningMove,
    Quota,
    Routed,
    TraitorRules,
    Zone,
)
from game.rules.model.sides import Side
from tests.files.typed import assert_faults, faults_of, saved

PURSUIT, REBELLION = SCENARIOS / "pursuit.yaml", SCENARIOS / "rebellion.yaml"

HEAD = """\
forces: {attacker: {chart: {troops: 1-6}}, defender: {chart: {troops: 1-6}}}
zones: {near: {side: attacker, within: 12}, far: {side: defender, within: 12}}
steps:
"""
EDGE = "{step: choose edge, side: attacker}"
BOTH = "{step: deploy, side: attacker, alternate: yes}"
DEFENDER = "{step: deploy, side: defender}"
SPLIT = "{step: split, side: attacker, quota: {units: 1, per: 500}, chosen: van, rest: rear}"
VAN = "{step: deploy, side: attacker, group: van}"
PICK = "{step: pick in secret, side: defender, share: 1/4}"
WINNER, LOSER = "{step: deploy, side: winner}", "{step: deploy, side: loser}"
RESERVES = "battle: {reserves: [rear]}"


def script(*steps, after=""):
    """The first step is on line 4."""
    return HEAD + "".join(f"  - {step}\n" for step in steps) + after


def test_pursuit_by_default():
    scenario = read_scenario(PURSUIT)
    assert scenario.forces[Side.DEFENDER].chart[Slot.TROOPS] == (2, 6)
    assert scenario.steps[0].quota == Quota(2, 500, 2)
    assert [step.dice for step in scenario.steps if hasattr(step, "dice")] == [4, 2]
    assert scenario.battle == Battle(6, 0, (Routed("1", "test-only", 2),), OpeningMove("A", "fight"), ("B",))
    assert scenario.group_name("1") == "Section 1"


def test_pursuit_with_every_option_changed():
    options = {"Quota": "Pro_Rata", "first-turn": "defender", "regroup": "normal", "fall-back": "by-type"}
    scenario = read_scenario(PURSUIT, options | {"caught": "test", "draw-margin": "10"})
    assert scenario.steps[1].quota == Quota(1, 250, 1)
    assert scenario.steps[-1].goes_to == "defender"
    assert scenario.battle == Battle(6, 10, (Routed("1", "normal", None),), OpeningMove("A", "test"), ("B",))
    assert scenario.options[0].chosen == "pro-rata"


def test_rebellion():
    scenario = read_scenario(REBELLION)
    attacker, defender = (scenario.forces[side] for side in Side)
    assert (attacker.lots, attacker.many_charts) == ({"large": 0.75, "small": 0.25}, True)
    assert (defender.share, defender.chart[Slot.HQ]) == (0.5, (1, 1))
    assert scenario.zones["approach"] == Zone(Side.ATTACKER, None, "last stand", 18)
    assert (scenario.steps[0].share, scenario.steps[0].immune) == (0.25, (Slot.HQ,))
    assert scenario.battle.turncoats == TraitorRules(interrupt=True)


def test_pitched_battle_alternates():
    scenario = read_scenario(SCENARIOS / "pitched-battle.yaml", {"depth": "18", "turns": "4"})
    assert (scenario.steps[2].side, scenario.steps[2].alternate) == ("loser", True)
    assert ([zone.within for zone in scenario.zones.values()], scenario.battle.turns) == ([18, 18], 4)


def test_careless_typing_reads_the_same_as_clean(tmp_path):
    text = REBELLION.read_text(encoding="utf-8")
    for clean, careless in {
        "step: pick in secret": "Step: Pick_In_Secret",
        "within: 12": 'Within: 12"',
        "clear of: last stand, by: 18": "clear_of: Last Stand, by: 1.5 ft",
        "share: 1/4": "share: 25%",
        "[hq]": "HQ",
        "troops: 2-6": "Troop: 2 to 6",
        "hq: 1-2": "hq: [1, 2]",
        "$first-turn": "$First_Turn",
    }.items():
        assert clean in text
        text = text.replace(clean, careless)
    path = saved(tmp_path, text.replace("\n", "\r\n").encode("cp1252"), "rebellion.yaml")
    assert read_scenario(path) == read_scenario(REBELLION)


def test_unknown_options_are_refused():
    assert_faults(
        faults_of(read_scenario, PURSUIT, {"qouta": "whole", "caught": "flee"}),
        (None, "did you mean “quota”"),
        (None, "use one of: fight, test"),
    )


def test_every_fault_is_given_at_once(tmp_path):
    text = PURSUIT.read_text(encoding="utf-8")
    slips = {
        "within: 12": ("within: 0", "has no room"),
        "step: roll off": ("step: dance", "“dance” is not a step"),
        "side: defender, group: 2}": ("side: defender, group: 3}", "no earlier step makes a group “3”"),
        "dice: 4D6": ("dice: 4X6", "not a dice expression"),
        "step: first turn": ("step: frist turn", "did you mean “first turn”"),
    }
    expected = [(text[: text.index(old)].count("\n") + 1, words) for old, (_, words) in slips.items()]
    for old, (new, _) in slips.items():
        text = text.replace(old, new)
    assert_faults(faults_of(read_scenario, saved(tmp_path, text)), *expected)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (script(BOTH, EDGE, "first turn"), 4, "after a “choose edge”"),
        (script("{step: choose edge, side: winner}", BOTH, "first turn"), 4, "“roll off”"),
        (script(EDGE, EDGE, BOTH, "first turn"), 5, "already chosen"),
        (script(EDGE, BOTH), 5, "last step must be “first turn”"),
        (script(EDGE, "first turn", BOTH), 6, "no step can come after"),
        (script(EDGE, DEFENDER, "first turn"), 6, "attacker is never deployed"),
        (script(EDGE, BOTH, DEFENDER, "first turn"), 6, "nothing left"),
        (script(SPLIT, EDGE, VAN, DEFENDER, "first turn"), 8, "“rear” is never deployed"),
        (script(SPLIT, EDGE, VAN, VAN, BOTH, "first turn"), 7, "already placed, by the step on line 6"),
        (script(EDGE, BOTH, SPLIT, "first turn"), 6, "split before"),
        (script(EDGE, VAN, SPLIT, BOTH, "first turn"), 5, "no earlier step makes"),
        (script(SPLIT, EDGE, VAN.replace("attacker", "defender"), BOTH, "first turn"), 6, "the attacker's"),
        (script(SPLIT.replace("rear", "Van"), EDGE, BOTH, "first turn"), 4, "already a group"),
        (script("roll off", EDGE, WINNER, DEFENDER, "first turn"), 7, "may have deployed already"),
        (script("roll off", EDGE, WINNER, "roll off", LOSER, "first turn"), 7, "both deploy before another"),
        (script(PICK, EDGE, BOTH, "first turn"), 4, "add “turncoats”"),
        (script(PICK, PICK, EDGE, BOTH, "first turn", after="battle: {turncoats: yes}"), 5, "only one"),
        (script(EDGE, BOTH, "first turn", after="battle: {turncoats: yes}"), 7, "“pick in secret”"),
        (script(EDGE, BOTH, "first turn", after=RESERVES), 7, "no earlier step makes"),
        (script(SPLIT, EDGE, VAN, BOTH, "first turn", after="battle: {reserves: van}"), 9, "line 6"),
        (
            script(SPLIT, EDGE, BOTH, "first turn", after="battle: {reserves: van, routed: {group: van}}"),
            8,
            "reserve",
        ),
        (script(EDGE, BOTH, "first turn", after="table: 72x20in"), 2, "overlaps “near”"),
        (script(EDGE, BOTH, "first turn", after="table: 300x48"), 7, "limit of 240″"),
        (script(EDGE, BOTH, "first turn").replace(", far: {side: defender, within: 12}", ""), 5, "no zone"),
        (script(EDGE, BOTH, "first turn").replace("within: 12}}", "clear of: near, by: 36}}"), 2, "no room"),
        (script(EDGE, BOTH, "first turn").replace("1-6}}}", "6-1}}}"), 1, "fewest first"),
        (script(EDGE, BOTH, "{step: first turn, goes to: $start}"), 6, "no option “start”"),
    ],
)
def test_a_script_that_cannot_be_played_gets_one_clear_fault(tmp_path, text, line, words):
    assert_faults(faults_of(read_scenario, saved(tmp_path, text)), (line, words))


@pytest.mark.parametrize(("before", "words"), [((), "not on the table yet"), ((VAN,), "no quarry")])
def test_a_rolled_move_needs_units_and_somewhere_to_go(tmp_path, before, words):
    chase = "{step: rolled move, side: attacker, group: van, dice: 2D6, towards: quarry}"
    text = script(SPLIT, EDGE, *before, chase, BOTH, "first turn")
    assert_faults(faults_of(read_scenario, saved(tmp_path, text)), (6 + len(before), words))


def test_a_fault_under_any_option_is_found_and_names_it(tmp_path):
    options = "options: {depth: {values: [12, 0]}, pace: {values: [slow, fast]}}"
    turns = "battle: {turns: {by option: pace, slow: 6, fast: {by option: depth, 12: 4, 0: many}}}"
    text = script(EDGE, BOTH, "first turn", after=f"{options}\n{turns}").replace("12}}", "$depth}}")
    assert_faults(
        faults_of(read_scenario, saved(tmp_path, text)),
        (2, "no room", "(with depth=0)"),
        (8, "“many”", "(with depth=0 and pace=fast)"),
    )


def test_by_option_must_cover_the_options_values(tmp_path):
    after = "options: {pace: {values: [slow, fast]}}\n"
    after += "battle:\n  turns:\n    by option: pace\n    slow: 6\n    fsat: 4"
    assert_faults(
        faults_of(read_scenario, saved(tmp_path, script(EDGE, BOTH, "first turn", after=after))),
        (10, "nothing is given for “fast”"),
        (12, "did you mean “fast”"),
    )


def test_an_option_may_stand_for_several_steps(tmp_path):
    choice = f"{{by option: order, together: {BOTH}, otherwise: [{WINNER}, {LOSER}]}}"
    text = script(
        "roll off", EDGE, choice, "first turn", after="options: {order: {values: [together, apart]}}"
    )
    path = saved(tmp_path, text)
    assert len(read_scenario(path).steps) == 4
    assert read_scenario(path, {"order": "apart"}).steps[2:] == (
        Deploy("winner", title="Deploy"),
        Deploy("loser", title="Deploy"),
        FirstTurn(title="First turn"),
    )
