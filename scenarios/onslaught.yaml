# This is a fan mission from geocities.datacellar.net/Area51/Station/2246, in our own words.
name: Onslaught
about: Wave after wave comes on, and the defender must keep it from the ground.
order: 11

story: >
  The attacker has troops to spare and means to spend them. Every squad that falls is replaced by another, and
  the ground is all that counts.
aims:
  attacker: Your Troops come back when they die, so push them on. Take three quarters.
  defender: Every quarter that the attacker does not hold is yours, so one sound unit in it is enough.

forces:
  attacker:
    chart: &chart {hq: 1-2, elites: 0-3, troops: 2-6, fast attack: 0-3, heavy support: 0-3}
  defender:
    chart: *chart

groups:
  waves: {side: attacker, slot: troops, transports: no, called: the attack waves}

steps:
  - {step: roll off, title: Edges, text: The higher roller takes a long edge.}
  - {step: choose edge, title: Edges, side: winner, edges: long}
  - {step: deploy, title: Defender deploys, side: defender, region: within half of own edge}
  - {step: deploy, title: Attacker deploys, side: attacker, region: within 9 of own edge}
  - {step: first turn, title: First turn}

battle:
  returning: [waves]
  score: [{for: holding, ground: quarters, worth: 1, unheld: defender}]
