# Ways onto the table, and rules that matter before the battle or at night.
# docs/special-rules.md explains every word.
special rules:
  deep strike:
    about: It may arrive from reserve anywhere, with a drift, if the mission allows.
    also: [deep strikers, teleport, drop pod, drop troops, screaming jets, grey knight deep strike]
    arrive: deep strike
  infiltrators:
    about: It may deploy ahead of its army, if the mission allows.
    also: [infiltrate, infiltration, light infantry]
    arrive: infiltrate
  summoned:
    about: It arrives from reserve beside an icon, in any mission.
    also: [daemon summoning]
    arrive: {by: deep strike, always: yes, beside: icon}
  icon:
    about: Summoned units may arrive beside it.
    also: [chaos icon, personal icon, daemon icon, living icon]
    tag: icon
  teleport homer:
    about: Units that deep strike beside it do not drift.
    also: [teleport beacon]
    who: army
    arrive: {by: deep strike, beside: teleport homer, drift: no}
  swooping hawk wings:
    about: It moves as jump infantry, and may deep strike in any mission.
    set: {type: jump}
    arrive: {by: deep strike, always: yes}
  operate behind enemy lines:
    about: It may arrive from reserve by the enemy's edge, in any mission.
    also: [behind enemy lines]
    arrive: {by: enemy edge, always: yes}
  polymorphine:
    about: It arrives from reserve anywhere, without drift, in any mission.
    arrive: {by: deep strike, always: yes, drift: no}
  hidden deployment:
    about: It may begin the battle hidden.
    also: [secret deployment, camo netting, hidden set-up]
    when: deployment
    text: It may be set up hidden. Note where it is, and move it there when it shows itself.
    override: move
  auspex:
    about: It may shoot at infiltrators before the battle.
    also: [scanner, surveyor, sensor spines]
    when: deployment
    text: Its unit has one free round of shooting at infiltrators that set up within 4D6″.
    override: wounds
  mine sweeper:
    about: It clears the minefields that it enters.
    also: [mine clearance]
    when: deployment
    if: terrain called minefield
    text: A minefield that it enters is removed.
    override: wounds
  webway portal:
    about: It can open a way in for reserves.
    when: own shooting phase
    text: Instead of moving and shooting it may open its portal, by which reserves then enter.
    override: move
  searchlight:
    about: At night, it shows one enemy unit to its army, and itself to the enemy.
    tag: lights its target
  night vision:
    about: In the dark, it rolls again if it does not see its target.
    also: [acute senses, blacksun filter, infrared targeting, spy mask]
    dice: {spotting: again if failed}
  stealth suit:
    about: Enemies must spot it, as at night, before they shoot.
    also: [shrouding, evade detection]
    tag: must be spotted
  grand illusion:
    about: Before the first move, it redeploys one unit, and then one more each time that a die shows 4+.
    when: deployment
    override: move
  macharian cross:
    about: Before the roll for the first turn, an infantry squad within 6″ may be set up again up to 12″ away.
    when: deployment
    override: move
  a word in your ear:
    about: Before the first turn, it moves one enemy unit up to 6″ within that unit's deployment zone.
    when: deployment
    override: move
  emperor's tarot:
    about: Each player rolls a die, and its side has +1 to go first if they differ, or -1 if they match.
    when: deployment
    override: dice
  nightmare doll:
    about: It may have the enemy roll again for table edges, at the price of a Strength 3 hit with no save.
    when: deployment
    override: dice
  weaver of fates:
    about: Its side's strategy rating is 3.
    when: deployment
    override: dice
  chaos relic:
    about: A die settles which banner it is.
    when: deployment
    override: dice
  grimoire pandaemonica:
    about: Once a turn, it makes the enemy roll again for one summoning or possession.
    when: deployment
    override: dice
  daemon chains:
    about: Each roll to possess it may be made again.
    when: deployment
    override: dice
  chooser of the slain:
    about: Each enemy unit needs a 4+ to infiltrate.
    when: deployment
    override: dice
  siege specialists:
    about: It adds 1 against the armour of bunkers, and sets off a mine only on a 6.
    when: deployment
    override: dice
  talisman of burning blood:
    about: Its unit rolls two dice for its frenzy, and either may set it off.
    when: deployment
    override: dice
  enhanced warriors:
    about: Before the first turn, it rolls for what has been done to it.
    when: deployment
    override: dice
  jungle fighters:
    about: In woods it moves freely, sees 12″ and has a 4+ cover save.
    when: deployment
    override: stat
  it's dark in dere:
    about: Without a leader of its own, it boards a transport only within 12″ of an officer.
    when: deployment
    override: move
  possession:
    about: It enters the battle by taking the place of a friendly model.
    when: deployment
    override: move
  reductor:
    about: If it survives, its side scores a Victory Point for each of its fallen models.
    also: [fang of morkai]
    when: deployment
    override: score
  blades of reason:
    about: If it survives, each slain enemy is worth D6 Victory Points on a 6.
    when: deployment
    override: score
  animus vitae:
    about: Its unit's prisoners are worth five Victory Points each, and its first gives it +1 Weapon Skill and +1
      Strength.
    when: deployment
    override: score
  solar pulse:
    about: Once a game, it lifts the night for its own turn.
    when: deployment
    override: dice
  veil of darkness:
    about: Instead of moving, it may deep strike again with one unit within 6″.
    when: start of own movement
    override: move
