import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from game.armies.army import Army, Entry, Slot, UnitType
from game.armies.profiles import Profile, Rule, Weapon, WeaponType
from game.bundled import ASSETS
from game.files.armies.army_files import parse_army, read_army, write_army
from game.files.armies.writer import army_text
from game.files.errors import FileError
from game.table.shapes import MM, Base
from tests.files.typed import assert_faults, faults_of, saved

CLEAN = """\
name: Fen Militia
colour: steel blue
weapons:
  musket: {range: 18, S: 3, type: rapid fire}
  mortar: {range: G12-48, S: 4, AP: 6, type: heavy 1, rules: [blast]}
units:
  - {name: Levy, slot: elites, points: 1500, models: 20}
  - name: Reed Cutters
    slot: fast attack
    points: 90
    platoon: Marsh Company
    rules: [frag grenades]
    models:
      - {name: Reeve, base: 32mm, WS: 4, BS: 3, S: 3, T: 3, W: 2, I: 3, A: 2, Ld: 8,
         Sv: 4+/6+, weapons: [musket]}
      - {name: Cutter, count: 9, T: 3}
    transport:
      name: Punt
      points: 70
      capacity: 12
      models:
        - {base: 5x2.5in, BS: 3, armour: [12, 11, 10], weapons: [mortar]}
"""

CARELESS = """\
Name: Fen Militia
Color: #4682B4
WEAPONS:
  Musket: {Name: musket, Range: 18", Strength: 3, AP: -, Type: Rapid_Fire}
  mortar:
    range: g12-48”
    s: 4
    ap: 6
    type: Heavy 1/Blast
    rules:
units:
- {name: Levy, slot: Elite, points: 1,500, models: 20 models}
- name: Reed Cutters
  slot: Fast_Attack
  points: 90 pts
  platoon: Marsh Company
  rules: Frag Grenade
  models:
  - {name: Reeve, base: 32 mm, ws: 4, bs: 3, s: 3, t: 3, w: 2, i: 3, a: 2, LD: 8,
     Save: 4, inv: 6++, weapons: MUSKET}
  - name: Cutter
    count: 09
    T: 3.0
    Sv: -
  transport: {name: Punt, points: 70, capacity: 12, base: 5" x 2½", BS: 3, armor: 12/11/10, weapons: [Mortar]}
"""

MUSKET = Weapon("musket", WeaponType.RAPID_FIRE, range=18, S=3)
MORTAR = Weapon("mortar", WeaponType.HEAVY, 1, 48, 12, 4, 6, (Rule.BLAST, Rule.BARRAGE))
PUNT = Profile("Punt", base=Base(5, 2.5), BS=3, armour=(12, 11, 10), weapons=(MORTAR,))
MILITIA = Army(
    "Fen Militia",
    (
        Entry("Levy", Slot.ELITES, 1500, (Profile("Levy", 20),)),
        Entry(
            "Reed Cutters",
            Slot.FAST_ATTACK,
            90,
            (
                Profile("Reeve", 1, Base(32 * MM), 4, 3, 3, 3, 2, 3, 2, 8, 4, 6, weapons=(MUSKET,)),
                Profile("Cutter", 9, T=3),
            ),
            platoon="Marsh Company",
            rules=(Rule.FRAG_GRENADES,),
            transport=Entry("Punt", Slot.NONE, 70, (PUNT,), UnitType.VEHICLE, capacity=12),
        ),
    ),
    "#4682b4",
)


def unit(text, before=""):
    """The first unit of an army, with the warnings."""
    lines = "".join(f"    {line}\n" for line in text.split("\n"))
    army, warnings = parse_army(
        f"name: A\n{before}units:\n  - slot: hq\n    points: 1\n{lines}".encode(), "f"
    )
    return army.entries[0], warnings


@pytest.mark.parametrize("text", [CLEAN, CARELESS])
def test_careless_typing_reads_the_same_as_clean(tmp_path, text):
    assert read_army(saved(tmp_path, text)) == (MILITIA, [])


@pytest.mark.parametrize("name", ["No", "010", "null", "1:30", "1e3", "Squad #2", "Jo's 5\" guns", "12,5"])
def test_a_name_stays_as_typed(name):
    assert unit(f"name: {name}  # a comment\nmodels: 1")[0].name == name


def test_every_fault_is_given_at_once(tmp_path):
    path = saved(
        tmp_path,
        """
        name: Faulty
        weapons:
          rifle: {range: 24, S: 3, type: rapid fier}
          Rifle: {}
        units:
          - name: One
            slot: trops
            pionts: 8O
            models:
              - {WS: 3, ws: 4, T: e, weapons: [riffle]}
          - {name: Two, points: 1.500, models: 0}
          - just words
          - {name: Smith, Sons and Co, slot: hq, points: 5}
        """,
    )
    assert_faults(
        faults_of(read_army, path),
        (3, "did you mean “rapid fire”"),
        (4, "“Rifle” is repeated", "line 3"),
        (7, "did you mean “troops”"),
        (8, "“pionts”", "did you mean “points”"),
        (8, "“8O” is not a number"),
        (10, "“ws” is repeated"),
        (10, "T: “e”"),
        (10, "did you mean “rifle”"),
        (11, "needs “slot”"),
        (11, "at least 1"),
        (11, "1500 or 1.5"),
        (12, "“just words”"),
        (13, "“Sons and Co”", "quotes"),
        (13, "needs “models”"),
    )


def test_a_flood_of_faults_is_cut_short(tmp_path):
    faults = faults_of(read_army, saved(tmp_path, "units:\n" + "  - {}\n" * 1000))
    assert len(faults) == 101
    assert "stopped" in faults[-1][1]


def test_what_is_not_applied_is_kept_and_warned_of():
    entry, warnings = unit(
        "name: U\nrules:\n  - feerless\n  - Stubborn: holds on a 2+\n"
        "models: [{T: 4(5), BS: 3+, weapons: [zap]}]",
        "weapons:\n  zap: {range: 12, S: D6, AP: 0, type: Heavy D3}\n",
    )
    (model,), (zap,) = entry.profiles, entry.profiles[0].weapons
    assert (entry.rules, entry.notes) == ((), ("feerless", "Stubborn: holds on a 2+"))
    assert (model.T, model.BS, model.notes) == (5, None, ("BS: 3+",))
    assert (model.outright_T, str(zap.variable_S), str(zap.variable_shots)) == (4, "D6", "D3")
    assert (zap.S, zap.AP, zap.notes) == (None, None, ("AP: 0",))
    assert len(warnings) == 4
    assert any(warning.startswith("line 9") and "did you mean “fearless”" in warning for warning in warnings)


@pytest.mark.parametrize(
    ("text", "words"),
    [("T: 33", "seldom pass 10"), ("base: 25in", "check its unit"), ("armour: 12", "taken for a vehicle")],
)
def test_what_is_unlikely_is_warned_of(text, words):
    (warning,) = unit(f"name: U\nmodels: 1\n{text}")[1]
    assert words in warning


@pytest.mark.parametrize(("kind", "base"), [("bike", Base(50 * MM, 25 * MM)), ("vehicle", Base(4.75, 3.5))])
def test_a_unit_with_no_stats_gets_a_base_for_its_type(kind, base):
    assert unit(f"name: U\ntype: {kind}\nmodels: 3")[0].profiles == (Profile("U", 3, base),)


def test_merges_and_unit_stats_give_way_to_a_models_own():
    entry, _ = unit(
        "name: U\nLd: 6\nT: 5\nmodels: [{<<: *man, ld: 9}, {<<: [{S: 1}, *man]}]",
        "shared:\n  - &man {S: 3, T: 3, Ld: 7}\n",
    )
    assert [(model.S, model.T, model.Ld) for model in entry.profiles] == [(3, 3, 9), (1, 3, 7)]


def test_weapons_may_be_counted_or_written_in_place():
    entry, _ = unit(
        "name: U\nmodels: 1\nweapons: [2x gun, {name: axe, range: melee, S: user}]",
        "weapons: {gun: {S: 4}}\n",
    )
    assert entry.profiles[0].weapons == (
        Weapon("gun", S=4),
        Weapon("gun", S=4),
        Weapon("axe", WeaponType.MELEE),
    )


def test_an_army_stops_at_two_thousand_models(tmp_path):
    mob = "  - {name: Mob, slot: troops, points: 1, models: %d}\n"
    assert read_army(saved(tmp_path, "units:\n" + mob % 1000 * 2)).army.size == 2000
    assert_faults(faults_of(read_army, saved(tmp_path, "units:\n" + mob % 1000 * 2 + mob % 1)), (4, "2,000"))
    assert_faults(faults_of(read_army, saved(tmp_path, "units:\n" + mob % 10**12)), (2, "2,000"))


def test_a_written_army_is_readable(tmp_path):
    write_army(MILITIA, path := tmp_path / "army.yaml")
    assert read_army(path) == (MILITIA, [])
    assert "\n      - {name: Cutter, count: 9, base: 25mm, T: 3}\n" in path.read_text()


def test_an_army_that_could_not_be_read_back_does_not_replace_its_file(tmp_path):
    path = saved(tmp_path, CLEAN)
    with pytest.raises(FileError, match="not written"):
        write_army(Army("Nobody", ()), path)
    assert path.read_text() == CLEAN


@pytest.mark.parametrize("path", sorted((ASSETS / "armies").glob("*-2000.yaml")), ids=lambda path: path.stem)
def test_bundled_armies_read_back_equal(path):
    army = read_army(path).army
    assert parse_army(army_text(army), "f") == (army, [])


AWKWARD = [
    "No",
    "010",
    "a: b",
    "none",
    "-",
    "~",
    "null",
    "<<",
    "Gun",
    "gun",
    "gun (2)",
    "2x gun",
    "a, b",
    "x #1",
]
AWKWARD += ["", " padded ", "two\nlines", "e\u0301", "no\u00a0break", "```", "$x", "*star", "1,500", "\ufeff"]
names = st.sampled_from(AWKWARD) | st.text(max_size=8)
stats = st.none() | st.integers(0, 12)
rolls = st.none() | st.integers(2, 6)
sides = st.floats(0.2, 20) | st.sampled_from([25 * MM, 32 * MM])


def several(strategy, least=0):
    return st.lists(strategy, min_size=least, max_size=2).map(tuple)


remarks = {"name": names, "rules": several(st.sampled_from(Rule)), "notes": several(names)}
weapons = st.builds(
    Weapon,
    type=st.none() | st.sampled_from(WeaponType),
    shots=st.integers(1, 20),
    range=st.none() | st.floats(1, 240),
    least_range=st.floats(0, 24),
    S=stats,
    AP=st.none() | st.integers(1, 6),
    **remarks,
)
profiles = st.builds(
    Profile,
    count=st.integers(1, 50),
    base=st.builds(Base, sides, st.none() | sides),
    **dict.fromkeys(["WS", "BS", "S", "T", "W", "I", "A", "Ld"], stats),
    Sv=rolls,
    invulnerable=rolls,
    armour=st.none() | st.tuples(*[st.integers(8, 14)] * 3),
    weapons=several(weapons),
    **remarks,
)


def entries(slot, transport):
    return st.builds(
        Entry,
        slot=slot,
        points=st.integers(0, 4000).map(lambda halves: halves / 2),
        profiles=several(profiles, 1),
        type=st.sampled_from(UnitType),
        platoon=st.none() | names,
        capacity=st.integers(0, 30),
        transport=transport,
        **remarks,
    )


units = entries(st.sampled_from(Slot), st.none() | entries(st.just(Slot.NONE), st.none()))
armies = st.builds(Army, names, several(units, 1), st.sampled_from([None, "#001122", "#123456"]), names)


@settings(max_examples=40, phases=[Phase.generate])
@given(armies)
def test_any_army_reads_back_equal(army):
    assert parse_army(army_text(army), "f").army == army


def test_awkward_names_and_weapons_that_share_one_read_back_equal():
    guns = tuple(Weapon(name, S=strength) for name in AWKWARD for strength in (3, 4))
    army = Army(
        "No",
        tuple(Entry(n, Slot.HQ, 1, (Profile(n, weapons=guns),), platoon=n, notes=(n,)) for n in AWKWARD),
    )
    assert parse_army(army_text(army), "f").army == army
