# Stats, saves and unit types, with further names for rules that are built in.
# docs/special-rules.md explains every word.
special rules:
  veteran:
    about: It has +1 Weapon Skill and +1 Ballistic Skill.
    set: {WS: +1, BS: +1}
  extra attack:
    about: It has +1 Attack.
    also: [+1 attack, terminator honours, terminator honors, daemonic mutation]
    set: {A: +1}
  extra strength:
    about: It has +1 Strength.
    also: [+1 strength, daemonic strength, toxic sacs, toxin sacs]
    set: {S: +1}
  extra toughness:
    about: It has +1 Toughness.
    also: [+1 toughness, daemonic resilience, daemonic reslilience]
    set: {T: +1}
  extra wound:
    about: It has +1 Wound.
    also: [+1 wound, daemonic essence]
    set: {W: +1}
  extra initiative:
    about: It has +1 Initiative.
    also: [+1 initiative]
    set: {I: +1}
  extra weapon skill:
    about: It has +1 Weapon Skill.
    also: [+1 weapon skill]
    set: {WS: +1}
  extra ballistic skill:
    about: It has +1 Ballistic Skill.
    also: [+1 ballistic skill, targetting array, targeting array]
    set: {BS: +1}
  extra leadership:
    about: Its unit has +1 Leadership, up to 10.
    also: [+1 leadership, iron gob]
    who: unit
    set: {Ld: [+1, at most 10]}
  better armour save:
    about: Its armour save is one better.
    also: [+1 armour save, bionik bonce, extended carapace]
    set: {armour save: +1}
  armour save 2+:
    about: It has an armour save of 2+.
    also: [2+ armour save, artificer armour, daemonic armour, runic armour, warp field]
    set: {armour save: at worst 2+}
  armour save 3+:
    about: It has an armour save of 3+.
    also: [3+ armour save, power armour]
    set: {armour save: at worst 3+}
  armour save 4+:
    about: It has an armour save of 4+.
    also: [4+ armour save, carapace armour, eavy armour]
    set: {armour save: at worst 4+}
  invulnerable save 2+:
    about: It has an invulnerable save of 2+.
    also: [2+ invulnerable save, 2+ invulnerable, invulnerable 2+]
    set: {invulnerable save: at worst 2+}
  invulnerable save 3+:
    about: It has an invulnerable save of 3+.
    also: [3+ invulnerable save, 3+ invulnerable, invulnerable 3+]
    set: {invulnerable save: at worst 3+}
  invulnerable save 4+:
    about: It has an invulnerable save of 4+.
    also: [4+ invulnerable save, 4+ invulnerable, invulnerable 4+, iron halo, rosarius, rune armour, phase shifter,
      shield generator, hard-wired shield generator, dodge, belt of russ]
    set: {invulnerable save: at worst 4+}
  invulnerable save 5+:
    about: It has an invulnerable save of 5+.
    also: [5+ invulnerable save, 5+ invulnerable, invulnerable 5+, refractor field, daemonic aura, cybork body, crux
      terminatus]
    set: {invulnerable save: at worst 5+}
  invulnerable save 6+:
    about: It has an invulnerable save of 6+.
    also: [6+ invulnerable save, 6+ invulnerable, invulnerable 6+, combat shield]
    set: {invulnerable save: at worst 6+}
  storm shield:
    about: It has an invulnerable save of 4+ in close combat.
    if: close combat
    set: {invulnerable save: at worst 4+}
  shadow field:
    about: It has an invulnerable save of 2+ until it first loses a Wound.
    if: unhurt
    set: {invulnerable save: at worst 2+}
  evade:
    about: Its armour save of 3+ counts as an invulnerable save.
    set: {invulnerable save: at worst 3+}
  jink:
    about: It has an invulnerable save of 5+ against shooting if it has moved.
    also: [jink save]
    if: [shooting, moved]
    set: {invulnerable save: at worst 5+}
  lion helm:
    about: Friendly units within 3″ have an invulnerable save of 4+ against shooting.
    who: friends within 3
    if: shooting
    set: {invulnerable save: at worst 4+}
  better cover:
    about: Its cover save is one better, and is 6+ in the open.
    also: [camouflage, cameleoline, cameleoline cloaks, cameleonline, camo cloak]
    set: {cover save: +1}
  small target:
    about: Its cover save is one better when it is in cover.
    also: [fieldcraft]
    if: in cover
    set: {cover save: +1}
  stealth:
    about: Its cover save is 5+ in the open, and two better in cover.
    effects:
      - {if: not in cover, set: {cover save: at worst 5+}}
      - {if: in cover, set: {cover save: +2}}
  hard to hit:
    about: It has a cover save of 5+ wherever it stands.
    also: [cover save 5+, 5+ cover save, exhaust cloud]
    set: {cover save: at worst 5+}
  shadow skinned:
    about: It always counts as in cover, with a cover save of 5+.
    set: {cover save: at worst 5+}
    tag: counts as in cover
  kustom force field:
    about: Friendly units within 6″ have a 5+ cover save, and their vehicles are only glanced, by shots from over 6″
      away.
    also: [kff]
    who: friends within 6
    if: [shooting, range over 6]
    set: {cover save: at worst 5+}
    tag: only glanced
  smoke grenades:
    about: Once a game, instead of shooting, its unit counts as in cover with a 5+ cover save until its next turn.
    also: [blind grenades, smoke/blind grenades, blind/smoke grenades, smoke or blind grenades]
    who: unit
    uses: 1 a game
    instead of: shooting
    set: {cover save: at worst 5+}
    tag: [counts as in cover, cannot assault]
    lasts: until next turn
  feel no pain:
    about: It ignores a wound on a 4+, unless the wound allowed no save or kills outright.
    also: [fnp]
    if: [allows a save, not kills outright]
    test: 4+
    swap: {wound: lost, to: ignored}
  narthecium:
    about: Once a turn, while it is not engaged, its unit ignores a wound that allowed a save and does not kill
      outright.
    also: [medi-pack, medipack, exsanguinator, healing potions and balms]
    who: unit
    if: [allows a save, not kills outright, not engaged]
    uses: 1 a turn
    swap: {wound: lost, to: ignored}
  runic charm:
    about: Once a game, it rolls a failed armour save again.
    uses: 1 a game
    dice: {armour save: again if failed}
  eternal warrior:
    about: A hit that would kill it outright takes only one Wound.
    also: [daemonic rune, adamantine mantle, salamanders mantle, immune to instant death]
    tag: cannot be killed outright
  medallion crimson:
    about: While it is unhurt, a hit that would kill it outright takes only one Wound.
    if: unhurt
    tag: cannot be killed outright
  vulnerable to blasts:
    about: Each wound from a blast, ordnance or template weapon takes two Wounds.
    also: [vulnerable to templates, vulnerable to blasts and templates]
    who: attacker
    if: attacker has blast or ordnance or barrage or template
    set: {wounds for each hit: x2}
  frail frame:
    about: Its Toughness counts as 3 when a hit might kill it outright.
    also: [outright toughness 3]
    set: {outright T: 3}
  force field:
    about: Each shot that hits it loses D6 Strength.
    when: shot at
    text: Roll a die for each hit on it, and take that much from the hit's Strength.
    override: wounds
  we'll be back:
    about: At the start of its turn, a casualty within 6″ of its own kind rises on a 4+, unless it was killed outright
      or by a blow that ignores armour.
    also: [wbb, self-repair]
    when: start of own turn
    if: [near own kind within 6 or else near necron repair within 12, not kills outright or else near resurrection orb
      within 6, not ignores armour or else shooting or else near resurrection orb within 6, attacker lacks drain life]
    test: 4+
    restore: casualty
  resurrection orb:
    about: Casualties within 6″ may roll for we'll be back, however they fell.
    also: [res orb]
    tag: resurrection orb
  necron repair:
    about: Casualties within 12″ may roll for we'll be back, though none of their own kind is near.
    tag: necron repair
  drain life:
    about: The models that it kills cannot rise again.
    tag: drain life
  bionics:
    about: At the start of the next turn, it rises from the dead on a 6.
    when: start of either turn
    if: attacker lacks drain life
    test: 6+
    restore: casualty
  only in death does duty end:
    about: When it falls, it rises again at the end of the phase if it passes a Leadership test.
    effects:
      - {when: end of either shooting, test: Ld, restore: casualty}
      - {when: end of either assault, test: Ld, restore: casualty}
  regenerate:
    about: It heals one Wound at the end of each of its turns.
    also: [regeneration]
    when: end of own turn
    restore: wound
  dok's tools:
    about: After the enemy's shooting, a 6 heals a Wound in its unit.
    when: end of enemy shooting
    who: unit
    test: 6+
    restore: wound
  necrodermis:
    about: It has a 4+ invulnerable save, and its death deals a Strength 6 hit that ignores armour to each enemy model
      within D6″.
    effects:
      - {set: {invulnerable save: at worst 4+}}
      - {when: on death, who: enemies within D6, hit: {S: 6, each model: yes, tag: ignores armour}}
  jump pack:
    about: It moves as jump infantry.
    also: [jump infantry, jump troops, wings, daemonic flight, rokkit pack]
    set: {type: jump}
  bike:
    about: It moves as a bike.
    also: [biker, warbike]
    set: {type: bike}
  armoured bike:
    about: It moves as a bike, and has +1 Toughness except against outright kills.
    also: [space marine bike, chaos marine bike]
    set: {type: bike, T: +1, outright T: -1}
  jetbike:
    about: It moves as a jetbike.
    set: {type: jetbike}
  destroyer body:
    about: It moves as a jetbike, and has +1 Toughness.
    set: {type: jetbike, T: +1}
  cavalry:
    about: It moves as cavalry.
    also: [beast, daemonic speed, steed]
    set: {type: cavalry}
  daemonic steed:
    about: It moves as cavalry, and has +1 Toughness.
    set: {type: cavalry, T: +1}
  monstrous creature:
    about: Its blows ignore armour, and roll two dice against vehicles.
    also: [monster, monstorous creature, tyranid monstrous creature]
    set: {type: monster}
  daemonic stature:
    about: It is a monstrous creature, with +1 Strength and +1 Toughness.
    set: {type: monster, S: +1, T: +1}
  terminator armour:
    about: It has a 2+ armour save and a 5+ invulnerable save, fires on the move as though still, and never makes a
      sweeping advance.
    also: [tactical dreadnought armour, chaos terminator armour]
    set: {armour save: at worst 2+, invulnerable save: at worst 5+}
    tag: [heavy armour, counts as still, assaults after firing]
  relentless:
    about: It fires as though it had not moved, and may assault afterwards.
    also: [move and fire, stable platform, recoil absorption]
    tag: [counts as still, assaults after firing]
  above all others:
    about: It is not sheltered as a character is, and cannot join a unit.
    tag: not character
  shoot the big ones:
    about: Its models never block the enemy's sight of other units.
    also: [does not screen]
    tag: does not screen
  fleet of claw:
    about: It is fleet, so it may run instead of shooting.
    also: [fleet of hoof, fleet of wing]
    like: fleet
  assault grenades:
    about: It has frag grenades, so it strikes together with troops in cover when it charges.
    also: [frag stikkbombz, stikkbombz, stikkbomb chucka, flesh hooks]
    like: frag grenades
  krak stikkbombz:
    about: It has krak grenades, for use against vehicles.
    like: krak grenades
  additional close combat weapon:
    about: It has two hand weapons, which give +1 Attack.
    also: [extra close combat weapon, scything talons]
    like: two hand weapons
  power sword:
    about: It is a power weapon, so its blows allow no armour save.
    also: [power axe, power maul, crozius arcanum, rune weapon, burning blade]
    like: power weapon
  power claw:
    about: It is a power fist, so it doubles Strength, ignores armour and strikes last.
    also: [power klaw, scorpion's claw]
    like: power fist
  dreadnought close combat weapon:
    about: It is a walker's fist, so it doubles Strength and ignores armour at normal Initiative.
    also: [dccw]
    like: walker fist
