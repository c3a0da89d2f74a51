# This is a fan mission from incubi.tripod.com/warp1.htm, in our own words.
name: Warped Saga
about: The attacker must cross the whole table and lay a hand on one structure before time runs out.
order: 17

story: >
  Something is stirring in an old ruin behind the defender’s lines, and one touch would wake it. The attacker
  has the whole field to cross, and nobody knows how long there is.
aims:
  attacker: Get any one model into contact with the structure. Speed matters more than losses.
  defender: Stop the fastest units first, and stand in the way of the rest.

forces:
  attacker:
    chart: &chart {hq: 1-2, elites: 0-3, troops: 2-6, fast attack: 0-3, heavy support: 0-3}
  defender:
    chart: *chart

markers:
  structure: {size: 4, terrain: ruins}

steps:
  - {step: roll off, title: Edges, text: The higher roller takes a long edge and places first.}
  - {step: choose edge, title: Edges, side: winner, edges: long}
  - {step: place marker, title: The structure, side: defender, marker: structure, region: [within 6.25 of own edge, beyond 5.75 of own edge],
     text: Its near side stands 4″ from the defender's edge.}
  - {step: deploy, title: Deploy, side: winner, alternate: yes}
  - {step: first turn, title: First turn}

zones:
  start line: {side: attacker, within: 4}
  picket: {side: defender, within: 8}

battle:
  turns: 4
  extra turns: [2+, 3+, 4+, 5+, 6]
  score: none
  win: [{side: attacker, if: {units: attacker, reaches: structure}, at once: yes}]
  otherwise: defender
