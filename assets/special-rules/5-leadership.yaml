# Rules of Leadership and Morale.
# docs/special-rules.md explains every word.
special rules:
  mob rule:
    about: A failed Morale or pinning test is passed after all on 2D6 at or under the number of its models.
    also: [ork mob rule, mob size check]
    test: 2D6 <= models
    swap: {morale: fail, pinning: fail, to: pass}
  synapse:
    about: Friendly units within 12″ pass every Morale, pinning and regroup test.
    also: [synapse creature]
    who: friends within 12
    swap: {morale: fail, pinning: fail, regroup: fail, to: pass}
  instinctive behaviour:
    about: Beyond the reach of synapse, it tests at the start of its turn or acts on instinct.
    also: [instinctive behavior, instinct]
    when: start of own turn
    if: [not near synapse within 12, not engaged, lacks brood telepathy]
    test: Ld
    else: {text: "It acts on instinct this turn: roll on the table in its army book.", override: move}
  brood telepathy:
    about: It never acts on instinct.
    tag: brood telepathy
  stubborn:
    about: It passes every Morale test, but can be pinned.
    also: [never falls back]
    swap: {morale: fail, to: pass}
  iron will:
    about: Its unit passes every Morale and pinning test.
    also: [chief of the wild riders]
    who: unit
    swap: {morale: fail, pinning: fail, to: pass}
  instability:
    about: When it fails a Morale test it stands, and takes a wound for each point of failure.
    also: [daemonic instability]
    swap: {morale: fail, to: pass}
    hit: {wounds: margin, tag: [ignores armour, ignores invulnerable]}
  summary execution:
    about: Its unit has +1 Leadership, and passes a failed Morale test at the cost of one model.
    effects:
      - {who: unit, set: {Ld: [+1, at most 10]}}
      - {who: unit, swap: {morale: fail, to: pass}, hit: {wounds: 1, tag: [ignores armour, ignores invulnerable, kills
         outright]}}
  leadership:
    about: Friendly units within 12″ may use its Leadership.
    also: [officer, command radius]
    who: friends within 12
    set: {Ld: at least own Ld}
  inspiring:
    about: Friendly units within 12″ are fearless in combat, and add 1 to its result.
    who: friends within 12
    if: engaged
    tag: fearless
    set: {combat result: +1}
  inspiring presence:
    about: Its army rolls failed Morale tests again, and its own unit is fearless.
    effects:
      - {who: army, dice: {morale: again if failed}}
      - {who: unit, tag: fearless}
  fearless aura:
    about: Friendly units within 6″ are fearless.
    also: [dirge caster, icon of chaos undivided]
    who: friends within 6
    tag: fearless
  demagogue:
    about: Friendly units within 6″ pass every Morale test.
    who: friends within 6
    swap: {morale: fail, to: pass}
  angelic visage:
    about: Friendly units of other kinds within 6″ have +1 Leadership, up to 10.
    who: friends within 6
    if: lacks angelic visage
    set: {Ld: [+1, at most 10]}
  company standard:
    about: Friendly units within 12″ roll failed Morale tests again.
    who: friends within 12
    dice: {morale: again if failed}
  regimental standard:
    about: It is both a battle standard and a company standard.
    like: [battle standard, company standard]
  resolute:
    about: It rolls failed Morale tests again.
    also: [mark of chaos undivided]
    dice: {morale: again if failed}
  embolden:
    about: Its unit rolls failed Morale and pinning tests again.
    also: [trademark item, squighound]
    who: unit
    dice: {morale: again if failed, pinning: again if failed}
  bonding knife:
    about: Its unit may regroup at any strength.
    also: [bonded, steadfast]
    who: unit
    tag: regroups under half
  gun drone squadron:
    about: Its Leadership is 4 once it has fewer than three models.
    if: models under 3
    set: {Ld: 4}
  daemonic visage:
    about: Enemies in contact with it take Morale tests at -1.
    also: [death mask, blasphemous rune]
    who: enemies in contact
    set: {morale: -1}
  terrifying opponent:
    about: Enemies in contact with it fail their Morale tests.
    who: enemies in contact
    if: engaged
    swap: {morale: pass, to: fail}
  aura of acquiescence:
    about: Enemies in contact with it never fall back from the combat.
    who: enemies in contact
    if: engaged
    swap: {morale: fail, to: pass}
  soulless:
    about: Enemy units within 12″ have Leadership 7 at most.
    also: [souless]
    who: enemies within 12
    set: {Ld: at most 7}
  warp amp:
    about: Enemy units have -1 Leadership within 12″, -2 within 6″ and -3 in contact.
    effects:
      - {who: enemies within 12, set: {Ld: -1}}
      - {who: enemies within 6, set: {Ld: -1}}
      - {who: enemies in contact, set: {Ld: -1}}
  holy shroud:
    about: Friendly units within 6″ take Morale tests without penalties.
    who: friends within 6
    tag: [ignores half strength, ignores outnumbering]
  die-hards:
    about: It has no Morale penalty for being outnumbered.
    tag: ignores outnumbering
  chem-inhalers:
    about: It takes Morale tests without penalties.
    tag: [ignores half strength, ignores outnumbering]
  iron discipline:
    about: Friendly units within 12″ have no Morale penalty for being under half strength, and may regroup at any
      strength.
    who: friends within 12
    tag: [ignores half strength, regroups under half]
  phase out:
    about: Its whole army vanishes once a quarter or fewer of its models with this rule are left.
    also: [necron]
    when: start of own movement
    if: at most 25% of phase out left
    who: army
    vanish: yes
    text: Its army has phased out, and the enemy wins whatever the score.
    override: score
  faithful:
    about: It adds to its army's faith, which is spent on acts of faith.
    also: [acts of faith, faith, simulacrum imperialis]
    effects:
      - {when: shooting, text: "It may spend a point of faith, and test for an act that helps its shooting.", override:
         stat}
      - {when: fighting, text: "It may spend a point of faith, and test for an act that helps it fight.", override:
         stat}
  gretchin mob:
    about: It scatters instead of falling back.
    when: failing morale
    text: It scatters, so take the mob off the table. Its slaver stays, and may gather it again by regrouping.
    override: wounds
  living shield:
    about: It gives cover to the mobs behind it.
    when: start of enemy shooting
    if: not engaged
    text: A mob that is shot at through it has a 5+ cover save, and each such save costs it a model.
    override: wounds
  price of failure:
    about: Its death shakes its whole army.
    when: on death
    text: At the start of its side's next turn, each unit that is neither engaged nor falling back takes a Morale test.
    override: status
  bosspole:
    about: It helps a fleeing mob to join its own.
    when: start of own turn
    if: near mob rule within 6
    text: A fleeing mob that tries to join this one may roll its Leadership test again.
    override: dice
  vox-caster:
    about: It can borrow a distant officer's Leadership.
    also: [master vox-caster, comm-link]
    when: testing morale
    text: One squad a turn may use the Leadership of an officer who also has a vox-caster, at any distance.
    override: stat
  psychic abomination:
    about: Psykers near it may flee.
    when: start of enemy turn
    who: enemies within 6
    text: Each enemy psyker within 6″ takes a Morale test.
    override: status
  beastmaster:
    about: Its pack runs wild without it.
    when: on death
    text: From now on its pack moves towards the nearest unit of either side, and assaults it.
    override: move
  book of salvation:
    about: Its army must recover it if it falls.
    when: on death
    text: Mark where it fell. Friends within 6″ must go for it, and the army is stubborn with +1 Weapon Skill until it
      is recovered.
    override: stat
