name: Pitched Battle
about: Two equal armies face each other across the table, and deploy a unit at a time.
order: 3

story: >
  Two armies have marched in sight of each other for days, and neither will give up this ground.
  There is no ambush and no trick: each commander watches the other’s line take shape, and answers it.

options:
  depth:
    about: How far from its edge each army may deploy
    values:
      12: Up to 12″
      18: Up to 18″, for an earlier clash
  turns:
    about: How long the battle lasts
    values:
      6: Six turns
      4: Four turns
  first-turn:
    about: Who takes the first turn
    values:
      roll-off: The winner of a roll-off chooses
      winner-first: The winner of a roll-off must go first
  light:
    about: When the battle is fought
    values:
      day: By day
      night: At night, when a unit must roll to see its target
  length:
    about: Whether the last turn is certain
    values:
      fixed: The battle ends after its last turn
      random: After its last turn, a die may give more

forces:
  attacker:
    chart: &chart {hq: 1-2, elites: 0-3, troops: 2-6, fast attack: 0-3, heavy support: 0-3}
  defender:
    chart: *chart

zones:
  attacker's line: {side: attacker, within: $depth}
  defender's line: {side: defender, within: $depth}

steps:
  - {step: roll off, title: Edges, text: The higher roller takes a long edge.}
  - {step: choose edge, title: Edges, side: winner, edges: long}
  - step: deploy
    title: Deploy
    text: Take turns to place one unit. Whoever did not choose the edge begins.
    side: loser
    alternate: yes
  - {step: first turn, title: First turn, goes to: $first-turn}

battle:
  turns: $turns
  night: $light
  extra turns: $length
