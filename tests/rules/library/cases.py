"""What each library rule must do, worked out by hand from its meaning. trials.py explains the scenes.

A case made by `does` must also come out differently without its rule, or just beyond its `reach`.
One made by `spares` marks a limit of the rule.
"""

from typing import NamedTuple

from game.rules.model.units import Status
from tests.rules.library.trials import TANK


class Case(NamedTuple):
    rule: str
    steps: str
    expected: dict
    scene: dict
    matters: bool


CASES = []
_SCENE = ("on", "a", "d", "weapon", "dice", "gap", "reach", "cover", "others", "outnumbered")


def does(rules, steps, matters=True, **given):
    scene = {key: given.pop(key) for key in _SCENE if key in given}
    CASES.extend(Case(rule, steps, given, scene, matters) for rule in rules.split(", "))


def spares(rules, steps, **given):
    does(rules, steps, matters=False, **given)


W, D = "weapon", "d"
S8, MELTA, BLAST = {"S": 8}, {"S": 8, "rules": ["melta"]}, {"rules": ["blast"]}
DAEMON, MOVED = {"rules": ["instability"]}, {"marks": ["moved"]}
STUCK = TANK | {"damage": [Status.IMMOBILISED]}

# ruff: noqa: E501
# fmt: off
# Stats, saves and types
does("veteran, extra ballistic skill", "shoot", hit=3)
does("veteran, extra weapon skill, enhance", "fight", hit=3)
does("extra attack, additional close combat weapon, true grit", "fight", to_hit_dice=2)
spares("true grit", "charge", to_hit_dice=2)
does("extra strength, daemonic stature", "fight", wound=3)
does("extra toughness, armoured bike, destroyer body, daemonic steed, daemonic stature", "shoot", on=D, wound=4)
spares("armoured bike", "shoot", on=D, weapon={"S": 6}, lost=3)
does("extra wound", "stand", wounds=4)
does("extra initiative, enhance, strikes first", "fight", on=D, order="DA")
does("extra leadership", "morale", morale=8)
does("better armour save", "shoot", on=D, d={"Sv": 5}, save=4)
for n in (2, 3, 4):
    does(f"armour save {n}+", "shoot", on=D, save=n)
    spares(f"armour save {n}+", "shoot", on=D, weapon={"AP": 2}, save=None)
for n in (2, 3, 4, 5, 6):
    does(f"invulnerable save {n}+", "shoot", on=D, weapon={"AP": 1}, save=n)
does("storm shield", "fight", on=D, save=4)
spares("storm shield, jink, small target", "shoot", on=D, save=None)
does("shadow field", "shoot", on=D, weapon={"AP": 1}, save=2)
spares("shadow field", "shoot, shoot again", on=D, save_dice=1, lost=2)
does("evade", "shoot", on=D, d={"Sv": 3}, weapon={"AP": 1}, save=3)
does("jink", "shoot", on=D, d={"speed": 6.0}, save=5)
does("lion helm", "shoot", on="friend of d", reach=3, save=4)
does("better cover", "shoot", on=D, save=6)
does("better cover, small target", "shoot", on=D, cover=True, save=3)
does("stealth, hard to hit, shadow skinned, conceal", "shoot", on=D, save=5)
does("stealth", "shoot", on=D, cover=True, save=2)
does("shadow skinned", "charge", on=D, a={"I": 5}, order="DA")
does("kustom force field", "shoot", on="friend of d", reach=6, save=5)
does("kustom force field", "shoot", on="friend of d", reach=6, d=TANK, weapon=S8, dice={"armour": "6", "damage": "4"}, damage="immobilised")
spares("kustom force field", "shoot", on="friend of d", gap=5, save=None)
does("smoke grenades", "use", tags={"cannot assault"})
does("smoke grenades", "use, shoot", hit=None)
does("smoke grenades", "use, be shot", save_back=5, dice={"back": "6"})
does("storm caller", "use, be shot", save_back=5, dice={"back": "6", "rule": "34"})
does("feel no pain", "shoot", on=D, weapon={"shots": 2}, dice={"rule": "43"}, lost=1)
spares("feel no pain, narthecium", "shoot", on=D, weapon={"S": 6}, dice={"rule": "6"}, lost=3)
does("narthecium", "shoot", on=D, weapon={"shots": 2}, lost=1)
does("runic charm", "shoot", on=D, d={"Sv": 3}, weapon={"shots": 2}, dice={"save": "116"}, lost=1)
does("eternal warrior, medallion crimson", "shoot", on=D, weapon=S8, lost=1)
spares("medallion crimson", "shoot", on=D, d={"wounds": [2]}, weapon=S8, lost=3)
does("vulnerable to blasts", "shoot", on=D, weapon=BLAST, lost=2)
spares("vulnerable to blasts", "shoot", on=D, lost=1)
does("frail frame", "shoot", on=D, d={"T": 5}, weapon={"S": 6}, lost=3)
does("regenerate", "end turn", a={"wounds": [1]}, wounds=2)
does("dok's tools", "end shooting", on=D, d={"wounds": [1]}, dice={"rule": "6"}, lost=1)
spares("dok's tools", "end shooting", on=D, d={"wounds": [1]}, dice={"rule": "5"}, lost=2)
does("necrodermis", "shoot", on=D, d={"W": 1}, gap=3, dice={"rule": "3", "back": "2"}, save=4, hurt=3)
spares("necrodermis", "shoot", on=D, d={"W": 1}, gap=3, dice={"rule": "2", "back": "2"}, hurt=0)
does("jump pack, swooping hawk wings", "stand", type="jump")
does("bike, armoured bike", "stand", type="bike")
does("jetbike, destroyer body", "stand", type="jetbike")
does("cavalry, daemonic steed", "stand", type="cavalry")
does("monstrous creature, daemonic stature", "fight", d={"Sv": 2}, type="monster", save=None)
does("terminator armour", "shoot", on=D, save=2)
does("terminator armour", "shoot", on=D, weapon={"AP": 2}, save=5)
does("terminator armour", "shoot", a=MOVED, weapon={"kind": "heavy"}, hit=4, tags={"heavy armour", "assaults after firing"})
does("relentless", "shoot", a=MOVED, weapon={"kind": "heavy"}, hit=4, tags={"assaults after firing"})
does("above all others", "stand", a={"rules": ["character"]}, tags=set())
does("shoot the big ones", "stand", tags={"does not screen"})
does("fleet of claw", "stand", tags={"fleet"})
does("assault grenades, plasma grenades", "charge", cover=True, order="AD")
does("plasma grenades", "charge", cover=True, a={"rules": ["frag grenades"], "I": 2}, order="DA")
does("krak stikkbombz", "fight", d=TANK, dice={"armour": "6"}, breaches=1)
does("power sword, lightning claws, force weapon, agoniser, warscythe, lash of torment, ignores armour", "fight", on=W, d={"Sv": 2}, save=None)
does("power claw, chainfist, thunder hammer", "fight", on=W, d={"T": 4, "Sv": 2}, wound=2, save=None, order="DA")
does("dreadnought close combat weapon", "fight", on=W, d={"T": 4, "Sv": 2}, wound=2, save=None, order="AD")

# Casualties that rise
PAIR, RISE = {"count": 2, "W": 1}, "shoot, their turn, start turn"
BACK = PAIR | {"rules": ["we'll be back"]}
does("we'll be back", RISE, on=D, d=PAIR, dice={"rule": "4"}, lost=0)
does("we'll be back", RISE, on=D, d=PAIR, weapon={"rules": ["ignores armour"]}, dice={"rule": "4"}, lost=0)
spares("we'll be back", RISE, on=D, d=PAIR, dice={"rule": "3"}, lost=1)
spares("we'll be back", RISE, on=D, d=PAIR, weapon={"S": 6}, dice={"rule": "6"}, lost=1)
spares("we'll be back", RISE, on=D, d={"W": 1}, dice={"rule": "6"}, lost=1)
spares("we'll be back", "fight, their turn, start turn", on=D, d=PAIR | {"Sv": 3}, weapon={"rules": ["power weapon"]}, dice={"rule": "6"}, lost=1)
does("resurrection orb", RISE, on="friend of d", reach=5, d=BACK, weapon={"S": 6}, dice={"rule": "4"}, lost=0)
does("necron repair", RISE, on="friend of d", reach=12, d=BACK | {"count": 1}, dice={"rule": "4"}, lost=0)
does("drain life", RISE, d=BACK, dice={"rule": "6"}, lost=1)
does("bionics", RISE, on=D, d={"W": 1}, dice={"rule": "6"}, lost=0)
spares("bionics", RISE, on=D, d={"W": 1}, dice={"rule": "5"}, lost=1)
does("only in death does duty end", "shoot, end shooting", on=D, d={"W": 1}, dice={"rule": "34"}, lost=0)

# Guns
does("rending", "shoot", on=W, d={"Sv": 2, "T": 9}, dice={"to_hit": "6"}, lost=1, to_wound_dice=0, save_dice=0)
spares("rending", "shoot", on=W, d={"Sv": 2}, wound=3, save=2)
does("rending", "shoot", on=W, d=TANK, dice={"armour": "62"}, breaches=1)
does("gauss", "shoot", on=W, d={"T": 9}, dice={"to_wound": "6"}, lost=1)
does("gauss", "shoot", on=W, d=TANK, dice={"armour": "6", "damage": "4"}, damage="immobilised")
spares("gauss", "fight", d={"T": 9}, dice={"to_wound": "6"}, lost=0)
spares("gauss", "shoot", on=W, d=TANK, dice={"armour": "5"}, breaches=0)
does("lance", "shoot", on=W, d={"armour": (14, 14, 14)}, weapon=S8, breaches=1)
spares("lance", "shoot", on=W, d=TANK, weapon=S8, dice={"armour": "3"}, breaches=0)
does("one shot", "shoot, shoot again", on=W, lost=1)
for n in (2, 3, 4):
    does(f"poison {n}+", "shoot", on=W, d={"T": 8}, wound=n)
does("ignores cover, soul seeker ammunition, crack shot", "shoot", on=W, cover=True, save=None)
does("ignores invulnerable saves", "shoot", on=W, d={"invulnerable": 3, "Sv": 5}, save=5)
does("instant death", "shoot", on=W, lost=3)
does("distortion", "shoot", on=W, d={"T": 9}, dice={"to_wound": "6"}, wound=4, lost=3)
does("distortion", "shoot", on=W, d=TANK, weapon={"shots": 3}, dice={"armour": "346"}, breaches=2)
does("only glances", "shoot", on=W, d=TANK, weapon=S8, dice={"armour": "6", "damage": "4"}, damage="immobilised")
does("armourbane", "shoot", on=W, d=TANK, breaches=1, armour_dice=2)
does("master-crafted, signum, ammo runt, eye of tzeentch", "shoot", weapon={"shots": 2}, dice={"to_hit": "116"}, lost=1)
does("ammo runt", "shoot, shoot again", dice={"to_hit": "1"}, to_hit_dice=3)
does("soul seeker ammunition", "shoot", weapon={"shots": 2}, dice={"to_hit": "126"}, lost=2)
does("sharpshooters", "shoot", weapon={"shots": 2}, dice={"to_hit": "126"}, lost=1)
does("crack shot", "shoot", dice={"to_wound": "16"}, lost=1)
does("jams", "shoot, shoot again", on=W, weapon={"shots": 3}, dice={"to_hit": "1"}, to_hit_dice=3)
spares("jams", "shoot, shoot again", on=W, weapon={"shots": 3}, dice={"to_hit": "112"}, to_hit_dice=6)
does("jams", "shoot, shoot again", on=W, a={"count": 2}, weapon={"shots": 3}, dice={"to_hit": "1112"}, to_hit_dice=9)
does("looted weapon", "shoot", on=W, weapon={"shots": 3}, dice={"to_hit": "125"}, hurt=1, lost=1)
does("tank hunters, ace gunner", "shoot", d=TANK, weapon=S8, dice={"armour": "3"}, breaches=1)
does("tank killer", "shoot", d=TANK, weapon=S8, dice={"armour": "34"}, breaches=1)
does("blessed", "shoot", d=TANK | {"rules": ["daemonic possession"]}, weapon=S8, dice={"armour": "3"}, breaches=1)
spares("blessed", "shoot", d=TANK, weapon=S8, dice={"armour": "3"}, breaches=0)
does("fast shot", "shoot", to_hit_dice=2)
does("shootier", "shoot", wound=2)
does("blasta", "shoot", on=W, gap=12, d={"Sv": 3}, save=None)
does("blasta", "shoot", on=W, gap=6, d={"Sv": 2}, save=None)
does("blasta", "shoot", on=W, dice={"to_hit": "1"}, hurt=1)
spares("blasta", "shoot", on=W, gap=7, d={"Sv": 2}, save=2)
does("short ranged", "shoot", gap=19, hit=None)
spares("short ranged", "shoot", gap=18, hit=4)
does("indirect fire", "use, shoot", drift_dice=4, dice={"drift": "6"})
does("multi-tracker, fires two guns", "shoot", weapon={"count": 3}, to_hit_dice=2)
does("multi-tracker", "shoot", a=TANK | {"speed": 12.0}, weapon={"count": 3}, to_hit_dice=1)

# Close combat
does("choppa", "fight", on=W, d={"Sv": 2}, save=4)
spares("choppa", "fight", on=W, d={"Sv": 5}, save=5)
MOB = {"count": 4, "I": 2}
does("waaagh", "charge", a=MOB, dice={"rule": "22"}, first="A")
spares("waaagh", "charge", a=MOB | {"rules": ["gretchin mob"]}, dice={"rule": "22"}, first="D")
spares("waaagh", "charge", a=MOB, dice={"rule": "23"}, first="D")
does("waaagh banner", "charge", on="friend of a", reach=12, a=MOB | {"rules": ["waaagh"]}, dice={"rule": "6622"}, first="A")
does("furious charge", "charge", d={"I": 4}, wound=3, order="AD")
does("hellglaive", "charge", wound=3)
spares("furious charge, hellglaive", "fight", wound=4)
does("berserk charge, surprise assault", "charge", to_hit_dice=3)
does("rage of khorne", "charge", dice={"how_many": "5"}, to_hit_dice=4)
does("defensive grenades", "charge", on=D, to_hit_dice=1)
does("blight grenades", "charge", dice={"back": "4"}, hit_back=5)
does("frag assault launchers", "charge", on="friend of a", reach=12, a={"marks": ["disembarked"]}, cover=True, order="AD")
HEAVY = {"armour": (14, 14, 14)}
for rule, harmless, glancing in (("haywire grenades", 1, 2), ("emp grenades", 3, 4)):
    does(rule, "fight", d=HEAVY, dice={"armour": str(glancing), "damage": "4"}, damage="immobilised")
    does(rule, "fight", d=HEAVY, dice={"armour": "6", "damage": "4"}, damage="wrecked")
    spares(rule, "fight", d=HEAVY, dice={"armour": str(harmless)}, breaches=0)
does("tankbusta bombz", "fight", d=HEAVY, dice={"armour": "4"}, breaches=1, armour_dice=1)
spares("tankbusta bombz", "fight", d=HEAVY, dice={"armour": "3"}, breaches=0)
does("super stikkbombz", "fight", d=HEAVY, dice={"armour": "22"}, breaches=1)
spares("super stikkbombz", "fight", d=HEAVY, dice={"armour": "12"}, breaches=0)
does("disruption field, agoniser", "fight", on=W, d=HEAVY, dice={"armour": "6"}, breaches=1)
does("chainfist", "fight", on=W, d=HEAVY, breaches=1, armour_dice=2)
does("warscythe", "fight", on=W, d={"armour": (11, 11, 11)}, breaches=1, armour_dice=2)
does("warscythe", "fight", on=W, d={"invulnerable": 2}, save=None)
does("thunder hammer", "fight", on=W, d={"T": 4}, their_tags={"cannot fight"})
spares("thunder hammer", "fight", on=W, d={"T": 4}, dice={"to_wound": "1"}, their_tags=set())
does("lightning claws", "fight", on=W, dice={"to_wound": "16"}, lost=1)
does("force weapon", "fight", on=W, d={"invulnerable": 2}, dice={"rule": "34", "save": "16"}, lost=3)
spares("force weapon", "fight", on=W, dice={"rule": "44"}, lost=1)
does("daemon weapon", "fight", on=W, dice={"rule": "44", "strength": "3"}, hurt=1)
spares("daemon weapon", "fight", on=W, dice={"rule": "34"}, hurt=0)
spares("daemon weapon", "fight", on=W, dice={"to_hit": "1"}, rule_dice=0)
does("witchblade", "fight", on=W, wound=2)
does("witchblade", "fight", on=W, d=TANK, dice={"armour": "3"}, breaches=1)
does("agoniser, anointed weapon", "fight", on=W, d=DAEMON | {"T": 6}, wound=4)
spares("anointed weapon", "fight", on=W, d={"T": 6}, wound=6)
does("implant attack", "fight", lost=2)
does("power lance", "charge", d={"I": 4}, order="AD")
does("power lance, strikes last", "fight", order="DA")
does("banshee mask, strikes first", "charge", d={"I": 9}, order="AD")
spares("banshee mask", "fight", d={"I": 9}, order="DA")
does("grabba stik, lash of torment", "fight", a={"count": 2, "A": 3}, to_hit_dice=6)
does("mandiblasters, digital weapons", "fight", d={"I": 4, "WS": 9}, order="ADA", needs=[4, 5], wound=3)
does("bio-plasma", "fight", d={"I": 5, "WS": 9}, order="ADA", needs=[4, 5], wound=3)
does("bionik arm", "fight", d={"I": 5}, dice={"to_hit": "1"}, wound=3, lost=1)
does("servo-arm", "fight", d={"Sv": 2, "T": 5}, order="ADA", dice={"to_hit": "14"}, wound=2, save=None)
does("warp scream", "fight", on=D, order="DA")
does("sacred incense", "fight", on=D, a=DAEMON, order="DA")
spares("sacred incense", "fight", on=D, order="AD")
does("lash whip", "fight", on=D, a={"A": 3}, to_hit_dice=2)
spares("lash whip", "fight", on=D, to_hit_dice=1)
does("wych weapons", "fight", on=D, a={"WS": 4, "rules": ["two hand weapons"]}, hit=4, to_hit_dice=1)
does("grimoire of true names", "fight", on=D, a=DAEMON | {"WS": 5}, hit=4)
spares("grimoire of true names", "fight", on=D, a={"WS": 5}, hit=3)
does("holy hatred, wolf tooth necklace, goblet of spite", "fight", d={"WS": 9}, hit=3)
spares("holy hatred", "fight", d={"rules": ["character"]}, hit=4)
does("fanatical", "charge", dice={"to_hit": "116"}, lost=2)
spares("fanatical", "fight", dice={"to_hit": "16"}, lost=0)
does("sanguinius' chosen", "charge", on="friend of a", reach=6, dice={"to_hit": "116"}, lost=2)
does("spiky bits", "charge", dice={"to_hit": "116"}, lost=1)
does("terrifying visage", "fight", on=D, dice={"rule": "44"}, d={"Ld": 10}, hit=6)
spares("terrifying visage", "fight", on=D, dice={"rule": "34"}, d={"Ld": 2}, hit=4)
does("war shout", "charge", dice={"rule": "44"}, hit=3)
does("gruesome talismans", "fight, their morale", their_morale=5)
does("trophy rack", "fight, morale", morale=8)
spares("trophy rack", "fight, morale", dice={"to_hit": "1"}, morale=7)
does("battle standard, chapter banner, standard of retribution, regimental standard", "fight", on="friend of a", reach=6, result="2 wounds to 0")
does("holy relic, chapter banner", "fight", dice={"rule": "11"}, to_hit_dice=2)
does("standard of retribution", "fight", dice={"to_hit": "16"}, lost=1)
does("banner of rage", "fight", to_hit_dice=2)
does("battle frenzy", "fight", dice={"how_many": "4"}, to_hit_dice=4)

does("shard of the monolith", "fight", d={"I": 4}, wound=3, order="AD", tags={"must charge"})
does("grail", "stand", on="friend of a", reach=6, advance=11)
does("neuro-gauntlet", "fight", on=W, d={"T": 6, "Sv": 2}, wound=4, save=None)
does("bio-meltdown", "fight", on=D, d={"W": 1}, a={"I": 4}, dice={"back": "2"}, hurt=1)
does("standard of devastation, white scars chapter banner", "fight", on="friend of a", reach=6, result="2 wounds to 0")
does("standard of fortitude", "use, shoot", a=MOVED, weapon={"kind": "heavy"}, hit=4)
does("white scars chapter banner", "stand", on="friend of a", reach=6, tags={"fleet"})
does("pinning weapon", "shoot", on=W, d={"count": 5, "W": 1}, pinning_dice=2)
does("spiritseer", "start turn", on="friend of a", reach=6, a={"rules": ["wraithsight"]}, tags=set())

# Leadership
does("mob rule", "morale", a={"count": 5}, dice={"rule": "23"}, flees=False)
does("mob rule", "pinning", a={"count": 5}, dice={"rule": "23"}, pinned=False)
spares("mob rule", "morale", a={"count": 5}, dice={"rule": "33"}, flees=True)
does("synapse", "pinning, morale", on="friend of a", reach=12, flees=False, pinned=False)
does("stubborn", "pinning, morale", flees=False, pinned=True)
does("iron will, inspiring presence", "pinning, morale", flees=False, pinned=False)
does("fearless aura", "pinning, morale", on="friend of a", reach=6, flees=False, pinned=False)
does("demagogue", "pinning, morale", on="friend of a", reach=6, flees=False, pinned=True)
does("instinctive behaviour", "start turn", dice={"rule": "44"}, reminded={"move"})
spares("instinctive behaviour", "start turn", dice={"rule": "34"}, reminded=set())
spares("instinctive behaviour", "start turn", others=[("friend of a", ["synapse"])], reach=12, rule_dice=0)
does("brood telepathy", "start turn", a={"rules": ["instinctive behaviour"]}, rule_dice=0)
does("instability", "morale", a={"invulnerable": 2}, dice={"morale": "45", "save": "6"}, flees=False, hurt=2)
does("summary execution", "morale", a={"count": 3, "W": 1}, morale=8, flees=False, hurt=1)
does("leadership", "morale", on="friend of a", reach=12, morale=9)
does("inspiring", "fight", on="friend of a", reach=12, result="2 wounds to 0")
does("inspiring presence", "morale", on="friend of a", dice={"morale": "6611"}, flees=False)
does("company standard, regimental standard", "morale", on="friend of a", reach=12, dice={"morale": "6611"}, flees=False)
does("resolute, embolden", "morale", dice={"morale": "6611"}, flees=False)
does("embolden", "pinning", dice={"pinning": "6611"}, pinned=False)
does("angelic visage", "morale", on="friend of a", reach=6, morale=8)
FEW = {"count": 3, "wounds": [3, 0, 0]}
does("bonding knife, iron discipline", "stand", a=FEW, may_regroup=True)
does("gun drone squadron", "morale", a={"count": 2}, morale=4)
spares("gun drone squadron", "morale", a={"count": 3}, morale=7)
does("daemonic visage", "morale", on="foe of a", reach=0, morale=6)
does("terrifying opponent", "engaged, morale", on=D, dice={"morale": "1"}, flees=True)
does("aura of acquiescence", "engaged, morale", on=D, flees=False)
does("soulless", "morale", on="foe of a", reach=12, a={"Ld": 10}, morale=7)
does("psychic scream, warp amp", "morale", on="foe of a", reach=12, morale=6)
does("warp amp", "morale", on=D, gap=6, morale=5)
does("warp amp", "engaged, morale", on=D, morale=4)
does("holy shroud", "morale", on="friend of a", reach=6, a=FEW, outnumbered=-2, morale=7)
does("chem-inhalers", "morale", a=FEW, outnumbered=-2, morale=7)
does("die-hards", "morale", a=FEW, outnumbered=-2, morale=6)
does("iron discipline", "morale", on="friend of a", reach=12, a=FEW, outnumbered=-2, morale=5)
does("phase out", "start movement", a={"count": 4, "wounds": [3, 0, 0, 0]}, on_table=False)
spares("phase out", "start movement", a=FEW, on_table=True)


# Vehicles. A Strength 8 hit and a 4 glance armour 12, and the die for damage is given.
def glanced(check, rules, die, damage, rule="1"):
    check(rules, "shoot", on=D, d=TANK, weapon=S8, dice={"damage": die, "rule": rule}, damage=damage)


glanced(does, "extra armour", "3", "shaken")
glanced(spares, "extra armour, daemonic possession", "4", "immobilised")
glanced(does, "daemonic possession", "3", "")
glanced(does, "daemonic possession, spirit stone", "1", "", rule="4")
glanced(does, "spirit stone", "3", "shaken", rule="4")
glanced(spares, "spirit stone", "3", "stunned", rule="3")
glanced(does, "track guards", "4", "stunned", rule="4")
glanced(does, "armour plates", "6", "", rule="6")
glanced(spares, "armour plates", "6", "wrecked", rule="5")
glanced(does, "holo-field, hard to kill", "61", "shaken")
does("living metal", "shoot", on=D, d=HEAVY, weapon={"S": 8, "rules": ["lance"]}, breaches=0)
does("living metal, energy field, reinforced ceramite", "shoot", on=D, d=TANK, weapon=MELTA, armour_dice=1)
does("energy field", "shoot", on=D, d=TANK, weapon={"S": 10}, dice={"armour": "3"}, breaches=0)
does("mutated hull", "shoot", on=D, d=TANK, weapon=S8, breaches=0)
does("armoured crew compartment", "shoot", on=D, d=TANK | {"rules": ["open-topped"]}, weapon=S8, dice={"damage": "3"}, damage="stunned")
does("night shield", "shoot", on=D, d=TANK, weapon=S8, gap=19, hit=None)
spares("night shield", "shoot", on=D, d=TANK, weapon=S8, gap=18, hit=4)
does("machine spirit", "shoot", a=TANK | {"speed": 6.0}, weapon={"count": 3}, needs=[4, 5])
does("machine spirit", "shoot", a=TANK | {"damage": [Status.STUNNED]}, weapon={"count": 3}, needs=[5])
spares("machine spirit", "shoot", a=TANK, weapon={"count": 2}, needs=[4, 4])
does("tank shocker", "stand", a=TANK, tags={"tank"})
FAST_TANK, STRONG = TANK | {"speed": 6.0}, {"S": 7, "A": 3, "T": 4}
does("scythes", "fight", on=D, d=FAST_TANK, a=STRONG, dice={"to_hit": "125"}, hurt=1, to_wound_dice=1)
does("spikes 'n blades", "fight", on=D, d=FAST_TANK, a=STRONG, dice={"to_hit": "125"}, hurt=2)
does("coruscating flame", "charge", on=D, d=TANK, a={"Sv": 4}, dice={"strength": "4", "back": "3", "save": "6"}, hurt=1)
does("living vehicle", "use", a=TANK, gap=3, dice={"how_many": "2"}, hit=3, wound=3, lost=2)
does("wrecker ball", "start assault", a=TANK, d={"armour": (10, 10, 10)}, gap=0, hit=4, breaches=1)
spares("wrecker ball", "start assault", a=TANK, gap=0, hit=None)
does("reliability", "use, shoot", a=STUCK, dice={"rule": "6"}, own_damage="", hit=None)
does("grot riggers", "start turn", a=STUCK, dice={"rule": "4"}, own_damage="")
does("parasitic possession", "end turn", a=TANK | {"damage": [Status.WEAPON_LOST]}, dice={"rule": "4"}, own_damage="")
does("mekboy's tools", "end movement", on="friend of a", reach=0, a=STUCK, dice={"rule": "6"}, own_damage="")
does("blessing of the machine god", "start turn", on="friend of a", reach=0, a=STUCK, dice={"rule": "6"}, own_damage="")

# Psychic powers. The test is passed on two 1s unless its dice are given.
PASSED, FAILED = {"rule": "34"}, {"rule": "44"}
does("guide", "start turn, shoot", dice=PASSED | {"to_hit": "16"}, lost=1)
spares("guide", "start turn, shoot", dice=FAILED | {"to_hit": "16"}, lost=0)
spares("guide", "start turn, fight", dice=PASSED | {"to_hit": "16"}, lost=0)
does("fortune", "start turn, be shot", a={"Sv": 4}, dice=PASSED | {"back": "6", "save": "14"}, hurt=0)
does("quickening", "fight", dice={"rule": "345"}, to_hit_dice=4)
does("hammerhand", "fight", wound=2)
does("destroy daemon", "fight", d=DAEMON, dice={"to_hit": "16", "to_wound": "16"}, lost=1)
does("psychic lash", "fight", a={"S": 2}, d={"Sv": 2}, dice={"rule": "345"}, to_hit_dice=3, wound=4, save=None)
does("weaken resolve", "use, their morale", morale_dice=3)
does("reckoning of tzeentch", "use, shoot", dice={"to_hit": "16"}, lost=1)
does("touch of slaanesh", "fight", hit=3)
does("aura of decay", "fight", d={"A": 3}, back_dice=2)
does("aura of decay", "fight", a={"A": 3}, dice=FAILED, to_hit_dice=2)
does("nausea", "start shooting, shoot", on=D, hit=5)
does("smite", "use", gap=12, d={"Sv": 2, "W": 5}, hit=3, wound=3, lost=4)
spares("smite", "use", dice=FAILED, lost=0)
SEER = {"rules": ["hammerhand"]}
does("psychic duel", "use, fight", d=SEER, dice={"rule": "1134", "back": "4"}, hurt=1)
does("runes of witnessing", "fight", a=SEER, dice={"rule": "634"}, wound=2)
does("runes of warding", "fight", on="foe of a", reach=6, a=SEER, dice={"rule": "144"}, wound=4)
does("talisman of tzeentch", "fight", on=D, a=SEER, dice=PASSED, wound=4)
spares("talisman of tzeentch", "start turn", on=D, a={"rules": ["instinctive behaviour"]}, dice=PASSED, reminded=set())
does("warp talisman", "fight", a=SEER, dice={"rule": "6534"}, wound=2)
does("nurgle's rot", "end shooting", gap=6, dice={"to_hit": "6"}, lost=1)
spares("nurgle's rot", "end shooting", gap=6, d=DAEMON, dice={"to_hit": "6"}, lost=0)
does("blasted standard", "use, use", gap=6, d={"T": 4, "Sv": 4}, dice={"how_many": "1"}, wound=2, lost=2)
does("plague banner", "use, use", gap=6, d={"Sv": 2}, dice={"how_many": "2", "save": "6"}, lost=2)
does("rapturous standard", "start shooting, shoot", on=D, dice={"rule": "4"}, lost=0)
does("books of pain", "movement, use", gap=3, their_tags={"cannot act"})
does("dread", "assault, use, fight", dice=FAILED, hit_back=6)
does("deceive", "use", gap=24, a={"Ld": 10}, dice=FAILED, their_tags={"cannot act"})
spares("deceive", "use", dice=PASSED, their_tags=set())
does("icon", "stand", tags={"icon"})


# Reminders, by the moment at which they show and the override that they offer
def reminds(steps, scene=(), **overrides):
    for override, rules in overrides.items():
        does(rules, steps, reminded={override}, **dict(scene))


reminds("deployment", stat="siege armour", move="hidden deployment",
        wounds="it's for your own good, auspex",
        dice="grot helper, psyker")
spares("mine sweeper", "deployment", reminded=set())
reminds("stand", wounds="gauss flux arc projectors", status="horrorfex", move="webway portal")
reminds("stand", {"others": [("friend of a", ["markerlight"])]}, wounds="seeker missile")
reminds("movement", wounds="flechette discharger", move="crystal targeting matrix, scaling nets, power matrix")
reminds("shoot", stat="markerlight, faithful")
reminds("shoot", {"on": D}, wounds="force field", stat="disruption pod", status="decoy launchers")
reminds("shoot", {"on": D, "d": {"W": 1}}, wounds="weapons platform", status="price of failure", move="beastmaster", stat="book of salvation")
reminds("fight", stat="combat drugs, implant injector, faithful", wounds="gaze of death, sustained assault")
reminds("fight", {"d": {"rules": ["character"]}}, wounds="challenge")
reminds("charge", wounds="psycho blastas")
reminds("charge", {"on": D, "a": DAEMON}, move="counter-attack, sacred hull")
reminds("morale", wounds="gretchin mob", stat="vox-caster")
reminds("start turn", {"a": {"rules": ["mob rule"]}}, dice="bosspole")
reminds("start turn", {"on": D}, dice="psychic hood")
reminds("start turn", {"on": D, "gap": 5}, status="psychic abomination")
spares("psychic abomination", "start turn", on=D, reminded=set())
reminds("start movement", move="fire frenzy")
reminds("end movement", {"a": {"speed": 6.0}}, wounds="destroyer blades, slave snares")
reminds("start shooting", {"on": D}, wounds="living shield")
spares("living shield", "engaged, start shooting", on=D, reminded=set())
reminds("start assault", wounds="artificer")
reminds("stand",
        wounds="affliction, gift of chaos, mind war, eldritch storm, pink fire of tzeentch, crucible of malediction, psyk-out grenades",
        status="miasma of pestilence, twisting path, archangel of pain, nightmare shroud",
        stat="nurgle's dance, mass mutation",
        move="allure of slaanesh")
reminds("start shooting", {"on": D},
        status="beam of slaanesh",
        dice="siren, etherium")
reminds("start assault", {"on": D},
        dice="withering gaze",
        move="etheric tempest")
reminds("start turn",
        move="sanctuary",
        stat="consecrated scrolls, thrall wizard, warp focus, augment, telepathic order")
reminds("start turn", {"on": D},
        dice="warp blade")
reminds("fight",
        wounds="holocaust, catalyst, machine curse, fuelled by pain, life drain, vexantrope, needle of desire, lightning field, disemboweller blades, brush aside blow",
        stat="she who thirsts, close order drill, mark of the wulfen, defend",
        dice="banishment",
        status="bedlam staff",
        move="acrobatic, bodyguard, misdirect")
reminds("deployment",
        dice="unguents of warding, collar of khorne, wolf tail talisman, null rod, psychic ward, emperor's tarot, nightmare doll, weaver of fates, chaos relic, grimoire pandaemonica, daemon chains, chooser of the slain, siege specialists, talisman of burning blood, enhanced warriors, solar pulse",
        move="grand illusion, macharian cross, a word in your ear, it's dark in dere, possession",
        stat="jungle fighters",
        score="reductor, blades of reason, animus vitae")
reminds("charge", {"on": D},
        stat="wolf pelt")
reminds("shoot",
        wounds="marksman, neural shredder",
        stat="animus speculum, exitus rifle",
        dice="bolter drill")
reminds("start movement",
        move="veil of darkness")
reminds("start assault", {"on": D}, wounds="standard of devastation")
reminds("shoot", wounds="target lock interface")
reminds("fight", wounds="poison blades")
reminds("shoot", {"on": D, "d": {"W": 1}}, wounds="phylactery, armour of vaul")
# fmt: on
