# This is a fan mission from geocities.datacellar.net/Area51/Station/2246, in our own words.
name: Salvation
about: One stranded unit must be brought home before the enemy finds it.
order: 12

story: >
  One squad has been cut off with news that must reach its own lines. It has gone to earth in a far corner of
  the field, and both armies are marching to find it. It is safe only while it lies still.
aims:
  attacker: Wipe out the stranded unit. Nothing else counts.
  defender: Walk the stranded unit off your edge, or keep one of its models alive to the end.

forces:
  attacker:
    chart: &chart {hq: 1-2, elites: 0-3, troops: 2-6, fast attack: 0-3, heavy support: 0-3}
  defender:
    chart: *chart

groups:
  infantry: {side: defender, type: infantry}
  stranded: the stranded unit
  rescuers: {side: defender, not in: stranded}

special rules:
  unseen:
    about: The enemy may not shoot at it, assault it or come within 12″ of it.
    tag: cannot be attacked
    set: {enemy gap: 12}

steps:
  - {step: pick, title: The stranded unit, side: defender, from: infantry, count: 1, chosen: stranded}
  - {step: deploy, title: The stranded unit, side: defender, group: stranded, region: [within 12 of long edges, within 12 of short edges]}
  - {step: choose edge, title: Edges, side: attacker, edges: away from stranded, other: none}
  - {step: choose edge, title: Edges, side: defender, edges: [away from stranded, not attacker], other: none}
  - {step: first turn, title: First turn, goes to: defender}

battle:
  turns: 7
  arrivals:
    - {group: rescuers, turn: 1}
    - {group: attacker, turn: 1}
  exits: [{group: stranded, edges: own}]
  rules:
    - group: stranded
      rules: [unseen]
      until:
        any:
          - {turn: 3}
          - {units: stranded, are: [moved, fired]}
          - {units: rescuers, reaches: within 12 of stranded}
  score: none
  win:
    - {side: defender, if: {units: stranded, are: left}, at once: yes}
    - {side: attacker, if: {units: stranded, are: dead}, at once: yes}
  otherwise: defender
