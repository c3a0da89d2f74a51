# This is a fan mission from geocities.datacellar.net/Area51/Station/2246, in our own words.
name: Last Stand
about: A few are surrounded, and must sell their lives dearly or break out.
order: 10

story: >
  The column has been run to ground at a ruin in open country, and the ring has closed round it. Nobody inside
  expects quarter, so nobody will run. They can make the victory cost more than it is worth, or get one survivor
  out to tell of it.
aims:
  attacker: Leave no gap in the ring, and spend your troops sparingly.
  defender: Destroy as many points as your own army cost, or break one model out.

options:
  escape:
    about: Where the defender may break out
    values:
      short: By a short edge, through the siege lines
      any: By any edge, as first written

forces:
  attacker:
    chart: {hq: 1-2, elites: 0-1, troops: 2-6, fast attack: 0-1, heavy support: 0-1}
  defender:
    share: 1/2
    chart: {hq: 0-2, elites: 0-3, troops: 0-6, fast attack: 0-1, heavy support: 0-1}

markers:
  redoubt: {at: centre, size: 8, terrain: ruins}

regions:
  siege lines: [within 18 of any edge, beyond 24 of centre]
  perimeter: within 18 of centre

special rules:
  nowhere to run: {about: It takes no Morale tests., swap: {morale: fail, to: pass}}

steps:
  - {step: deploy, title: Attacker deploys, side: attacker, region: siege lines}
  - {step: deploy, title: Defender deploys, side: defender, region: perimeter}
  - {step: first turn, title: First turn, goes to: defender}

battle:
  rules: [{group: defender, rules: [nowhere to run]}]
  retreat: {own: any}
  exits: [{group: defender, edges: $escape}]
  score: [{for: enemy losses, side: defender}]
  win:
    - {side: defender, if: {units: defender, are: [left, fled]}, at once: yes}
    - {side: defender, if: {score: army cost}}
  otherwise: attacker
