name: Every Step
about: A mission for the tests, which needs each of the window's tools for setting up.
forces:
  attacker:
    chart: &chart {hq: 1-2, elites: 0-3, troops: 2-6, fast attack: 0-3, heavy support: 0-3}
  defender:
    chart: *chart
markers:
  beacon: {size: 2}
steps:
  - {step: choose quarter, title: Quarters, side: attacker}
  - {step: place marker, title: Beacon, side: defender, marker: beacon, region: within 6 of centre}
  - {step: tell, title: Dusk, text: The light is failing.}
  - {step: deploy, title: Attacker, side: attacker, region: [in own quarter, beyond 12 of beacon], may reserve: yes}
  - {step: place obstacles, title: Wire, side: defender, kind: wire, count: 2, region: own quarter}
  - {step: pick, title: Vanguard, side: defender, points: 1/2, chosen: vanguard, rest: rearguard}
  - {step: deploy, title: Defender, side: defender, group: vanguard, region: [beyond 18 of enemy models]}
  - {step: free move, title: Scouting, side: defender, group: vanguard, distance: D6}
  - {step: roll, title: Priorities, as: priority, dice: D4, side: each}
  - {step: first turn, title: First turn, goes to: attacker}
battle:
  turns: 2
  arrivals: [{group: rearguard}]
  score:
    - {for: holding, ground: quarters, worth: [1, 2, 3, 4], starting at: priority}
    - {for: holding, ground: beacon, worth: 10}
  win: [{side: attacker, if: {units: defender, are: dead, count: all}, at once: yes}]
