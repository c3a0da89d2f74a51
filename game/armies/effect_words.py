"""The words that a special rule may use: its figures, rolls, tags, moments and conditions."""

MODEL_STATS = ("WS", "BS", "S", "T", "W", "I", "A", "Ld")
SAVES = ("armour save", "cover save", "invulnerable save")
LEADERSHIP_ROLLS = ("morale", "pinning", "regroup", "tank shock", "rule test", "psychic test", "size test")
DISTANCE_ROLLS = ("fall back", "advance", "run")
ROLLS_NEEDED = ("to hit", "to wound", "save", *SAVES, "terrain", "reserves")
"""A die must show at least so much, so a lower figure is the better."""
ROLLS = (*ROLLS_NEEDED, "penetration", "damage", *LEADERSHIP_ROLLS, *DISTANCE_ROLLS, "first turn", "spotting")

FIGURES = (
    *MODEL_STATS,
    *ROLLS,
    *("further gun BS", "penetration multiplier", "bail out"),
    *("outright T", "armour", "type"),
    *("weapon S", "AP", "range", "shots", "guns fired", "fire points", "penetration dice"),
    *("move", "speed", "assault", "consolidate", "room", "enemy gap"),
    *("charge bonus", "combat result", "outnumbering weight", "wounds for each hit", "hits taken"),
)
MAY_BE_ROLLED = ("S", "weapon S", "A", "shots")
"""These are rolled afresh in each attack. Dice for any other figure are rolled once, at a `when`."""
LOWER_IS_BETTER = frozenset({*ROLLS_NEEDED, "AP"})

DAMAGE_RESULTS = ("shaken", "stunned", "immobilised", "weapon lost", "destroyed", "explodes")
FACE_OUTCOMES = {
    "to hit": ("wounds", "no save", "kills outright"),
    "to wound": ("wounds", "no save", "kills outright"),
    "penetration": ("glances", "penetrates", "extra die"),
}
"""What a natural face of each roll can be turned into."""
MISHAPS = {"1": ("backfires",), "miss": ("backfires",), "all ones": ("jams",)}
"""What a bad roll to hit can be turned into."""
RESTORABLE = ("casualty", "wound", "damage", "shaken", "stunned", "immobilised", "weapon lost")
ARRIVALS = ("deep strike", "infiltrate", "any edge", "side edge", "enemy edge")
OVERRIDES = ("wounds", "move", "status", "stat", "dice", "score")

TAGS = {
    "ignores armour": "Its hits allow no armour save",
    "must be spotted": "The enemy must roll to see it, as at night",
    "lights its target": "At night it may light a target for its whole army, and is then lit itself",
    "cannot be attacked": "The enemy may neither shoot at it nor assault it",
    "ignores cover": "Its hits allow no cover save",
    "large marker": "The gun's blast is as large as an ordnance marker",
    "ignores invulnerable": "Its hits allow no invulnerable save",
    "kills outright": "Each of its unsaved wounds kills, whatever the victim's Wounds",
    "never kills outright": "Its hits never kill outright, whatever their Strength",
    "cannot be killed outright": "It loses only one Wound to a hit that would kill outright",
    "only glanced": "Hits on it never penetrate",
    "strikes first": "It strikes before every Initiative",
    "strikes last": "It strikes after every Initiative",
    "counts as in cover": "It meets a charge as though it were in cover",
    "strikes through cover": "When it charges into cover, both sides strike in Initiative order",
    "fires as fast": "It fires as many guns on the move as a fast vehicle does",
    "ignores half strength": "Its Morale tests have no penalty for being under half strength",
    "ignores outnumbering": "Its Morale tests have no penalty for being outnumbered",
    "fights from support": "It fights in full when it is near the enemy but not in contact",
    "counts as still": "It shoots as though it had not moved",
    "assaults after firing": "It may assault whatever it fired",
    "does not screen": "It does not block the enemy's sight of other units",
    "cannot shoot": "It may not shoot",
    "cannot fight": "It strikes no blows",
    "cannot act": "It may not move, shoot or assault",
    "regroups under half": "It may regroup at any strength",
    "cannot move": "It makes no move of its own in the Movement phase",
    "cannot assault": "It may not assault",
    "must advance": "It must move at the nearest enemy as fast as it can",
    "must charge": "It must assault if it can",
    "must pursue": "It must make a sweeping advance if it can",
    "only consolidates": "It never makes a sweeping advance",
    "always slowed": "On foot, it moves and assaults as though in difficult terrain",
    "flies": "It moves over terrain and models, and meets terrain only where it lands",
    "ignores terrain": "It takes no test for terrain, and may be moved through impassable terrain",
    "tested to assault": "An enemy must pass a Morale test to assault it",
    "splits fire": "It may fire chosen weapons at one target, and then the rest at another",
    "holds nothing": "It never counts as holding ground or an objective",
}
"""These are the tags that the referee knows, beside the built-in rules.

Any other word is a label for `if`.
"""

PARTS_OF_A_TURN = ("turn", "movement", "shooting", "assault")
EVENTS = (
    *("deployment", "charging", "charged", "fighting", "after combat"),
    *("shooting", "shot at", "after shooting", "wounding", "testing morale", "failing morale", "on death"),
)
"""These are the moments that are not the start, course or end of a turn or a phase."""

PLAIN_CONDITIONS = (
    *("shooting", "close combat", "first round", "charging", "engaged", "falling back", "own turn"),
    *("moved", "disembarked", "half range", "in cover", "unhurt", "shaken", "grenade", "supporting"),
    *("allows a save", "ignores armour", "kills outright"),
)
COUNTED_CONDITIONS = ("moved", "range", "models", "turn", "S", "AP")
"""Each of these is compared with a number, as in `range at most 12`."""
