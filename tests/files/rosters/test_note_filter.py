import pytest

from tests.files.rosters.builder import body, hull, line, only, pick, unit, weapon


def described(name, text, points=0):
    return pick(name, line(name, Description=text), points=points)


def notes_with(*choices, rules=(), **stats):
    return only(unit("Reeve", body("Reeve", **stats), *choices, rules=rules))[0].notes


@pytest.mark.parametrize(
    "choice",
    [
        pick("None"),
        pick("None (Infantry, Mail)"),
        pick("Additional Wargear"),
        pick("Plate Armour"),
        pick("Frag Grenades"),
        pick("Jump Pack", points=20),
        described("Gilded Armour", "It gives a 2+ armour save.", points=10),
        described("Charm", "It gives a 5+ invulnerable save."),
    ],
)
def test_blanks_and_what_the_referee_applies_leave_no_note(choice):
    assert notes_with(choice) == ()


@pytest.mark.parametrize(
    ("name", "choice"),
    [
        ("Gilded Armour", pick("Gilded Armour", points=10)),
        ("Armour of Mist", pick("Armour of Mist")),
        ("Nonesuch Horn", pick("Nonesuch Horn")),
        ("Charm", described("Charm", "It gives a 5+ invulnerable save. Foes strike last.")),
    ],
)
def test_what_may_do_more_than_the_referee_applies_is_kept(name, choice):
    assert notes_with(choice) == (f"Wargear: {name}",)


def test_the_list_builders_own_rules_are_dropped():
    assert notes_with(rules=["Compulsory", "Reeve Unit Composition", "Sly"]) == ("Special rules: Sly",)


def test_a_vehicle_keeps_its_odd_armour_and_what_came_with_its_smoke():
    entry, _ = only(unit("Wain", hull("Wain"), pick("Wicker Armour"), pick("Lamp and Smoke Launchers")))
    assert entry.notes == ("Wargear: Wicker Armour, Lamp",)


@pytest.mark.parametrize(("strength", "notes"), [("x2", ("Shred",)), ("x2 or so", ("Shred", "S: x2 or so"))])
def test_a_fist_has_no_note_of_what_every_fist_does(strength, notes):
    maul = weapon("Maul", Range="-", Strength=strength, AP="-", Type="Melee, Unwieldy, Shred")
    assert only(unit("Reeve", body("Reeve"), maul))[0].profiles[0].weapons[0].notes == notes
