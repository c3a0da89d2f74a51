# How the source has the plant taken intact is unknown, so the attacker must hold it at the end.
name: Power Plant
about: A small guard must keep a power plant until help comes.

forces:
  attacker:
    chart: &chart {hq: 1-2, elites: 0-3, troops: 2-6, fast attack: 0-3, heavy support: 0-3}
  defender:
    chart: *chart

groups:
  guard: {side: defender, slot: [hq, troops], called: the guard}
  relief: {side: defender, not in: guard, called: the relief}
  infiltrators: {side: attacker, rule: infiltrate}
  assault: {side: attacker, not in: infiltrators, called: the assault force}

markers:
  plant: {size: 6, terrain: ruins}

steps:
  - {step: roll off, title: Edges}
  - {step: choose edge, title: Edges, side: winner, edges: long}
  - step: place marker
    title: The plant
    side: defender
    marker: plant
    region: [within 12 of own edge, beyond 12 of short edges, beyond 24 of enemy edge]
  - {step: deploy, title: The guard, side: defender, group: guard, region: within 12 of plant}
  - {step: deploy, title: Infiltrators, side: attacker, group: infiltrators, region: [beyond 18 of enemy models, beyond 18 of plant]}
  - {step: first turn, title: First turn, goes to: attacker}

battle:
  turns: 4
  extra turns: random
  arrivals:
    - {group: relief}
    - {group: assault, turn: 1}
  score: none
  win:
    - {side: attacker, if: {holds: plant}}
  otherwise: defender
