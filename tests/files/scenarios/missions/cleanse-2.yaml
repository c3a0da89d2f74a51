# Quarters decide the game, and the score is its tournament points. The source's set-up is unknown.
name: Cleanse II
about: Each army must sweep the other from as much of the table as it can.

forces:
  attacker:
    chart: &chart {hq: 1-2, elites: 0-3, troops: 2-6, fast attack: 0-3, heavy support: 0-3}
  defender:
    chart: *chart

groups:
  infiltrators: {rule: infiltrate}
  general: {slot: hq, transports: no, dearest: yes}
  pride: {dearest: yes}

steps:
  - {step: roll off, title: Quarters}
  - {step: choose quarter, title: Quarters, side: winner}
  - step: deploy
    title: Deploy
    side: loser
    alternate: yes
    region: [in own quarter, beyond 18 of enemy models]
    order: [heavy support, troops, elites, hq, fast attack]
  - {step: free move, title: Infiltrators, side: each, group: infiltrators}
  - {step: first turn, title: First turn}

battle:
  deep strike: yes
  retreat: {own: touching own quarter}
  score:
    - {for: bonus, worth: 1, why: A unit in the enemy's quarter, if: {units: own, are: sound, in: enemy zone}}
    - {for: bonus, worth: 1, why: The general lives, if: {units: [own, general], are: alive}}
    - {for: bonus, worth: 1, why: The dearest unit stands, if: {units: [own, pride], are: sound}}
    - {for: bonus, worth: -1, why: No quarter is held, if: {holds: quarters, count: none}}
    - {for: bonus, worth: -1, why: No enemy unit is broken, if: {units: enemy, are: halved, count: none}}
  win:
    - {side: attacker, if: {holds: quarters, count: most}}
    - {side: defender, if: {holds: quarters, count: most}}
  otherwise: draw
