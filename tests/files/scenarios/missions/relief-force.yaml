# The source's list of ways to win is lost, so Victory Points decide it. The outpost is at the defender's edge.
name: Relief Force
about: Raiders have come between an outpost and the column that is marching to its aid.

forces:
  attacker:
    share: 1/2
    chart: {elites: 0-4, troops: 1-6, fast attack: 0-5}
  defender:
    chart: {hq: 1-2, elites: 0-1, troops: 2-6, fast attack: 0-1, heavy support: 0-5}

groups:
  infiltrators: {side: attacker, rule: infiltrate}
  raiders: {side: attacker, not in: infiltrators}

regions:
  outpost: [within half of defender edge, beyond 14 of centre line]
  road: [within half of attacker edge, beyond 14 of centre line]

steps:
  - {step: pick, title: Two halves, side: defender, count: at least 1, points: 1/2, chosen: garrison, rest: column}
  - {step: choose edge, title: The outpost, side: defender, edges: short}
  - {step: deploy, title: Garrison, side: defender, group: garrison, region: outpost}
  - {step: deploy, title: Column, side: defender, group: column, region: road}
  - {step: deploy, title: Raiders, side: attacker, group: raiders, region: [outside outpost, outside road, beyond 18 of enemy models]}
  - {step: deploy, title: Infiltrators, side: attacker, group: infiltrators, region: beyond 18 of enemy models}
  - {step: first turn, title: First turn, goes to: attacker}

battle:
  retreat: {garrison: defender, column: attacker, attacker: long}
  score:
    - {for: enemy losses, side: defender}
    - {for: enemy losses, side: attacker, units: column}
    - {for: enemy losses, side: attacker, units: garrison, lost outside: outpost}
