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
  redeployment:
    about: It lets a unit be moved after deployment.
    also: [grand illusion, macharian cross, a word in your ear, divination]
    when: deployment
    text: It may have a unit moved now, within that unit's deployment zone.
    override: move
  omen:
    about: It sways a roll that is made before the battle.
    also: [emperor's tarot, nightmare doll, weaver of fates, chaos relic, grimoire pandaemonica, daemon chains]
    when: deployment
    text: Settle what it does to the rolls for edges, the first turn, summoning or its own gift.
    override: dice
  mine sweeper:
    about: It clears the minefields that it enters.
    also: [mine clearance]
    when: deployment
    text: A minefield that it enters is removed.
    override: wounds
  webway portal:
    about: It can open a way in for reserves.
    when: own shooting phase
    text: Instead of moving and shooting it may open its portal, by which reserves then enter.
    override: move
  spoils of war:
    about: It earns Victory Points for the fallen.
    also: [reductor, blades of reason, fang of morkai, animus vitae, capturing prisoners]
    when: deployment
    text: Keep count of the models that it recovers or captures, and add their points when the battle ends.
    override: score
  searchlight:
    about: At night, it shows one enemy unit to its army, and itself to the enemy.
    when: deployment
    text: At night, a unit that it sees may be shot at by its whole army, and it may then be shot at by any enemy.
    override: dice
  night vision:
    about: At night, it sees farther.
    also: [acute senses, blacksun filter, infrared targeting, spy mask]
    when: deployment
    text: At night, it has its own better roll for how far it sees.
    override: dice
  stealth suit:
    about: Enemies must spot it, as at night, before they shoot.
    also: [shrouding, evade detection]
    when: shot at
    text: The firers must first roll to see it, as at night. If they cannot, undo the shot.
    override: dice
