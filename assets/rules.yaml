# Every chart and distance that the referee uses. Distances are in inches; a roll needed is the lowest
# face that succeeds. docs/rules.md says which figures are unconfirmed, and how to use your own copy.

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
  fleet_dice: 1
  join: 2
  hatch: 2               # getting in and out
  unload_after: 12       # the furthest that a transport may move and still unload
  reserves: [7, 4, 3, 2] # turn by turn; the last holds from then on

terrain:
  woods: {movement: difficult, cover: 5, sight: dense}
  ruins: {movement: difficult, cover: 4, sight: dense}
  bushes: {movement: clear, cover: 6, sight: clear}
  wall: {movement: difficult, cover: 4, sight: clear}
  hill: {movement: clear, sight: raised}
  rocks: {movement: impassable, sight: blocks}
  building: {movement: impassable, sight: blocks}
  wreck: {movement: difficult, cover: 4, sight: blocks}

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

victory:
  lost: 1
  crippled: 0.5

# What a suggested result assumes wherever a stat is missing.
stand_in: {WS: 3, BS: 3, S: 3, T: 3, I: 3, A: 1, Sv: 5, armour: 11, range: 24, gun_S: 3, vehicle_gun_S: 7}
