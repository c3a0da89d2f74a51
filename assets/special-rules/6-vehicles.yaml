# Rules of vehicles.
# docs/special-rules.md explains every word.
special rules:
  extra armour:
    about: A stunned result counts as shaken.
    swap: {damage: stunned, to: shaken}
  daemonic possession:
    about: It ignores shaken and stunned results.
    also: [rampage, reckless]
    swap: {damage: [shaken, stunned], to: nothing}
  spirit stone:
    about: It ignores a shaken result on a 4+, and a stunned result counts as shaken on a 4+.
    effects:
      - {test: 4+, swap: {damage: shaken, to: nothing}}
      - {test: 4+, swap: {damage: stunned, to: shaken}}
  track guards:
    about: An immobilised result counts as stunned on a 4+.
    test: 4+
    swap: {damage: immobilised, to: stunned}
  armour plates:
    about: It ignores any damage result on a 6.
    test: 6+
    swap: {damage: [shaken, stunned, immobilised, weapon lost, destroyed, explodes], to: nothing}
  holo-field:
    about: Two dice are rolled for its damage, and the lower counts.
    dice: {damage: add 1 keep lowest}
  hard to kill:
    about: Its owner may have a damage roll against it rolled again.
    also: [venerable]
    dice: {damage: again any}
  decoy launchers:
    about: A glancing hit that immobilises it is rolled again.
    when: shot at
    text: If a glancing hit immobilises it, roll that damage die again.
    override: status
  living metal:
    about: Lances do not lessen its armour, and no weapon adds more than one die against it.
    who: attacker
    set: {penetration dice: at most 1}
  energy field:
    about: Shots at its front or side have Strength 8 at most, and add only one die.
    also: [eldar energy field]
    who: attacker
    if: [shooting, facing front or side]
    set: {weapon S: at most 8, penetration dice: at most 1}
  reinforced ceramite:
    about: Melta weapons add no extra die against it.
    also: [ceramite shielding]
    who: attacker
    if: attacker has melta
    set: {penetration dice: at most 1}
  mutated hull:
    about: Its armour is one higher all round, up to 14.
    set: {armour: [+1, at most 14]}
  siege armour:
    about: Shots from above meet its side armour, and not its rear.
    also: [armoured top]
    when: deployment
    text: A shot from high above it, as from an upper floor, meets its side armour.
    override: stat
  armoured crew compartment:
    about: It is not open-topped.
    tag: not open-topped
  night shield:
    about: Guns that fire at it have 6″ less range, unless they use a marker.
    who: attacker
    if: attacker lacks template or ordnance or barrage
    set: {range: -6}
  disruption pod:
    about: Guns of over 24″ that fire at it have 6″ less range, down to 24″.
    when: shot at
    text: Guns that reach over 24″ lose 6″ of range against it, down to 24″.
    override: stat
  machine spirit:
    about: It fires one more gun than it otherwise could, at Ballistic Skill 2, even when shaken or stunned.
    also: [power of the machine spirit, infernal device]
    set: {further gun BS: 2}
  fire points:
    about: Seven of its passengers may fire.
    also: [firepoints]
    set: {fire points: 7}
  bailin' out:
    about: It is wounded only on a 6 when its transport is destroyed.
    set: {bail out: 6}
  tank shocker:
    about: It may make a tank shock, though it is not a tank.
    also: [torture amp, stikkabomb chucka]
    like: tank
  scythes:
    about: A model that rolls a 1 to hit it in close combat takes a Strength 5 hit.
    who: attacker
    if: close combat
    swap: {to hit: 1, to: backfires}
    hit: {S: 5}
  spikes 'n blades:
    about: A model that misses it in close combat takes a Strength 3 hit.
    also: [spikes and blades]
    who: attacker
    if: close combat
    swap: {to hit: miss, to: backfires}
    hit: {S: 3}
  coruscating flame:
    about: Before they strike, the models in contact with it each take a hit of Strength D6 and AP 4.
    when: charged
    who: enemies in contact
    hit: {S: D6, AP: 4, each model: yes}
  living vehicle:
    about: In its Shooting phase it lashes an enemy unit within 3″ with D6 Strength 4 attacks that hit on a 3+.
    when: own shooting phase
    who: an enemy within 3
    hit: {hits: D6, S: 4, needs: 3+}
  wrecker ball:
    about: After a move of up to 12″, it strikes a vehicle in contact on a 4+ at Strength 6.
    also: [big grabber, reinforced ram, boarding plank]
    when: start of own assault
    if: moved at most 12
    who: enemies in contact
    only: has vehicle
    hit: {S: 6, needs: 4+}
  reliability:
    about: When it is immobilised it may give up its shooting, and is mended on a 6.
    also: [repair]
    instead of: shooting
    test: 6+
    restore: immobilised
  grot riggers:
    about: At the start of its turn, it is no longer immobilised on a 4+.
    when: start of own turn
    test: 4+
    restore: immobilised
  parasitic possession:
    about: At the end of its turn, a 4+ mends its drive or else one of its weapons.
    when: end of own turn
    test: 4+
    restore: damage
  mekboy's tools:
    about: After moving, a 6 mends the drive or a weapon of a vehicle in contact.
    also: [mek's tools]
    when: end of own movement
    who: friends in contact
    test: 6+
    restore: damage
  blessing of the machine god:
    about: At the start of its turn, a 6 mends the drive or a weapon of a vehicle in contact.
    also: [blessing of the omnissiah]
    when: start of own turn
    who: friends in contact
    test: 6+
    restore: damage
  grot helper:
    about: It makes its master's repairs or surgery likelier.
    also: [grot oiler, grot orderly]
    when: deployment
    text: Each helper in contact adds 1, up to 3, to its master's roll to mend or heal.
    override: dice
  destroyer blades:
    about: It cuts down those who give way to its tank shock.
    when: end of own movement
    if: moved
    text: Each model that gave way to its tank shock is wounded on a 4+, and may save.
    override: wounds
  slave snares:
    about: It snatches at the units that it flies over.
    when: end of own movement
    if: [moved, moved at most 12]
    text: An enemy unit that it passed over takes D6 Strength 4 hits.
    override: wounds
  flechette discharger:
    about: It wounds those who stand against its tank shock.
    when: own movement phase
    text: A model that stands against its tank shock first takes a wound, which it may save.
    override: wounds
  sacred hull:
    about: Daemons can hardly approach it.
    when: charged
    if: other has daemon or instability
    text: Daemons reach it as through difficult terrain, and have -1 Leadership while they touch it.
    override: move
  crystal targeting matrix:
    about: It may fire part of the way through its move.
    when: own movement phase
    text: It may fire during its move in place of the Shooting phase, and then finish the move.
    override: move
  scaling nets:
    about: Its passengers may board or leave at any point of its move.
    when: own movement phase
    text: Passengers may board or leave part of the way through a move of up to 12″.
    override: move
  horrorfex:
    about: It fires a grenade that terrifies.
    also: [terrorfex, terrofex]
    when: own shooting phase
    text: In place of a gun it may fire a blast that does no harm, and makes the unit that it hits test for pinning.
    override: status
  fire frenzy:
    about: It may go mad at the start of its turn.
    when: start of own movement
    text: Roll a die. On a 1 it rushes the nearest enemy with doubled Attacks, and on a 6 it stands and fires twice at
      the nearest unit.
    override: move
  power matrix:
    about: It either fires its whip or opens its portal.
    when: own movement phase
    text: If it does not fire its whip this turn, one friendly unit may come through its portal.
    override: move
