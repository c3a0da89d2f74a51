name: Pursuit
about: A routed army is being chased. It must rally on its reinforcements and strike back.

options:
  quota:
    about: How many units flee, and how many pursue
    values:
      whole: Two for each full 500 points
      pro-rata: One for each full 250 points
  first-turn:
    about: Who takes the first turn
    values:
      roll-off: The winner of a roll-off chooses
      attacker: The attacker
      defender: The defender
  regroup:
    about: What a fleeing unit needs for its first rally
    values:
      test-only: A Morale test alone
      normal: The usual conditions too
  fall-back:
    about: How far fleeing units fall back until they rally
    values:
      2d6: 2D6″, whatever their type
      by-type: 3D6″ for fast troops
  caught:
    about: A fleeing unit that the opening advance reaches
    values:
      fight: Turns and fights
      test: Must regroup or die
  draw-margin:
    about: The lead that is still a draw
    values:
      0: None
      10: Up to 10% of the points limit

forces:
  attacker:
    chart: &chart {hq: 1-2, elites: 0-3, troops: 2-6, fast attack: 0-3, heavy support: 0-3}
  defender:
    chart: *chart

groups: {1: Section 1, 2: Section 2, A: Section A, B: Section B}

zones:
  reinforcements: {side: defender, within: 12}

steps:
  - step: split
    title: Sections
    text: These units are on the run. The rest wait by your edge as reinforcements.
    side: defender
    quota: &quota
      by option: quota
      whole: {units: 2, per: 500, at least: 2}
      pro-rata: {units: 1, per: 250, at least: 1}
    chosen: 1
    rest: 2
  - step: split
    title: Sections
    text: These units give chase. The rest arrive from reserve, from turn 2.
    side: attacker
    quota: *quota
    chosen: A
    rest: B
  - {step: roll off, title: Edges, text: The higher roller takes a long edge.}
  - {step: choose edge, title: Edges, side: winner, edges: long}
  - {step: deploy, title: Reinforcements, side: defender, group: 2}
  - step: line up
    title: Line up
    text: They start on the attacker's edge, and will run straight for yours.
    side: defender
    group: 1
    edge: attacker
  - {step: rolled move, title: Fall back, side: defender, group: 1, dice: 4D6, towards: own edge}
  - {step: line up, title: Pursue, side: attacker, group: A, edge: attacker, behind: 1}
  - {step: rolled move, title: Pursue, side: attacker, group: A, dice: 2D6, towards: quarry}
  - {step: first turn, title: First turn, goes to: $first-turn}

battle:
  turns: 6
  draw margin: $draw-margin
  routed:
    - group: 1
      regroup: $regroup
      dice: {by option: fall-back, 2d6: 2D6, by-type: by type}
  opening move: {group: A, caught: $caught}
  reserves: [B]
