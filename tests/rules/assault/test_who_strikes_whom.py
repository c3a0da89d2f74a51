from msgspec.structs import replace

from game.rules.assault.who_strikes_whom import strikes_of
from game.rules.model.units import Mark
from game.rules.odds.attack_forecast import forecast_fight
from tests.rules.attacks.skirmish import Skirmish, men, unit

JUST_ADVANCED = frozenset({Mark.FOUGHT, Mark.FOLLOWED_UP, Mark.ADVANCED})


def test_a_unit_that_has_just_advanced_into_a_combat_neither_strikes_nor_is_struck():
    # The newcomer is the easier prey, so the defender would choose it if it could.
    newcomer = unit(men(1, T=1), at=(20, 22), foes=("D1",))
    game = Skirmish(
        [unit(men(1, T=5), at=(20, 20), foes=("D1",)), newcomer],
        [unit(men(1), at=(20, 21), foes=("A1", "A2"))],
    )
    view = replace(game.view, units=game.view.units | {"A2": replace(game["A2"], marks=JUST_ADVANCED)})
    assert {strike.each.target for strike in strikes_of(view, [view.units["A1"], view.units["D1"]])} == {
        "A1",
        "D1",
    }
    assert {id for id, _ in forecast_fight(view, ["D1"]).in_contact} == {"A1", "D1"}
    assert {id for id, _ in forecast_fight(game.view, ["D1"]).in_contact} == {"A1", "A2", "D1"}


def test_a_rule_shown_beside_the_roll_to_hit_says_what_it_changed():
    ours = unit(men(1, rules=["two hand weapons", "quick: {set: {I: +1}}"]), at=(20, 20), foes=("D1",))
    game = Skirmish([ours], [unit(men(1), at=(20, 21), foes=("A1",))])
    assert strikes_of(game.view, [game["A1"], game["D1"]])[0].each.rules == (
        "Attacks by two hand weapons",
        "Initiative by quick",
    )
