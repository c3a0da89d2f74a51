# Rules of guns and of shooting.
# docs/special-rules.md explains every word.
special rules:
  rending:
    about: A 6 to hit wounds with no armour save, and a 6 against armour adds another die.
    also: [rending claws, daemonic talons]
    effects:
      - {if: not supporting, swap: {to hit: 6, to: [wounds, no save]}}
      - {if: not supporting, swap: {penetration: 6, to: extra die}}
  gauss:
    about: When it shoots, a 6 to wound always wounds, and a 6 against armour always glances at least.
    also: [gauss weapon]
    effects:
      - {if: shooting, swap: {to wound: 6, to: wounds}}
      - {if: shooting, swap: {penetration: 6, to: glances}}
  lance:
    about: Armour over 12 counts as 12 against it.
    also: [lance weapon]
    who: target
    if: target lacks living metal
    set: {armour: at most 12}
  large blast:
    about: The gun rolls to hit, and then lays the large marker, which does not drift.
    tag: [blast, large marker]
  one shot:
    about: The gun that has this rule fires once a game.
    also: [one use, one use only, one shot only, single shot, one-shot weapon, combi-weapon, kombi-weapon]
    uses: 1 a game
  poison 2+:
    about: It wounds on a 2+, whatever the target's Toughness.
    also: [poisoned 2+, wounds on 2+, poisoned blade]
    set: {to wound: 2+}
  poison 3+:
    about: It wounds on a 3+, whatever the target's Toughness.
    also: [poisoned 3+, wounds on 3+]
    set: {to wound: 3+}
  poison 4+:
    about: It wounds on a 4+, whatever the target's Toughness.
    also: [poisoned 4+, wounds on 4+, poison, poisoned, fixed to wound, daemonic venom, urty syringe]
    set: {to wound: 4+}
  ignores armour:
    about: Its hits allow no armour save.
    also: [ignores armour saves, ignore armour saves, no armour save, plague sword, berserker glaive]
    tag: ignores armour
  ignores cover:
    about: Its hits allow no cover save.
    also: [ignore cover, ignores cover saves, no cover save]
    tag: ignores cover
  ignores invulnerable saves:
    about: Its hits allow no invulnerable save.
    also: [no invulnerable save, psycannon, psycannon bolts, scourging]
    who: target
    set: {invulnerable save: none}
  instant death:
    about: Each of its unsaved wounds kills, whatever the victim's Wounds.
    also: [kills outright]
    tag: kills outright
  distortion:
    about: It wounds on a 4+ and kills outright on a 6, and against armour it glances on a 4 or 5 and penetrates on a 6.
    also: [wraithcannon, distort]
    effects:
      - {set: {to wound: 4+, penetration: 0}}
      - {swap: {to wound: 6, to: kills outright}}
      - {swap: {penetration: [4, 5], to: glances}}
      - {swap: {penetration: 6, to: penetrates}}
  only glances:
    about: Its hits on vehicles never penetrate.
    also: [glancing hits only]
    who: target
    tag: only glanced
  armourbane:
    about: It rolls two dice against armour.
    also: [2D6 armour penetration, 2D6 penetration]
    set: {penetration dice: at least 2}
  master-crafted:
    about: It rolls one miss again in each attack.
    also: [master-crafted weapon]
    dice: {to hit: again one die}
  jams:
    about: The gun is destroyed if all of its dice to hit show 1.
    also: [assault cannon jam, jam]
    swap: {to hit: all ones, to: jams}
  looted weapon:
    about: Each 1 to hit lands on the firer's own unit.
    swap: {to hit: 1, to: backfires}
  tank hunters:
    about: It adds 1 to rolls against armour, and its unit passes tank shock tests.
    effects:
      - {set: {penetration: +1}}
      - {swap: {tank shock: fail, to: pass}}
  ace gunner:
    about: It adds 1 to its shots' rolls against armour.
    if: shooting
    set: {penetration: +1}
  tank killer:
    about: It rolls again when it fails to get through armour.
    also: [exarch tank hunter]
    dice: {penetration: again if failed}
  blessed:
    about: It adds 1 to rolls against the armour of a vehicle that a daemon inhabits.
    if: target has daemonic possession or parasitic possession or mutated hull or living vehicle
    set: {penetration: +1}
  sharpshooters:
    about: It rolls its shots' 1s to hit again.
    if: shooting
    dice: {to hit: again ones}
  signum:
    about: Once a turn, its unit rolls one missed shot again.
    who: unit
    if: shooting
    uses: 1 a turn
    dice: {to hit: again if failed}
  ammo runt:
    about: Once a game, it rolls one missed shot again.
    if: shooting
    uses: 1 a game
    dice: {to hit: again if failed}
  eye of tzeentch:
    about: Once in each of its turns, it rolls a failed hit, wound or armour save again.
    if: own turn
    uses: 1 a turn
    dice: {to hit: again if failed, to wound: again if failed, armour save: again if failed}
  soul seeker ammunition:
    about: Its missed shots are rolled again, and its hits allow no cover save.
    if: shooting
    dice: {to hit: again if failed}
    tag: ignores cover
  crack shot:
    about: Its shots allow no cover save, and roll again when they fail to wound.
    if: shooting
    dice: {to wound: again if failed}
    tag: ignores cover
  fast shot:
    about: Its gun fires one more shot.
    if: shooting
    set: {shots: +1}
  shootier:
    about: Its gun has +1 Strength.
    if: shooting
    set: {weapon S: +1}
  blasta:
    about: Its gun gets hot, and is AP 3 within 12″ and AP 2 within 6″.
    effects:
      - {tag: gets hot}
      - {if: [shooting, range at most 12], set: {AP: at worst 3}}
      - {if: [shooting, range at most 6], set: {AP: at worst 2}}
  short ranged:
    about: Its guns reach 18″ at most.
    set: {range: at most 18}
  indirect fire:
    about: By an order, its guns fire as a barrage for the phase.
    when: own shooting phase
    tag: barrage
    lasts: phase
  multi-tracker:
    about: A model fires two guns, and a vehicle fires as a fast one does.
    also: [sensor - multi-tracker, hard-wired multi-tracker]
    effects:
      - {if: lacks vehicle, set: {guns fired: at least 2}}
      - {if: has vehicle, tag: fires as fast}
  fires two guns:
    about: It may fire two guns in a turn.
    also: [implacable advance, gunfighter]
    set: {guns fired: at least 2}
  markerlight:
    about: A hit with it guides another gun or launches a seeker missile.
    when: shooting
    text: For each markerlight hit, one gun that has yet to fire hits that target on a 2+, or a seeker missile is
      launched.
    override: stat
  seeker missile:
    about: It is launched by a markerlight's hit.
    when: own shooting phase
    if: near markerlight within 120
    text: A markerlight's hit may launch it, once, at a target that it need not see. It hits on a 2+.
    override: wounds
  weapons platform:
    about: The gun needs a crew.
    also: [support weapon platform]
    when: on death
    text: One of the crew fires the platform, which is lost with the last of them.
    override: wounds
  gauss flux arc projectors:
    about: It fires at every enemy unit within 12″.
    when: own shooting phase
    if: not shaken
    who: enemies within 12
    only: not engaged
    text: Its arcs fire D6 shots at each enemy unit within 12″, less one for each weapon that it has lost.
    override: wounds
  marksman:
    about: Its owner picks the model that it shoots at.
    also: [psyker assassin]
    when: shooting
    override: wounds
  animus speculum:
    about: Its gun fires one more shot for each psyker within 12″.
    when: shooting
    override: stat
  neural shredder:
    about: Its hits wound by Strength 8 against Leadership, in place of Toughness.
    when: shooting
    override: wounds
  exitus rifle:
    about: It hits on a 2+, and may fire each of its special rounds once.
    when: shooting
    override: stat
  bolter drill:
    about: Its unit may roll all of its bolters' dice to hit again.
    when: shooting
    override: dice
  pinning weapon:
    about: A unit that loses a model to it tests for pinning.
    also: [causes pinning]
    like: pinning
  target lock interface:
    about: It may fire at a target of its own, and its gun then gets hot.
    when: shooting
    override: wounds
