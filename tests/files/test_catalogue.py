import pytest

from game.bundled import SCENARIOS
from game.files import catalogue
from game.files.catalogue import make_matchup
from game.files.errors import FileError
from game.rules.model.sides import Side
from tests.files.typed import assert_faults, faults_of, saved

PITCHED = (SCENARIOS / "pitched-battle.yaml").read_text(encoding="utf-8")
BAND = "name: My Band\nunits: [{name: Mob, slot: troops, points: 10, models: 5}]"


def costs(matchup):
    return [matchup.armies[side].points for side in Side]


@pytest.mark.parametrize("scenario", ["pursuit", "rebellion", "Pitched Battle"])
def test_the_defaults_give_a_legal_game(scenario):
    matchup = make_matchup(scenario)
    assert (matchup.points, matchup.table.name, matchup.faults()) == (1500, "Crossroads", [])


def test_a_family_gives_its_largest_legal_list_for_the_role():
    attacker, defender = costs(make_matchup("rebellion", "Elite", "horde", 2000))
    assert 1500 < attacker <= 2000
    assert 750 < defender <= 1000
    assert all(750 < cost <= 1000 for cost in costs(make_matchup("pursuit", points=1250)))


def test_a_list_is_chosen_by_its_cost_and_not_its_name():
    cost = costs(make_matchup("pursuit", "horde-1000"))[0]
    assert costs(make_matchup("pursuit", "horde", points=cost))[0] == cost
    assert costs(make_matchup("pursuit", "horde", points=cost - 1))[0] <= 750


def test_with_no_legal_list_the_smallest_shows_its_faults():
    matchup = make_matchup("pursuit", points=100)
    assert max(costs(matchup)) <= 250
    assert "the limit is 100" in matchup.faults()[0]


def test_the_players_files_are_listed_and_found_by_name(home):
    band = saved(home, BAND, "armies/band.yaml")
    saved(home, PITCHED.replace("name: Pitched Battle", "name: Ours"), "scenarios/ours.YML")
    saved(home, "steps: [", "scenarios/unfinished.yaml")
    saved(home, "not a list", "armies/.hidden.yaml")
    assert [listing.key for listing in catalogue.armies()] == ["elite", "horde", "mechanised", str(band)]
    ours, unfinished = [listing for listing in catalogue.scenarios() if not listing.bundled]
    assert (ours.name, ours.error) == ("Ours", None)
    assert "unfinished.yaml:1" in str(unfinished.error)
    for scenario, army in ((ours.key, band), ("ours", "Band")):
        matchup = make_matchup(scenario, army)
        assert (matchup.scenario.name, matchup.armies[Side.ATTACKER].name) == ("Ours", "My Band")


def test_every_unknown_name_is_reported_at_once():
    assert_faults(
        faults_of(make_matchup, "persuit", "hoard", "lost.yaml", 1500, "opn"),
        (None, "did you mean “pursuit”"),
        (None, "no army", "horde"),
        (None, "no such file"),
        (None, "did you mean “open”"),
    )


def test_a_scenarios_own_size_moves_and_shrinks_the_terrain(tmp_path):
    table = saved(tmp_path, "terrain: [{kind: hill, at: [60, 24], size: 12x6}]", "table.yaml")
    small = make_matchup(saved(tmp_path, PITCHED + "table: 4x4ft"), table=table).table
    assert (small.width, small.depth) == (48, 48)
    assert small.terrain[0].outline[0] == pytest.approx((36, 22))
    large = make_matchup(saved(tmp_path, PITCHED + "table: {width: 144, depth: 48}"), table=table).table
    assert large.terrain[0].outline[0] == pytest.approx((114, 21))


def test_a_table_with_no_room_for_a_zone_is_refused(tmp_path):
    with pytest.raises(FileError, match="too small for Rebellion: the zone “approach” has no room"):
        make_matchup("rebellion", table=saved(tmp_path, "size: 48x30"))
