# This is a fan mission from geocities.datacellar.net/Area51/Station/2246, in our own words.
name: Escalation
about: A skirmish between patrols draws in both armies, and neither will let go.
order: 15

story: >
  Two patrols have met by chance, and each has called for help. What began as a skirmish is drawing in both
  armies, with fresh squads behind every one that falls.

forces:
  attacker:
    chart: &chart {hq: 1-2, elites: 0-3, troops: 2-6, fast attack: 0-3, heavy support: 0-3}
  defender:
    chart: *chart

groups:
  waves: {slot: troops, transports: no, called: the waves}

steps:
  - {step: roll off, title: Quarters, text: The higher roller takes a quarter.}
  - {step: choose quarter, title: Quarters, side: winner}
  - {step: pick, title: Vanguards, side: each, points: 1/2, chosen: vanguard, rest: reserves}
  - {step: roll off, title: Deploy, text: The higher roller places the first unit.}
  - {step: deploy, title: Deploy, side: winner, alternate: yes, group: vanguard, region: [in own quarter, beyond 18 of enemy models]}
  - {step: first turn, title: First turn}

battle:
  arrivals: [{group: reserves, edges: touching own quarter, region: own quarter}]
  returning: [waves]
