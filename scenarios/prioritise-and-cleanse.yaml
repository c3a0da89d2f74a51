# This is a fan mission from geocities.datacellar.net/Area51/Station/2246, in our own words.
name: Prioritise & Cleanse
about: Both armies want the table's quarters, but each wants a different one most.
order: 16

story: >
  Both armies have orders to clear the same ground, but the orders come late and do not agree on what matters. A
  quarter that is nothing to one commander may be everything to the other.

forces:
  attacker:
    chart: &chart {hq: 1-2, elites: 0-3, troops: 2-6, fast attack: 0-3, heavy support: 0-3}
  defender:
    chart: *chart

steps:
  - {step: roll off, title: Quarters, text: The higher roller takes a quarter and places first.}
  - {step: choose quarter, title: Quarters, side: winner}
  - {step: deploy, title: Deploy, side: winner, alternate: yes, region: own quarter}
  - {step: roll, title: Priorities, as: priority, dice: D4, side: each,
     text: "The quarter that you roll is worth 1 to you, and the next ones clockwise 2, 3 and 4."}
  - {step: first turn, title: First turn}

battle:
  turns: 5
  score: [{for: holding, ground: quarters, worth: [1, 2, 3, 4], starting at: priority}]
