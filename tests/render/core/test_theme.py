import pytest

from game.armies.army import Army
from game.render.core import theme
from game.rules.model.sides import Side


def colours(attacker, defender):
    armies = {Side.ATTACKER: Army("A", (), attacker), Side.DEFENDER: Army("D", (), defender)}
    return tuple(theme.side_colours(armies).values())


@pytest.mark.parametrize(
    ("attacker", "defender", "expected"),
    [
        (None, None, (theme.ATTACKER, theme.DEFENDER)),
        ("#ffff00", "#ff80ff", ((255, 255, 0), (255, 128, 255))),
        ("#ffff00", "#f0f010", ((255, 255, 0), theme.DEFENDER)),
        ("#60a8f0", None, (theme.ATTACKER, theme.DEFENDER)),
        ("nonsense", None, (theme.ATTACKER, theme.DEFENDER)),
    ],
)
def test_armies_keep_their_colours_while_they_can_be_told_apart(attacker, defender, expected):
    assert colours(attacker, defender) == expected


def test_a_dark_colour_is_lightened_and_keeps_its_hue():
    red, green, blue = colours("#300000", None)[0]
    assert red > 200
    assert red > green == blue
