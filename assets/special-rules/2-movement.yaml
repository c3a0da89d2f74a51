# Rules about moving, charging and leaving a fight. docs/special-rules.md explains each word.
special rules:

  # Terrain
  dozer blade:
    about: On a move of 6″ or less, a failed test for difficult terrain is rolled again.
    also: [rough terrain modification, bulldozer blade, dozer]
    if: moved at most 6
    dice: {terrain: again if failed}
  vectored engine:
    about: A failed test for difficult terrain is rolled again, at any speed.
    dice: {terrain: again if failed}
  move through cover:
    about: It has one more die to choose from when difficult terrain slows it.
    also: [moves through cover, fast and deadly, shadow killers, slippery, strike from the shadows]
    dice: {terrain: add 1}
  skilled rider:
    about: Each 1 in its tests for difficult terrain is rolled again.
    also: [born in the saddle, expert riders]
    dice: {terrain: again ones}
  better footing:
    about: Other infantry within 2″ of it roll again when difficult terrain slows them badly.
    who: friends within 2
    if: [has infantry, lacks better footing or mega armour]
    dice: {terrain: again if failed}
  sure footed:
    about: Difficult terrain never slows or harms it.
    swap: {terrain: fail, to: pass}
  immune to natural law:
    about: No terrain hinders it, and it charges into cover as though it had frag grenades.
    tag: [ignores terrain, frag grenades]
  wraithflight:
    about: It moves as a jetbike, and no terrain hinders it.
    set: {type: jetbike}
    tag: ignores terrain

  # Slow and heavy
  slow and purposeful:
    about: It fires as though still, but is always slowed, strikes at Initiative 1, gains no attack by charging and only consolidates.
    also: [slow & purposeful]
    set: {I: =1, charge bonus: =0}
    tag: [counts as still, always slowed, only consolidates]
  mega armour:
    about: It has a 2+ armour save, and moves everywhere as though in difficult terrain.
    set: {armour save: at worst 2+}
    tag: always slowed
  mega boosta:
    about: A poor roll for how far it gets when slowed is made again.
    also: [mega booster]
    dice: {terrain: again if failed}
  ponderous:
    about: It never moves more than 6″, so an attack that immobilises it does not make it crash.
    set: {move: at most 6}
  bulky:
    about: Each model fills two places in a transport.
    set: {room: =2}
  stupid:
    about: With no character within 2″, it stands still in any Movement phase for which it fails a Leadership test.
    when: start of own movement
    if: [not engaged, not falling back, not near character within 2]
    test: Ld
    else: {tag: cannot move}
  wraithsight:
    about: With no psyker within 6″, it loses its whole turn on a roll of 1.
    when: start of own turn
    if: not near psyker or spiritseer within 6
    test: 2+
    else: {tag: cannot act, lasts: turn}

  # Packs, boards and engines
  jet pack:
    about: It flies 6″, advances and falls back 3D6″, may deep strike, and may move 6″ more in place of an assault.
    also: [jetpack]
    effects:
      - {set: {type: infantry}, tag: flies, dice: {advance: add 1, fall back: add 1}}
      - {instead of: assaulting, move: 6}
      - {arrive: deep strike}
  warp jump generator:
    about: It jumps 12″ past anything, and may jump 2D6″ more in place of an assault, at a one in six risk of losing a model.
    effects:
      - {set: {type: jump}, tag: ignores terrain}
      - instead of: assaulting
        test: 2+
        move: 2D6
        else: {move: 2D6, hit: {wounds: 1, tag: [ignores armour, ignores cover]}}
  hellion skyboard:
    about: It moves as jump troops, may deep strike, and after moving has a 5+ invulnerable save against shooting.
    also: [skyboard]
    effects:
      - {set: {type: jump}}
      - {if: [shooting, moved], set: {invulnerable save: at worst 5+}}
      - {arrive: deep strike}
  reaver jetbike:
    about: It is a jetbike that may give up its shooting and assault to move 24″, with a 4+ invulnerable save until its next turn.
    effects:
      - {set: {type: jetbike}}
      - when: own movement phase
        if: [not moved, not engaged]
        set: {move: =24, invulnerable save: at worst 4+}
        tag: [cannot shoot, cannot assault]
        lasts: until next turn
  over-charged engine:
    about: Before moving it may try for 6″ more on a 4+, and if that fails it stalls on a further 1 or 2.
    also: [overcharged engine]
    when: own movement phase
    if: not moved
    test: 4+
    set: {move: +6}
    else: {test: 3+, else: {tag: cannot move}}
  star engine:
    about: It may move 2D6″ in place of shooting.
    instead of: shooting
    move: 2D6
  turbo boosta:
    about: In its Movement phase it may go D6″ further, but a boost of 4″ or more leaves it unable to shoot.
    when: own movement phase
    test: 4+
    move: D3+3
    tag: cannot shoot
    lasts: turn
    else: {move: D3}
  red paint job:
    about: It moves 1″ further, and that inch does not count against firing or unloading.
    also: [red paint]
    set: {move: +1, speed: -1}

  # Quick on their feet
  scouts:
    about: It may make one move before the first turn.
    also: [forward scouts, scout move]
    effects:
      - {when: deployment, if: has infantry or monster or walker or cavalry, move: 6}
      - {when: deployment, if: lacks infantry or monster or walker or cavalry, move: 12}
  bounding leap:
    about: It assaults 12″, advances and falls back 3D6″, and fights in full from a supporting place.
    also: [leaping]
    effects:
      - {set: {assault: at least 12}, tag: fights from support}
      - {if: has infantry or monster, dice: {advance: add 1, fall back: add 1}}
  warp beast:
    about: It is fleet, and assaults 12″.
    set: {assault: at least 12}
    tag: fleet
  horsetail talisman:
    about: Friendly infantry and bikes within 6″ of it are fleet.
    who: friends within 6
    if: has infantry or bike
    tag: fleet

  # Leaving a fight
  hit and run:
    about: After a round of combat it may break off and move 3D6″, and its foes only consolidate.
    also: [hit & run]
    when: after combat
    move: {distance: 3D6, leaves combat: yes}
  withdraw:
    about: After a round of combat its unit may break off and move 2D6″, and its foes only consolidate.
    when: after combat
    who: unit
    move: {distance: 2D6, leaves combat: yes}
  jump back:
    about: As an Assault phase begins, a 2+ lets it slip D6″ out of its combat.
    when: start of either assault
    test: 2+
    move: {distance: D6, leaves combat: yes}
  purity seals:
    about: Its unit falls back with one more die, and drops whichever die its owner likes.
    who: unit
    dice: {fall back: add 1 keep chosen}
  chronometron:
    about: Its unit advances and falls back with one more die, and drops the lowest.
    also: [chromonetron]
    who: unit
    dice: {advance: add 1 keep highest, fall back: add 1 keep highest}
  eaters of the dead:
    about: It takes a Leadership test in each round of combat, and only consolidates if it fails.
    when: fighting
    test: Ld
    else: {tag: only consolidates}

  # Driven at the enemy
  must charge:
    about: It assaults whenever it can, and always makes a sweeping advance.
    also: [must assault, impetuous, headstrong, head-strong]
    tag: [must charge, must pursue]
  the red thirst:
    about: With no character within 2″, it must move at the nearest enemy and assault it.
    if: not near character within 2
    tag: [must advance, must charge]
  holy rage:
    about: It rushes D6″ at the nearest enemy before each move, and must then move at it, assault and advance.
    effects:
      - {tag: [must advance, must charge, must pursue]}
      - {when: start of own movement, move: {distance: D6, towards: nearest enemy, forced: yes}}
  fit of rage:
    about: A 1 or 2 before its move puts it in a holy rage for the turn.
    when: start of own movement
    test: D6 <= 2
    move: {distance: D6, towards: nearest enemy, forced: yes}
    tag: [must advance, must charge, must pursue]
    lasts: turn
  blood frenzy:
    about: It is fearless, has one more Attack and must charge, and on foot a 1 or 2 sends it D6+6″ at the enemy in place of moving and shooting.
    effects:
      - {if: lacks vehicle, set: {A: +1}, tag: [fearless, must charge, must pursue]}
      - when: start of own movement
        if: has infantry or monster or cavalry
        test: D6 <= 2
        move: {distance: D6+6, towards: nearest enemy, forced: yes}
        tag: [cannot move, cannot shoot]
        lasts: turn
  righteous zeal:
    about: It passes Morale tests in combat, and elsewhere a failed one sends it 2D6″ at the nearest enemy.
    effects:
      - {if: engaged, swap: {morale: fail, to: pass}}
      - if: not engaged
        swap: {morale: fail, to: pass}
        move: {distance: 2D6, towards: nearest enemy, forced: yes}
  the horror:
    about: An enemy that fails a Morale test cannot assault it, or anything else that turn.
    also: [manifestation, mask of the damned]
    tag: tested to assault

  # Command and control
  target lock:
    about: Its unit may fire chosen weapons at one target, and then the rest at another.
    also: [sensor - target lock, hard-wired target lock, split fire]
    tag: splits fire
  fire control:
    about: While it lives, its unit may divide its weapons between two targets.
    tag: splits fire
  improved comms:
    about: While it is on the table, one failed roll for reserves in each turn is made again.
    also: [improved communications]
    who: army
    uses: 1 a turn
    dice: {reserves: again if failed}
  old and wise:
    about: Its side rolls again if it loses the roll for the first turn.
    also: [old & wise]
    dice: {first turn: again if failed}
  cannot hold objectives:
    about: It never counts as holding ground or an objective.
    also: [holds no objectives, non-scoring, mischievous, living artillery]
    tag: holds nothing
