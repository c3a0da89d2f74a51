name: Pursuit
about: A routed army is being chased. It must rally on its reinforcements and strike back.
order: 1

story: >
  The line has broken. What is left of the defender’s front is running for the rear, with the enemy’s fastest
  troops at its heels. But fresh companies are waiting up ahead, and the pursuers have outrun their own army.
  If the fugitives can be made to turn and stand, the hunters will find themselves alone.
aims:
  attacker: Catch the runners before they rally, and hold on until your reserves arrive.
  defender: Rally, join your reinforcements, and strike while the pursuers are few.

options:
  quota:
    about: How many units flee, and how many pursue
    values:
      whole: Two a side for each full 500 points
      pro-rata: One a side for each full 250 points
  first-turn:
    about: Who takes the first turn
    values:
      roll-off: The winner of a roll-off chooses
      attacker: The attacker
      defender: The defender
  regroup:
    about: What a fleeing unit needs to stop running
    values:
      test-only: Only to pass a Morale test
      normal: The test, half strength and no enemy near
  fall-back:
    about: How far a fleeing unit runs each turn
    values:
      2d6: 2D6″, whatever its type
      by-type: 2D6″, or 3D6″ for fast troops
  caught:
    about: If the pursuers’ free move catches a unit
    values:
      fight: It turns and fights
      test: It must pass a Morale test or die
  draw-margin:
    about: Whether a narrow lead wins
    values:
      0: Any lead in Victory Points wins
      10: It must top 10% of the points limit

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
