# This is a fan mission from geocities.datacellar.net/Area51/Station/2246, in our own words.
name: Point Defence
about: The defender digs in round an objective, and does not know where the blow will fall.
order: 13

story: >
  The defender has had a night to dig in round a place that must not fall, and no word of where the enemy is.
  The attacker has watched the digging, and will come from the side that it likes least.
aims:
  attacker: See where the defender stands, and then choose the weakest side.
  defender: Guard every side, and keep a sound unit by the objective.

forces:
  attacker:
    chart: &chart {hq: 1-2, elites: 0-3, troops: 2-6, fast attack: 0-3, heavy support: 0-3}
  defender:
    chart: *chart

groups:
  infiltrators: {side: attacker, rule: infiltrate}
  flankers: the flanking infiltrators

markers:
  objective: {at: centre, size: 2}

steps:
  - {step: pick, title: Infiltrators, side: attacker, from: infiltrators, count: any, chosen: flankers}
  - {step: deploy, title: Defender deploys, side: defender, region: anywhere}
  - {step: place obstacles, title: Obstacles, side: defender, kind: wire, count: D3+3}
  - {step: choose edge, title: Edge, side: attacker, edges: any}
  - {step: first turn, title: First turn, goes to: defender}

battle:
  arrivals:
    - {group: flankers, edges: any}
    - {group: attacker, turn: 1}
  score:
    - enemy losses
    - {for: holding, ground: objective, worth: 200}
