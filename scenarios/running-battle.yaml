# This is a fan mission from geocities.datacellar.net/Area51/Station/2246, in our own words.
name: Running Battle
about: Two armies race side by side down the length of the table, fighting as they go.
order: 14

story: >
  Two armies are making for the same place along the same valley. Each wants to get there first, and in one
  piece, and neither can ignore the other.
aims:
  attacker: &aim Get far along the table with your units whole. Kills count only for what they deny the enemy.
  defender: *aim

forces:
  attacker:
    chart: &chart {hq: 1-2, elites: 0-3, troops: 2-6, fast attack: 0-3, heavy support: 0-3}
  defender:
    chart: *chart

steps:
  - {step: roll off, title: Quarters, text: The higher roller takes a quarter and deploys first.}
  - {step: choose quarter, title: Quarters, side: winner, other: same short edge}
  - {step: deploy, title: First army, side: winner, region: own quarter}
  - {step: deploy, title: Second army, side: loser, region: own quarter}
  - {step: first turn, title: First turn}

battle:
  score: [{for: survivors, feet from: [short, touching own quarter]}]
