"""What each built-in rule does, in a sentence. docs/attacks.md and docs/rules.md have the figures."""

from game.armies.profiles import Rule

BUILT_IN_DESCRIPTIONS = {
    Rule.CHARACTER: "It can join a squad, and is hard to pick out as a target.",
    Rule.FEARLESS: "It never falls back and is never pinned.",
    Rule.KNOW_NO_FEAR: "It regroups without a test, at any strength, if no enemy is near.",
    Rule.FLEET: "It may run instead of shooting.",
    Rule.HEAVY_ARMOUR: "After winning a combat it can only consolidate.",
    Rule.FAST: "The vehicle moves further, and fires more on the move.",
    Rule.SKIMMER: "The vehicle flies over terrain, and is only glanced after a fast move.",
    Rule.TANK: "The vehicle can drive through infantry, in a tank shock.",
    Rule.OPEN_TOPPED: "The vehicle is easier to damage, and all its passengers can fire.",
    Rule.SMOKE: "Once a game, the vehicle may hide in smoke instead of shooting.",
    Rule.FRAG_GRENADES: "When it charges a unit in cover, it strikes first too.",
    Rule.KRAK_GRENADES: "It can attack a vehicle with a grenade in close combat.",
    Rule.MELTA_BOMBS: "It can attack a vehicle with a powerful bomb in close combat.",
    Rule.TWO_HAND_WEAPONS: "It has one more Attack in close combat.",
    Rule.POWER_WEAPON: "Its blows allow no armour save.",
    Rule.POWER_FIST: "It strikes last, at double Strength, and allows no armour save.",
    Rule.WALKER_FIST: "It strikes at double Strength, and allows no armour save.",
    Rule.BLAST: "A hit strikes the models under a small marker.",
    Rule.ORDNANCE: "It fires a large marker, which may drift.",
    Rule.TEMPLATE: "It hits the models under a flame, with no cover save.",
    Rule.BARRAGE: "It lobs its shots, so it needs no line of sight.",
    Rule.TWIN_LINKED: "Its misses are rolled again.",
    Rule.GETS_HOT: "A 1 to hit can wound the firer.",
    Rule.MELTA: "Within half range, it rolls another die against armour.",
    Rule.SNIPER: "It hits and wounds on fixed rolls, whatever the stats.",
    Rule.PINNING: "A unit that it causes casualties to must test, or be pinned.",
}
