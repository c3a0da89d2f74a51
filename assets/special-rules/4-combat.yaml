# Rules of close combat.
# docs/special-rules.md explains every word.
# A weapon's rule says `not supporting`, because a list may give it to a whole unit.
special rules:
  choppa:
    about: Armour saves against its blows are 4+ at best.
    also: [chainaxe, khornate chainaxe]
    who: target
    if: [close combat, not supporting]
    set: {armour save: at best 4+}
  waaagh:
    about: When it charges, 2D6 at or under the number of its models doubles its Initiative for the phase.
    also: [power of the waaagh]
    when: charging
    who: unit
    if: lacks gretchin mob  # A slaver has the rule, but does not lend it to his charges.
    test: 2D6 <= models
    set: {I: x2}
    lasts: phase
  waaagh banner:
    about: Friendly units within 12″ roll a failed waaagh test again.
    who: friends within 12
    dice: {size test: again if failed}
  furious charge:
    about: It has +1 Strength and +1 Initiative when it charges.
    also: [furious assault]
    if: [charging, close combat]
    set: {S: +1, I: +1}
  berserk charge:
    about: It gains two Attacks for charging, in place of one.
    set: {charge bonus: 2}
  surprise assault:
    about: Its unit gains two Attacks for charging, in place of one.
    who: unit
    set: {charge bonus: 2}
  rage of khorne:
    about: It gains D3 Attacks for charging, in place of one.
    if: [charging, close combat]
    set: {A: +D3, charge bonus: 0}
  true grit:
    about: It has +1 Attack in close combat, but gains none for charging.
    if: close combat
    set: {A: +1, charge bonus: 0}
  defensive grenades:
    about: Enemies gain no Attack for charging it.
    also: [photon grenades, gaze of flame]
    who: attacker
    set: {charge bonus: 0}
  blight grenades:
    about: Enemies are at -1 to hit it in the round in which it charges.
    who: attacker
    if: [charging, close combat]
    set: {to hit: -1}
  plasma grenades:
    about: When it charges troops in cover, both sides strike in Initiative order.
    tag: strikes through cover
  frag assault launchers:
    about: A unit that charges in the turn in which it leaves this vehicle has frag grenades.
    who: friends within 12
    if: disembarked
    tag: frag grenades
  haywire grenades:
    about: It may make one attack on a vehicle that glances on a 2 to 5 and penetrates on a 6.
    effects:
      - {tag: krak grenades}
      - {if: grenade, set: {penetration: 0}, swap: {penetration: [2, 3, 4, 5], to: glances}}
      - {if: grenade, swap: {penetration: 6, to: penetrates}}
  emp grenades:
    about: It may make one attack on a vehicle that glances on a 4 or 5 and penetrates on a 6.
    effects:
      - {tag: krak grenades}
      - {if: grenade, set: {penetration: 0}, swap: {penetration: [4, 5], to: glances}}
      - {if: grenade, swap: {penetration: 6, to: penetrates}}
  tankbusta bombz:
    about: It may make one attack on a vehicle, at 6 plus a doubled die.
    also: [tankbusta bombs]
    effects:
      - {tag: krak grenades}
      - {if: grenade, set: {penetration multiplier: 2}}
  super stikkbombz:
    about: It may make one attack on a vehicle, at 10 plus two dice.
    effects:
      - {tag: melta bombs}
      - {if: grenade, set: {penetration: 10}}
  disruption field:
    about: A 6 against armour in close combat always glances at least.
    if: close combat
    swap: {penetration: 6, to: glances}
  chainfist:
    about: It is a power fist that rolls two dice against armour.
    also: [eviscerator]
    effects:
      - {tag: power fist}
      - {if: [close combat, not supporting], set: {penetration dice: at least 2}}
  thunder hammer:
    about: It is a power fist, and a model that survives its wound strikes no blows in the next turn.
    also: [daemonhammer]
    effects:
      - {tag: power fist}
      - {when: wounding, if: close combat, who: victims, tag: cannot fight, lasts: two turns}
      - {when: fighting, if: target has vehicle or walker, text: A vehicle that the hammer hits is also shaken.,
         override: status}
  lightning claws:
    about: It is a power weapon that rolls again when it fails to wound.
    also: [burning fist]
    effects:
      - {tag: power weapon}
      - {if: [close combat, not supporting], dice: {to wound: again if failed}}
  force weapon:
    about: It is a power weapon, and a passed psychic test kills a model that it has wounded.
    effects:
      - {tag: power weapon}
      - {when: wounding, if: close combat, who: victims, test: psychic, hit: {wounds: 1, tag: [ignores armour, ignores
         invulnerable, kills outright]}}
  daemon weapon:
    about: In a turn in which it draws blood, its bearer passes a Leadership test or takes a hit of Strength D6 with no
      save.
    when: wounding
    uses: 1 a turn
    test: Ld
    else: {hit: {S: D6, tag: [ignores armour, ignores invulnerable]}}
  witchblade:
    about: It wounds on a 2+, and triples its bearer's Strength against vehicles.
    also: [singing spear]
    effects:
      - {if: [close combat, not supporting], set: {to wound: 2+}}
      - {if: [close combat, not supporting, target has vehicle or walker], set: {S: [x3, at most 10]}}
  agoniser:
    about: It is a power weapon that wounds on a 4+, and a 6 against armour always glances at least.
    also: [agonizer]
    effects:
      - {tag: power weapon}
      - {if: [close combat, not supporting], set: {to wound: 4+}, swap: {penetration: 6, to: glances}}
  warscythe:
    about: Its blows allow no save of any kind, and roll two dice against armour.
    also: [phase sword, c'tan phase sword]
    effects:
      - {tag: power weapon}
      - {if: [close combat, not supporting], set: {penetration dice: at least 2}}
      - {who: target, if: [close combat, not supporting], set: {invulnerable save: none}}
  anointed weapon:
    about: Its blows wound daemons on a 4+ at worst.
    if: [close combat, not supporting, target has daemon or instability]
    set: {to wound: at worst 4+}
  implant attack:
    about: Each of its unsaved wounds in close combat takes two Wounds.
    if: close combat
    set: {wounds for each hit: 2}
  hellglaive:
    about: It has +1 Strength when it charges.
    if: [charging, close combat]
    set: {S: +1}
  power lance:
    about: It has +1 Initiative when it charges, and -1 otherwise.
    effects:
      - {if: [charging, close combat], set: {I: +1}}
      - {if: [not charging, close combat], set: {I: -1}}
  banshee mask:
    about: It strikes first in the first round of a combat.
    if: first round
    tag: strikes first
  strikes first:
    about: It strikes before every Initiative.
    also: [always strikes first]
    tag: strikes first
  strikes last:
    about: It strikes after every Initiative.
    also: [always strikes last]
    tag: strikes last
  grabba stik:
    about: It fights in full from within 2″ of the enemy.
    also: [long reach]
    tag: fights from support
  lash of torment:
    about: It is a power weapon that fights in full from within 2″ of the enemy.
    tag: [power weapon, fights from support]
  mandiblasters:
    about: It makes a further Strength 4 attack at +2 Initiative, which hits on a 4+.
    also: [scorpion's bite]
    hit: {S: 4, needs: 4+, I: +2}
  bio-plasma:
    about: It makes a further attack at +1 Strength and double Initiative, which hits on a 4+.
    hit: {S: S+1, needs: 4+, I: x2}
  bionik arm:
    about: It makes one automatic Strength 4 hit at Initiative 6.
    hit: {S: 4, needs: 1+, I: 6}
  digital weapons:
    about: It makes a further Strength 4 attack at +2 Initiative, which hits on a 4+.
    also: [digi-lasers, bonus attack]
    like: mandiblasters
  servo-arm:
    about: It makes a further Strength 8 attack that hits on a 4+, strikes last and ignores armour.
    hit: {S: 8, needs: 4+, I: 0, tag: ignores armour}
  warp scream:
    about: Those who attack it have -1 Initiative, down to 1.
    who: attacker
    if: close combat
    set: {I: [-1, at least 1]}
  sacred incense:
    about: Daemons and followers of Chaos who attack it have -1 Initiative, down to 1.
    who: attacker
    if: [close combat, attacker has chaos or daemon or instability]
    set: {I: [-1, at least 1]}
  lash whip:
    about: Those who attack it have -1 Attack, down to 1.
    who: attacker
    if: close combat
    set: {A: [-1, at least 1]}
  wych weapons:
    about: Its foes lose their Attack for two hand weapons, and those under Strength 6 halve their Weapon Skill against
      it.
    effects:
      - {who: attacker, if: close combat, tag: not two hand weapons}
      - {who: attacker, if: [close combat, attacker lacks monster or walker], set: {WS: half}}
  grimoire of true names:
    about: Daemons halve their Weapon Skill against it.
    also: [ghosthelm]
    who: attacker
    if: [close combat, attacker has daemon or instability]
    set: {WS: half}
  holy hatred:
    about: Its blows hit on a 3+ at worst, except against characters, monsters and vehicles.
    also: [preferred enemy, xeno-fighters]
    if: [close combat, target lacks character or monster or vehicle]
    set: {to hit: at worst 3+}
  wolf tooth necklace:
    about: Its blows hit on a 3+ at worst.
    if: close combat
    set: {to hit: at worst 3+}
  goblet of spite:
    about: Its unit's blows hit on a 3+ at worst.
    also: [goblit of spite]
    who: unit
    if: close combat
    set: {to hit: at worst 3+}
  fanatical:
    about: Its unit rolls missed blows again when it charges.
    also: [litanies of hate]
    who: unit
    if: [charging, close combat]
    dice: {to hit: again if failed}
  sanguinius' chosen:
    about: Friendly units within 6″ roll missed blows again when they charge.
    who: friends within 6
    if: [charging, close combat]
    dice: {to hit: again if failed}
  spiky bits:
    about: It rolls one missed blow again in each round.
    if: close combat
    dice: {to hit: again one die}
  terrifying visage:
    about: In each round its foes pass a Leadership test, or hit only on a 6.
    also: [hell mask]
    when: fighting
    who: target
    if: target lacks fearless
    test: their Ld
    else: {who: target, set: {to hit: at best 6+}}
  war shout:
    about: When it charges, its foes pass a Leadership test or have -1 Weapon Skill.
    when: charging
    who: target
    test: their Ld
    else: {who: target, set: {WS: -1}}
  gruesome talismans:
    about: It counts as two models for outnumbering.
    set: {outnumbering weight: 2}
  trophy rack:
    about: It has +1 Leadership for the rest of the game once it has drawn blood in close combat.
    when: wounding
    if: close combat
    set: {Ld: [+1, at most 10]}
    lasts: game
  battle standard:
    about: Its side adds 1 to the result of a combat within 6″.
    also: [sacred standard, wolf totem]
    who: friends within 6
    set: {combat result: +1}
  holy relic:
    about: Once a game, friendly units within 2D6″ gain an Attack for the turn.
    also: [cup of retribution, wolf helm of russ]
    when: fighting
    uses: 1 a game
    who: friends within 2D6
    set: {A: +1}
    lasts: turn
  chapter banner:
    about: It is both a battle standard and a holy relic.
    also: [great company banner]
    like: [battle standard, holy relic]
  standard of retribution:
    about: It is a battle standard, and once a game a friendly unit within 6″ rolls its missed blows again.
    like: battle standard
    effects:
      - {when: fighting, uses: 1 a game, who: a friend within 6, dice: {to hit: again if failed}}
  banner of rage:
    about: Once a game, its unit gains an Attack for a round of combat.
    when: fighting
    uses: 1 a game
    who: unit
    set: {A: +1}
  combat drugs:
    about: It takes drugs for a bonus, at a risk.
    also: [combat drug dispenser]
    when: fighting
    text: Choose or roll its drugs and change its stats to suit. A character rolls a die for each, and loses a Wound on
      a double or dies on a triple.
    override: stat
  challenge:
    about: It may call out an enemy character.
    when: fighting
    if: other has character
    text: It may challenge an enemy character. Those two fight only each other, and their wounds alone decide the
      combat.
    override: wounds
  counter-attack:
    about: Its unengaged models close in when it is charged.
    when: charged
    text: Its models that are not in contact may move up to 6″ to join the fight.
    override: move
  psycho blastas:
    about: It fires its guns in place of striking when it charges.
    when: charging
    text: It fires its guns before any blow is struck, in place of its own attacks.
    override: wounds
  gaze of death:
    about: It may strike everything near it in place of its attacks.
    when: fighting
    text: In place of its attacks, it may deal a Strength 4 hit with no armour save to each enemy under an ordnance
      marker centred on it.
    override: wounds
  sustained assault:
    about: Each of its hits earns another attack.
    when: fighting
    text: Each blow that hits earns it a further attack.
    override: wounds
  battle frenzy:
    about: Its number of Attacks is rolled on a die in each round.
    also: [random attacks]
    if: close combat
    set: {A: D6}
  implant injector:
    about: Its drugs may be triggered for the rest of the game.
    when: fighting
    text: If its injectors are running, each model rolls a die for its Attacks, and dies after striking on a 6.
    override: stat
  vexantrope:
    about: A living foe must pass a Leadership test to strike it, or else strikes another model.
    when: fighting
    override: wounds
  bedlam staff:
    about: A model that survives its wound strikes no blows in the next turn, and a vehicle that it hits is shaken.
    when: fighting
    override: status
  needle of desire:
    about: It wounds on a 2+, and a survivor passes a Leadership test or loses D3 more Wounds.
    when: fighting
    override: wounds
  close order drill:
    about: It has +1 Leadership and +1 Initiative while all its bases touch.
    when: fighting
    override: stat
  mark of the wulfen:
    about: It fights alone, with D3 more Attacks in each round.
    when: fighting
    override: stat
  acrobatic:
    about: Before it strikes, it may move into contact with any model of the enemy unit.
    when: fighting
    override: move
  bodyguard:
    about: As a round begins, it may change places with the leader whom it guards.
    also: [for the chapter]
    when: fighting
    override: move
  lightning field:
    about: Each wound that its unit takes in close combat sends a Strength 3 hit back.
    when: fighting
    override: wounds
  defend:
    about: It may choose to strike last, and then be hit only on a 6.
    when: fighting
    override: stat
  disemboweller blades:
    about: Each of its hits rolls twice to wound.
    when: fighting
    override: wounds
  brush aside blow:
    about: It ignores the first hit that it takes in each round.
    when: fighting
    override: wounds
  misdirect:
    about: In the enemy's Assault phase, it may fall back in any direction before blows are struck.
    when: fighting
    override: move
  wolf pelt:
    about: It has +1 Attack when it counter-attacks.
    when: charged
    override: stat
  shard of the monolith:
    about: It has +1 Strength and +1 Initiative, and must move at the nearest enemy, assault and advance.
    set: {S: +1, I: +1}
    tag: [must advance, must charge, must pursue]
  grail:
    about: Friendly units within 6″ advance with one more die, and drop the lowest.
    who: friends within 6
    dice: {advance: add 1 keep highest}
  neuro-gauntlet:
    about: Its blows wound on a 4+, and allow no armour save.
    if: close combat
    set: {to wound: 4+}
    tag: ignores armour
  bio-meltdown:
    about: Its death deals a Strength 5 hit to each enemy model within 1″.
    when: on death
    who: enemies within 1
    hit: {S: 5, each model: yes}
  standard of devastation:
    about: It is a battle standard, and once a game a unit within 6″ may shoot in the enemy's Assault phase.
    like: battle standard
    effects:
      - {when: start of enemy assault, text: Once a game a friendly unit within 6″ may shoot now., override: wounds}
  standard of fortitude:
    about: It is a battle standard, and once a game a unit within 6″ fires as though it had not moved.
    like: battle standard
    effects:
      - {when: own shooting phase, uses: 1 a game, who: a friend within 6, tag: counts as still}
  white scars chapter banner:
    about: It is both a battle standard and a horsetail talisman.
    like: battle standard
    effects:
      - {who: friends within 6, if: has infantry or bike, tag: fleet}
  poison blades:
    about: After the round, it makes one more poisoned attack on a model in contact.
    when: fighting
    override: wounds
