# Every chart and distance that the referee uses. Distances are in inches; a roll needed is the lowest
# face that succeeds. docs/rules.md and docs/attacks.md say which figures are unconfirmed, and the first
# says how to use your own copy.

# `dice` is the number of D6 for falling back and advancing. `terrain` is what difficult ground does:
# slows (the best of some dice), dangerous (a die for each model), or bogs (may immobilise).
types:
  infantry: {move: 6, assault: 6, dice: 2, terrain: slows}
  monster: {move: 6, assault: 6, dice: 2, terrain: slows}
  jump: {move: 12, assault: 6, dice: 3, terrain: dangerous, flies: yes}
  bike: {move: 12, assault: 6, dice: 3, terrain: dangerous}
  jetbike: {move: 12, assault: 6, dice: 3, terrain: dangerous, flies: yes}
  cavalry: {move: 6, assault: 12, dice: 3, terrain: dangerous}
  walker: {move: 6, assault: 6, dice: 2, terrain: slows}
  vehicle: {move: 12, assault: 0, dice: 0, terrain: bogs}

movement:
  fast_vehicle: 24
  coherency: 2
  squadron_coherency: 4
  enemy_gap: 1
  contact_slack: 0.05    # a move that ends this near its target is completed
  slowed_dice: 2
  mishap: 1              # this face or less kills in dangerous ground, and immobilises a vehicle
  careful_speed: 6       # a vehicle that goes further through difficult ground rolls two dice
  skimmers_test_leaving: yes  # skimmers and jetbikes test on leaving difficult ground, as well as on landing in it
  skimmer_mishap: destroyed   # what a mishap does to a skimmer
  fleet_dice: 1
  join: 2
  hatch: 2               # getting in and out
  unload_after: 12       # the furthest that a transport may move and still unload
  reserves: [7, 4, 3, 2] # turn by turn; the last holds from then on

# docs/tables.md explains each trait.
terrain:
  woods: {movement: difficult, cover: 5, sight: dense}
  ruins: {movement: difficult, cover: 4, sight: dense}
  bushes: {movement: clear, cover: 6, sight: clear}
  wall: {movement: difficult, cover: 4, cover_from: behind, sight: clear}
  hill: {movement: clear, sight: raised}
  rocks: {movement: impassable, sight: blocks}
  building: {movement: impassable, sight: blocks}
  wreck: {movement: difficult, cover: 4, sight: blocks, layer: obstacle}
  river: {movement: difficult, sight: clear}
  road: {movement: clear, sight: clear, layer: paving}
  bridge: {movement: clear, sight: clear, layer: paving}
  marsh: {movement: difficult, cover: 6, sight: clear}
  crater: {movement: difficult, cover: 5, sight: clear}
  wire: {movement: difficult, clear_for: [jump, jetbike, walker, vehicle, skimmer], sight: clear, layer: obstacle}
  tank traps: {movement: clear, impassable_for: [walker, vehicle], cover: 5, sight: clear, layer: obstacle}
  bunker:
    movement: difficult
    impassable_for: [monster, bike, jetbike, cavalry, walker, vehicle, skimmer]
    cover: 3
    sight: blocks
  trench: {movement: clear, difficult_for: [bike, cavalry, vehicle], cover: 4, sight: clear}

morale:
  dice: 2
  always_passes: 2
  leadership: 7          # for a unit with no stat line
  under_half: -1
  outnumbered: [-1, -2, -3, -4]  # at all, 2:1, 3:1, 4:1
  shooting_losses: 0.25
  regroup_clearance: 6
  regroup_move: 3
  difficult_pace: 0.5    # of a fall-back move
  crossfire_margin: 0
  consolidate: 3
  pile_in: 6

sight:
  dense_depth: 6         # how far sight goes into woods and ruins
  screen_gap: 2          # a unit that blocks sight also closes gaps this wide between its models
  wall_reach: 1          # how near a model must be to the wall that shelters it
  hull_down: 0.5         # the share of a vehicle that must be hidden

shooting:
  to_hit: [6, 5, 4, 3, 2]  # by BS, from 1; the last holds from then on
  rapid_range: 12
  steady_shots: 2        # of a rapid fire weapon or a pistol, standing still
  character_shelter: 6
  passengers: 0.5        # the share that may fire from a closed transport, rounded up
  gets_hot: 1            # this face or less, to hit
  melta_range: 0.5       # of the weapon's range
  melta_dice: 1          # extra, against armour
  sniper_hits: 2
  sniper_wounds: 4
  sniper_against_armour: 0  # added to its D6, in place of its S

markers:
  blast: 3               # across
  ordnance: 5
  partly_under: 4
  holds: 5               # otherwise an ordnance, barrage or deep strike marker drifts
  template_length: 8
  template_width: 3
  deep_strike: 5
  deep_strike_dice: 2    # how far that marker drifts

night:
  dice: 2                # for how far a unit sees
  inches_each: 3         # for each pip
  blind_drift: 2         # a barrage at an unseen target drifts this many times as far

wounds:
  weakest: -3            # the least S - T that can wound
  to_wound: [6, 6, 5, 4, 3, 2]  # by S - T, from the weakest up; the last holds from then on
  outright: 2            # S of this many times T kills outright

vehicles:
  pace: {all_guns: 0, one_gun: 6}  # the furthest that it may move and still fire
  fast_pace: {all_guns: 6, one_gun: 12}
  walker_guns: 2         # after moving
  ordnance_dice: 2       # against armour; the best counts
  skimming: 6            # a skimmer that went further is only glanced, and crashes if immobilised
  open_topped: 1         # added to the damage roll
  open_topped_markers: 2 # hits for each blast or template hit on an open-topped vehicle
  glancing: [shaken, shaken, stunned, immobilised, weapon lost, destroyed]
  penetrating: [stunned, immobilised, weapon lost, destroyed, destroyed, explodes]
  explosion_dice: 1      # for its reach, in inches
  explosion_wounds: 4
  passenger_wounds: 4

assault:
  support: 2             # a model this near the enemy, but not in contact, makes plain attacks
  support_attacks: 1
  charging: 1            # extra attacks
  two_hand_weapons: 1
  hit_better: 3          # with the higher WS
  hit_level: 4
  hit_outclassed: 5
  outclassed: 2          # the target's WS is more than this many times the attacker's
  fist: 2                # times S
  strongest: 10
  monster_dice: 2        # against armour
  in_cover: 0.5          # the share of a charged unit that must be in cover for it to strike first
  slow_vehicle: 6
  hit_slow_vehicle: 4
  hit_fast_vehicle: 6    # and any skimmer
  krak_grenades: {S: 6, dice: 1}
  melta_bombs: {S: 8, dice: 2}

victory:
  lost: 1
  crippled: 0.5
  survivor_whole: 0.75   # of its models, for a survivor to be worth all its cost
  survivor_half: 0.25    # and to be worth the crippled share

# What a suggested result assumes wherever a stat is missing.
stand_in: {WS: 3, BS: 3, S: 3, T: 3, I: 3, A: 1, Sv: 5, armour: 11, range: 24, gun_S: 3, vehicle_gun_S: 7}
