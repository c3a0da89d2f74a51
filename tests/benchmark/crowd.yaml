name: Crowd
about: Both armies stand where the benchmark puts them, and one mob makes a rolled move.

forces:
  attacker: {chart: &chart {hq: 0+, elites: 0+, troops: 0+, fast attack: 0+, heavy support: 0+}}
  defender: {chart: *chart}

groups: {mob: The mob, host: The host}

zones:
  attacker's ground: {side: attacker, within: 24}
  defender's ground: {side: defender, within: 24}

steps:
  - {step: split, side: attacker, quota: {units: 1, per: 100000}, chosen: mob, rest: host}
  - {step: choose edge, side: attacker, edges: any}
  - {step: deploy, side: attacker}
  - {step: deploy, side: defender}
  - {step: rolled move, title: Run, side: attacker, group: mob, dice: 2D6, towards: own edge}
  - {step: first turn, goes to: attacker}
