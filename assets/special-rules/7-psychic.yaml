# Psychic powers and other strange gifts. A power is a psychic test and an effect.
# docs/special-rules.md explains every word.
special rules:
  psyker:
    about: It is a psyker, which some other rules ask about.
    also: [psychic powers, minor psychic power, sanctioned psyker]
    when: deployment
    text: Choose or roll for its powers, if its list does not name them.
    override: dice
  psychic shot:
    about: The gun fires only if its bearer passes a psychic test.
    when: shooting
    uses: 1 a turn
    test: psychic
    else: {tag: cannot shoot}
  guide:
    about: On a psychic test, a friendly unit within 6″ rolls its missed shots again until the next turn.
    when: start of own turn
    who: a friend within 6
    test: psychic
    only: shooting
    dice: {to hit: again if failed}
    lasts: until next turn
  fortune:
    about: On a psychic test, a friendly unit within 6″ rolls its failed armour and cover saves again until the next
      turn.
    when: start of own turn
    who: a friend within 6
    test: psychic
    dice: {armour save: again if failed, cover save: again if failed}
    lasts: until next turn
  conceal:
    about: Its unit has a cover save of 5+.
    who: unit
    set: {cover save: at worst 5+}
  enhance:
    about: Its unit has +1 Weapon Skill and +1 Initiative.
    who: unit
    set: {WS: +1, I: +1}
  storm caller:
    about: On a psychic test, instead of shooting, a friendly unit within 12″ counts as in cover with a 5+ save until
      the next turn.
    instead of: shooting
    who: a friend within 12
    test: psychic
    set: {cover save: at worst 5+}
    tag: counts as in cover
    lasts: until next turn
  quickening:
    about: On a psychic test, it gains D3 Attacks for a round of combat.
    when: fighting
    test: psychic
    set: {A: +D3}
  hammerhand:
    about: On a psychic test, it doubles its Strength for a round of combat.
    when: fighting
    test: psychic
    set: {S: [x2, at most 10]}
  destroy daemon:
    about: On a psychic test, it rolls failed hits and wounds against daemons again for a round of combat.
    when: fighting
    if: target has daemon or instability
    test: psychic
    dice: {to hit: again if failed, to wound: again if failed}
  psychic lash:
    about: On a psychic test, it fights with D3 Attacks at Strength 3 that ignore armour.
    when: fighting
    test: psychic
    set: {A: D3, S: 3, charge bonus: 0}
    tag: ignores armour
  weaken resolve:
    about: On a psychic test, an enemy unit within 12″ takes its Morale tests on three dice for the turn.
    when: own turn
    who: an enemy within 12
    test: psychic
    dice: {morale: add 1}
  reckoning of tzeentch:
    about: On a psychic test, its unit rolls missed shots again for the phase.
    when: own shooting phase
    who: unit
    test: psychic
    dice: {to hit: again if failed}
  touch of slaanesh:
    about: On a psychic test, enemies in contact have -1 Weapon Skill for a round of its own assault.
    when: fighting
    if: own turn
    who: enemies in contact
    test: psychic
    set: {WS: [-1, at least 1]}
  aura of decay:
    about: On a psychic test, enemies in contact have -1 Attack for a round, and a failure does that to friends within
      2″.
    when: fighting
    who: enemies in contact
    test: psychic
    set: {A: [-1, at least 1]}
    else: {who: friends within 2, set: {A: [-1, at least 1]}}
  nausea:
    about: On a psychic test, an enemy unit within 12″ has -1 Ballistic Skill for its Shooting phase.
    when: start of enemy shooting
    who: an enemy within 12
    test: psychic
    set: {BS: [-1, at least 1]}
  psychic duel:
    about: On a psychic test, an enemy anywhere takes its own psychic tests at -1 until the next turn.
    when: own shooting phase
    who: an enemy within 240
    test: psychic
    set: {psychic test: -1}
    lasts: until next turn
  smite:
    about: On a psychic test, instead of shooting, it fires four shots of Strength 4 and AP 2 at an enemy within 12″,
      which hit on a 3+.
    instead of: shooting
    who: an enemy within 12
    test: psychic
    hit: {hits: 4, S: 4, AP: 2, needs: 3+}
  psychic scream:
    about: Enemy units within 12″ have -1 Leadership.
    who: enemies within 12
    set: {Ld: -1}
  runes of witnessing:
    about: It takes psychic tests on the lowest two of three dice.
    dice: {psychic test: add 1 keep lowest}
  runes of warding:
    about: Enemies within 6″ take psychic tests on the highest two of three dice.
    who: enemies within 6
    dice: {psychic test: add 1 keep highest}
  talisman of tzeentch:
    about: Enemies take psychic tests at -1.
    who: enemies within 240
    set: {psychic test: -1}
  warp talisman:
    about: Once a game, it rolls a failed psychic test again.
    uses: 1 a game
    dice: {psychic test: again if failed}
  nurgle's rot:
    about: After its side's shooting, each enemy model within 6″ takes a wound on a 6, unless it is a daemon or carries
      the rot.
    also: [plague carrier]
    when: end of own shooting
    who: enemies within 6
    only: lacks daemon or instability or nurgle's rot or vehicle or walker
    hit: {wounds: 1, needs: 6+, each model: yes}
  blasted standard:
    about: Once a game, it deals 2D6 hits of Strength 6 and AP 4 to an enemy unit within 6″.
    when: own shooting phase
    uses: 1 a game
    who: an enemy within 6
    hit: {hits: 2D6, S: 6, AP: 4}
  plague banner:
    about: Once a game, it deals D6 wounds that ignore armour to an enemy unit within 6″.
    when: own shooting phase
    uses: 1 a game
    who: an enemy within 6
    hit: {wounds: D6, tag: ignores armour}
  rapturous standard:
    about: Once a game, friendly units within 6″ feel no pain for the turn.
    when: start of enemy shooting
    uses: 1 a game
    who: friends within 6
    tag: rapt
    lasts: turn
    effects:
      - {who: army, if: [has rapt, allows a save, not kills outright], test: 4+, swap: {wound: lost, to: ignored}}
  books of pain:
    about: Once a game, enemy units within 3″ can do nothing until its next turn.
    when: own movement phase
    uses: 1 a game
    who: enemies within 3
    only: not engaged
    tag: cannot act
    lasts: until next turn
  dread:
    about: Instead of assaulting, it makes an enemy within 24″ pass a Leadership test or hit only on a 6 for the phase.
    instead of: assaulting
    who: an enemy within 24
    only: lacks fearless or vehicle or walker
    test: their Ld
    else: {who: target, set: {to hit: at best 6+}}
  deceive:
    about: In its Shooting phase, it makes an enemy within 24″ pass a Leadership test or do nothing until its next turn.
    when: own shooting phase
    who: an enemy within 24
    only: [not engaged, lacks vehicle or walker]
    test: their Ld
    else: {who: target, tag: cannot act, lasts: until next turn}
  psychic hood:
    about: It may cancel an enemy's psychic power.
    also: [runic staff]
    when: start of enemy turn
    text: When an enemy passes a psychic test, each side adds a die to its psyker's Leadership. A higher total for the
      hood cancels the power.
    override: dice
  it's for your own good:
    about: It executes a psyker of its unit who suffers the perils of the warp.
    when: deployment
    text: If a psyker in its unit suffers the perils of the warp, remove that psyker instead.
    override: wounds
  artificer:
    about: It may build a swarm.
    also: [artificier]
    when: start of own assault
    if: not engaged
    text: It may place a new swarm in contact with itself, and loses a Wound if a die then shows 1.
    override: wounds
  affliction:
    about: On a psychic test, one enemy model is wounded by a die that beats its Toughness or shows 6.
    when: own shooting phase
    override: wounds
  gift of chaos:
    about: On a psychic test, a model within 2″ is lost to a die that beats its Toughness or shows 6.
    when: own shooting phase
    override: wounds
  mind war:
    about: Instead of shooting, it duels a model within 18″, each adding a die to Leadership, and deals a wound for each
      point that it wins by.
    when: own shooting phase
    override: wounds
  eldritch storm:
    about: Instead of shooting, it lays an ordnance marker within 18″ for Strength 3 hits and a pinning test.
    when: own shooting phase
    override: wounds
  pink fire of tzeentch:
    about: On a psychic test, it hurls daemonic fire in place of its gun.
    when: own shooting phase
    override: wounds
  miasma of pestilence:
    about: On a psychic test, a blast marker drifts from a point within 24″, and units under it take a Morale test.
    when: own shooting phase
    override: status
  twisting path:
    about: On a psychic test, a unit in sight within 12″ passes a Leadership test or is pinned.
    when: own shooting phase
    override: status
  archangel of pain:
    about: Instead of shooting, it makes the units under a template test for pinning at -2.
    when: own shooting phase
    override: status
  nightmare shroud:
    about: Instead of shooting, it makes each enemy unit within 12″ take a Morale test.
    when: own shooting phase
    override: status
  nurgle's dance:
    about: On a psychic test, a unit within 12″ passes a Leadership test or loses its cover for the turn.
    when: own shooting phase
    override: stat
  mass mutation:
    about: On a psychic test, its unit rolls for a gift that lasts a turn.
    when: own shooting phase
    override: stat
  allure of slaanesh:
    about: Instead of shooting, it makes a unit within 12″ pass a Leadership test or come D6″ nearer.
    when: own shooting phase
    override: move
  crucible of malediction:
    about: Once a game, instead of moving and shooting, it puts the nearest enemy psyker to a deadly Leadership test.
    when: own shooting phase
    override: wounds
  psyk-out grenades:
    about: It may throw one 6″ at a psyker, who takes a Leadership test if it hits.
    when: own shooting phase
    override: wounds
  beam of slaanesh:
    about: On a psychic test, a unit within 18″ passes a Leadership test or fires as though it had moved.
    when: start of enemy shooting
    override: status
  siren:
    about: On a psychic test, a lone psyker may not be shot at or assaulted this turn.
    when: start of enemy shooting
    override: dice
  etherium:
    about: A unit must pass a Leadership test to shoot at it, charge it or use a power on it.
    when: start of enemy shooting
    override: dice
  withering gaze:
    about: On a psychic test, a unit must pass a Leadership test to assault it this turn.
    also: [word of the emperor]
    when: start of enemy assault
    override: dice
  etheric tempest:
    about: It may blow each enemy unit within 6″ that has models under Strength 4 back by 2D6″.
    when: start of enemy assault
    override: move
  sanctuary:
    about: On a psychic test, daemons are kept 3″ away from it.
    when: start of own turn
    override: move
  consecrated scrolls:
    about: Once a game, it may use a second power in a turn.
    when: start of own turn
    override: stat
  thrall wizard:
    about: One thrall a turn may be given up, so that its master uses a further power.
    when: start of own turn
    override: stat
  warp focus:
    about: Its powers reach D6″ farther, rolled each time.
    when: start of own turn
    override: stat
  augment:
    about: On a psychic test, it doubles the reach of a power that is used from its unit.
    when: start of own turn
    override: stat
  telepathic order:
    about: On a psychic test, the officer in its unit lends Leadership out to 18″ until the next turn.
    when: start of own turn
    override: stat
  warp blade:
    about: An enemy's power that is used within 12″ fails on a 1 to 3, and brings the perils of the warp.
    when: start of enemy turn
    override: dice
  holocaust:
    about: On a psychic test, at Initiative 1, it hits every model under an ordnance marker that touches it.
    when: fighting
    override: wounds
  catalyst:
    about: On a psychic test, a friendly unit within 18″ strikes back even with the models that fall first.
    when: fighting
    override: wounds
  machine curse:
    about: On a psychic test, its one blow on a vehicle glances on a 4 or 5 and penetrates on a 6.
    when: fighting
    override: wounds
  fuelled by pain:
    about: Each blow that its armour stops earns it a further attack at the end of the round.
    when: fighting
    override: wounds
  she who thirsts:
    about: On a psychic test, a unit that it has killed from takes its Morale test at -1.
    when: fighting
    override: stat
  banishment:
    about: On a psychic test, daemons that fight its unit test for instability on the highest two of three dice.
    when: fighting
    override: dice
  life drain:
    about: Before blows are struck, it duels a psyker in contact, each adding 2D6 to Leadership.
    when: fighting
    override: wounds
  unguents of warding:
    about: Its unit shrugs off an enemy's psychic power on a 4+.
    also: [urguents of warding]
    when: deployment
    override: dice
  collar of khorne:
    about: It shrugs off a psychic power on a 2+, and force weapons cannot kill it outright.
    when: deployment
    override: dice
  wolf tail talisman:
    about: It shrugs off an enemy's psychic power on a 6.
    when: deployment
    override: dice
  null rod:
    about: No psychic power affects its unit, and the unit uses none.
    when: deployment
    override: dice
  psychic ward:
    about: On a psychic test and then a 4+, it cancels a power that would affect its unit.
    when: deployment
    override: dice
  spiritseer:
    about: Wraiths near it need not test for wraithsight.
    also: [ghostvoice]
    tag: spiritseer
  phylactery:
    about: It rolls on a table of its own to rise again, and may come back with more Wounds.
    when: on death
    override: wounds
  armour of vaul:
    about: It saves by passing a Leadership test, whatever the hit's AP.
    when: shot at
    override: wounds
