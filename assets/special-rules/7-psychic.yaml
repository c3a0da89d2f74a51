# Psychic powers and other strange gifts. A power is a psychic test and an effect.
# docs/special-rules.md explains every word.
special rules:
  psyker:
    about: It is a psyker, which some other rules ask about.
    also: [psychic powers, minor psychic power, sanctioned psyker]
    when: deployment
    text: Choose or roll for its powers, if its list does not name them.
    override: dice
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
  psychic ward:
    about: It may shrug off a psychic power.
    also: [unguents of warding, urguents of warding, collar of khorne, wolf tail talisman, null rod, aegis, hexagrammic
      wards]
    when: deployment
    text: When an enemy's psychic power would affect it, roll for its ward first.
    override: dice
  it's for your own good:
    about: It executes a psyker of its unit who suffers the perils of the warp.
    when: deployment
    text: If a psyker in its unit suffers the perils of the warp, remove that psyker instead.
    override: wounds
  psychic aid:
    about: It stretches or multiplies a psyker's powers.
    also: [consecrated scrolls, thrall wizard, warp focus, augment, telepathic order]
    when: start of own turn
    text: It may give a psyker a further power, or a longer reach, this turn.
    override: stat
  psychic attack:
    about: It has a power that harms an enemy, which the players settle.
    also: [affliction, gift of chaos, mind war, eldritch storm, holocaust, miasma of pestilence, twisting path, pink
      fire of tzeentch, nurgle's dance, mass mutation, allure of slaanesh, archangel of pain, crucible of malediction,
      nightmare shroud]
    when: own shooting phase
    text: It may use its power now. Take any psychic test, and enter what it does.
    override: wounds
  psychic defence:
    about: It has a power that hinders the enemy's turn, which the players settle.
    also: [beam of slaanesh, siren, withering gaze, word of the emperor, sanctuary, etheric tempest]
    when: start of enemy turn
    text: It may use its power against the enemy's shooting or charges this turn.
    override: status
  combat power:
    about: It has a power for close combat, which the players settle.
    also: [catalyst, machine curse, fuelled by pain, she who thirsts, banishment, vexantrope]
    when: fighting
    text: It may use its power in this combat. Take any psychic test, and enter what it does.
    override: wounds
  artificer:
    about: It may build a swarm.
    also: [artificier]
    when: start of own assault
    if: not engaged
    text: It may place a new swarm in contact with itself, and loses a Wound if a die then shows 1.
    override: wounds
