import pytest
from msgspec.structs import replace

from game.armies.army import Army, Entry, Slot, UnitType
from game.armies.force_charts import Force
from game.armies.profiles import Profile, Rule, Weapon, WeaponType
from game.files.armies.army_files import parse_army
from game.files.catalogue import find_scenario
from game.rules.model.sides import Side
from game.table.shapes import MM, Base
from tests.ui.editors.armies import ARMY, TEXT, editing, names, saved

RIFLE = Weapon("rifle", WeaponType.RAPID_FIRE, range=24, S=3)
CANNON = Weapon("cannon", WeaponType.HEAVY, range=36, S=8, AP=3)


@pytest.fixture
def ui():
    ui = editing()
    ui.click("Eel Squad")
    return ui


def squad(ui):
    return saved(ui).entries[1]


def test_an_army_is_built_from_nothing(home):
    ui = editing(None)
    ui.press("ctrl+s")
    assert "at least one unit" in ui.text()
    ui.fill("Army name", "Fen Folk")
    ui.choose("Colour…", "Teal")
    ui.choose("Add the first unit", "Bikes")
    ui.type("Outriders")
    ui.press("enter")
    ui.fill("Points", "112.5 pts")
    ui.choose("Slot", "Elites")
    ui.choose("Type", "Jetbike")
    ui.fill("Platoon", "Vanguard")
    ui.fill("How many", "4")
    ui.fill("Sv", "3+/5+")
    ui.choose("Unit rules…", "Fearless")
    ui.choose("Give a weapon…", "A new weapon…")
    ui.type("lance")
    ui.press("enter")
    ui.fill("Range", '6-18"')
    ui.fill("S", "6")
    ui.choose("Type", "Assault")
    ui.fill("Shots", "2")
    ui.click("Weapon rules…")
    ui.type("melta")
    ui.press("enter")

    lance = Weapon("lance", WeaponType.ASSAULT, 2, 18, 6, S=6, rules=(Rule.MELTA,))
    riders = Profile("Rider", 4, Base(32 * MM), 3, 3, 3, 4, 1, 3, 1, 7, 3, 5, weapons=(lance,))
    unit = Entry("Outriders", Slot.ELITES, 112.5, (riders,), UnitType.JETBIKE, "Vanguard", (Rule.FEARLESS,))
    assert saved(ui) == Army("Fen Folk", (unit,), "#3cc6b8")
    assert ui.screen.path == home / "armies" / "Fen Folk.yaml"


def test_every_starting_unit_can_be_saved():
    ui = editing(None)
    for key in "1234567":
        ui.press("n", key, "enter")
    ui.press("t")
    army = saved(ui)
    assert len(army.in_order()) == 8
    assert all(unit.profiles[0].has_stats for unit, _ in army.in_order())


def test_units_are_copied_moved_and_deleted(ui):
    ui.click("Copy unit")
    ui.press("alt+down")
    army = saved(ui)
    assert names(army) == ["Reeve", "Eel Squad", "Eel Squad 2", "Eel Squad 3"]
    assert army.entries[3] == replace(ARMY.entries[1], name="Eel Squad 3")
    ui.click("Reeve", button=3)
    ui.click("Delete unit")
    ui.click("Punt")
    ui.press("delete")
    assert [(entry.name, bool(entry.transport)) for entry in saved(ui).entries] == [
        ("Eel Squad", False),
        ("Eel Squad 2", False),
        ("Eel Squad 3", True),
    ]


def test_a_drag_down_the_list_is_one_step_to_undo(ui):
    ui.drag("Reeve", ui.spot("Eel Squad 2"), steps=12)
    assert names(saved(ui)) == ["Eel Squad", "Eel Squad 2", "Reeve"]
    ui.press("ctrl+z")
    assert saved(ui) == ARMY
    ui.press("ctrl+y")
    assert names(saved(ui))[-1] == "Reeve"


def test_a_transport_is_bought_and_says_when_it_is_too_small(ui):
    ui.click("Eel Squad 2")
    ui.click("Add a transport")
    ui.fill("Capacity", "6")
    ui.fill("Armour", "12, 11, 10")
    ui.fill("Base", "5 x 3 in")
    assert "Transport holds 6 models, and Eel Squad 2 has 10." in ui.text()
    transport = saved(ui).entries[2].transport
    assert (transport.capacity, transport.slot) == (6, Slot.NONE)
    assert (transport.profiles[0].armour, transport.profiles[0].base) == ((12, 11, 10), Base(5, 3))


def test_one_model_of_a_line_gets_another_weapon(ui):
    ui.choose("rifle", "Swap on one model for…")
    ui.click("cannon")
    assert [(line.count, line.weapons) for line in squad(ui).profiles] == [(8, (RIFLE,)), (1, (CANNON,))]
    ui.press("ctrl+z")
    assert saved(ui) == ARMY


def test_lines_are_added_counted_and_deleted(ui):
    ui.press("m")
    ui.type("Sergeant")
    ui.press("enter", "+", "+", "-")
    ui.choose("Usual bases…", "40mm")
    ui.choose("Usual bases…", "This base for the whole unit")
    assert [(p.name, p.count, p.base) for p in squad(ui).profiles] == [
        ("Warden", 9, Base(40 * MM)),
        ("Sergeant", 2, Base(40 * MM)),
    ]
    ui.click("9 × Warden")
    ui.press("shift+delete", "shift+delete")
    assert [line.name for line in squad(ui).profiles] == ["Sergeant"]


def test_a_weapon_is_changed_given_and_deleted_for_all_who_carry_it(ui):
    ui.press("w")
    ui.choose("Give this weapon to…", "Eel Squad: 9 × Warden")
    ui.click("One of them")
    ui.fill("Range", "template")
    burner = replace(CANNON, range=None, rules=(Rule.TEMPLATE,))
    unit = squad(ui)
    assert [line.weapons for line in unit.profiles] == [(RIFLE,), (RIFLE, burner)]
    assert unit.transport.profiles[0].weapons == (burner,)
    ui.choose("Punt", "Take it away", nth=1)
    assert squad(ui).transport.profiles[0].weapons == ()
    ui.click("Delete weapon")
    assert [line.weapons for line in squad(ui).profiles] == [(RIFLE,), (RIFLE,)]
    ui.click("New weapon")
    assert "Only carried weapons are saved" in ui.text()


@pytest.mark.parametrize(
    ("field", "typed", "why"),
    [
        ("Points", "eighty", "“eighty” is not a number. It is still 80."),
        ("Points", "-5", "must be from 0"),
        ("How many", "0", "must be from 1"),
        ("How many", "1995", "past the limit of 2,000 models"),
        ("Base", "15", "millimetres or inches"),
        ("T", "tough", "is not a number"),
        ("Sv", "9+", "is not a save"),
        ("Armour", "12/10", "needs three values"),
        ("Unit name", "  ", "cannot be empty"),
        ("Army name", "x" * 201, "at most 200"),
    ],
)
def test_a_badly_typed_value_says_why_and_stays_to_be_mended(ui, field, typed, why):
    ui.fill(field, typed, then="tab")
    assert why in ui.text()
    assert ui.find(field).field.value == typed
    assert why in ui.find(field).tip
    assert ui.screen.state.army == ARMY


def test_a_slip_is_mended_in_place_or_dropped_with_escape(ui):
    ui.fill("Points", "95x")
    ui.press("end", "backspace", "enter")
    assert squad(ui).points == 95
    ui.fill("Points", "lots")
    ui.press("escape", "escape")
    assert ui.find("Points").field.value == "95"


def test_what_is_still_being_typed_goes_to_its_own_unit_and_is_saved(ui):
    ui.fill("Points", "81", then=None)
    ui.click("Reeve")
    ui.fill("Points", "51", then=None)
    assert [entry.points for entry in saved(ui).entries] == [51, 81, 70]


def test_a_stat_that_cannot_be_applied_in_full_is_noted(ui):
    ui.fill("T", "4*")
    assert "kept as a note" in ui.text()
    assert (squad(ui).profiles[0].T, squad(ui).profiles[0].notes) == (4, ("T: 4*",))
    ui.fill("T", "5")
    assert (squad(ui).profiles[0].T, squad(ui).profiles[0].notes) == (5, ())


def test_notes_stay_text_and_a_known_rule_is_applied(ui):
    for words in ("<b>Bog: {0} #1</b>", "Fleet of Foot"):
        ui.choose("Unit rules…", "Write a note…")
        ui.fill("Answer", words)
    ui.click("Remove note Wargear")
    assert (squad(ui).notes, squad(ui).rules) == (("<b>Bog: {0} #1</b>",), (Rule.FLEET,))


@pytest.mark.parametrize("name", ["No", "010", "a: b # c", "*x", "{0} %s", "Ωμέγα 戦"])
def test_names_stay_as_they_were_typed(ui, name):
    for field in ("Army name", "Unit name", "Model name"):
        ui.fill(field, name)
    army = saved(ui)
    assert army.name == army.entries[1].name == army.entries[1].profiles[0].name == name


def test_the_chart_is_checked_as_the_army_changes_with_every_fault():
    ui = editing(force=Force({Slot.HQ: (1, 1), Slot.TROOPS: (2, 3)}, share=0.5), limit=500)
    assert "This army is legal." in ui.text()
    ui.click("Eel Squad")
    ui.choose("Slot", "Elites")
    ui.fill("Points", "100")
    for fault in (
        "260 points; the limit is 250",
        "1 Elites; the chart allows 0",
        "1 Troops; the chart needs 2",
    ):
        assert fault in ui.text()
    ui.click("More limit")
    assert "the limit is" not in ui.text()
    ui.choose("Mission", "Pitched Battle")
    assert "1 Troops; the chart needs 2" in ui.text()
    assert "1 Elites" not in ui.text()


def test_the_role_changes_the_limit():
    ui = editing(limit=400)
    ui.choose("Mission", "Rebellion")
    assert "of 400 points" in ui.text()
    ui.click("Defender")
    assert "240 points; the limit is 200" in ui.text()


def test_an_army_for_a_game_is_checked_in_its_role():
    ui = editing(role=(find_scenario("rebellion"), Side.DEFENDER), limit=400)
    assert "Rebellion" in ui.text()
    assert "240 points; the limit is 200" in ui.text()
    ui.click("Mission")
    assert ui.labels().count("Rebellion") == 1


WARNINGS = [
    "Bases are guessed",
    "Given a rule, as a guess: Eel Squad 2; Punt",
    "Weapon types guessed: rifle as rapid fire",
    "Saves read from wargear: Marsh Cloak 5+",
]


def test_warnings_lead_to_what_they_name_wherever_it_has_gone():
    ui = editing(warnings=WARNINGS)
    ui.click("Eel Squad 2")
    ui.fill("Unit name", "Herons")
    ui.press("alt+up", "alt+up", "down")
    ui.click(WARNINGS[1])
    assert ui.find("Unit name").field.value == "Herons"
    ui.click("Go to Punt")
    assert ui.find("Unit name").field.value == "Punt"
    ui.press("x")
    assert ui.find("Weapon name").field.value == "rifle"
    ui.click("Checked 3")
    assert ui.find("Unit name").field.value == "Eel Squad"
    assert "2 of 4 checked" in ui.text()
    ui.press("delete", "k", "k")
    assert not ui.has("Go to Punt")


def test_a_warning_on_a_model_leads_only_to_the_unit_that_it_names():
    twins = replace(ARMY, entries=(*ARMY.entries, replace(ARMY.entries[1], name="Otters", transport=None)))
    ui = editing(twins, warnings=["No Toughness is given: Warden in Otters"])
    assert [label for label in ui.labels() if label.startswith("Warning on")] == ["Warning on Otters"]
    ui.click("Warning on Otters")
    assert ui.find("Unit name").field.value == "Otters"


def test_an_army_files_own_warnings_give_their_line_and_lead_to_the_unit():
    file = parse_army(TEXT.replace(b"points: 70,", b"points: 70, rules: [Eel-wise],"), "wardens.yaml")
    ui = editing(file.army, warnings=file.warnings)
    assert "\nLine 15: “Eel-wise” is not a rule" in ui.text()
    assert ui.has("Go to Eel Squad 2")


def test_slot_type_and_weapons_are_changed_by_keys_alone(ui):
    ui.press("l", "down", "enter", "y", "down", "enter")
    ui.press("e", "down", "enter", "down", "enter", "down", "down", "enter")
    unit = squad(ui)
    assert (unit.slot, unit.type, unit.profiles[0].weapons) == (Slot.FAST_ATTACK, UnitType.MONSTER, (CANNON,))


def test_a_full_army_paints_only_what_is_in_sight_and_takes_no_more():
    lines = tuple(Profile(f"Model {n}", weapons=(RIFLE,)) for n in range(1000))
    singles = tuple(Entry(f"Unit {n}", Slot.TROOPS, 5, lines[:1]) for n in range(1000))
    ui = editing(Army("Host", (Entry("Mob", Slot.HQ, 5, lines), *singles)))
    assert len(ui.labels()) < 100
    ui.press("left")
    assert ui.find("Model name").seen and ui.find("Model name").field.value == "Model 999"
    ui.press("ctrl+d", "+", "t", "m")
    assert "at most 2,000 models" in ui.text()
    assert not ui.screen.unsaved


def test_tab_goes_from_a_units_name_to_its_points(ui):
    ui.fill("Unit name", "Eels", then="tab")
    ui.type("95")
    ui.press("enter")
    assert (squad(ui).name, squad(ui).points) == ("Eels", 95)


@pytest.mark.parametrize(
    "make_melee", [lambda ui: ui.choose("Type", "Melee"), lambda ui: ui.fill("Range", "melee")]
)
def test_a_weapon_made_melee_takes_its_bearers_strength(ui, make_melee):
    ui.choose("Give a weapon…", "A new weapon…")
    ui.press("enter")
    make_melee(ui)
    assert squad(ui).profiles[0].weapons[-1] == Weapon("New weapon", WeaponType.MELEE)
    ui.fill("S", "6")
    make_melee(ui)
    assert squad(ui).profiles[0].weapons[-1].S == 6


def test_a_missing_two_hand_weapons_is_added_in_a_click():
    armed = Profile(
        "Raider", 4, weapons=(Weapon("pistol", WeaponType.PISTOL), Weapon("axe", WeaponType.MELEE))
    )
    gunner = Profile("Gunner", weapons=(RIFLE,))
    ui = editing(Army("Host", (Entry("Raiders", Slot.TROOPS, 50, (armed, gunner)),)))
    assert "no extra attack" in ui.text()
    ui.click("Add two hand weapons")
    assert [line.rules for line in saved(ui).entries[0].profiles] == [(Rule.TWO_HAND_WEAPONS,), ()]
    assert not ui.has("Add two hand weapons")
