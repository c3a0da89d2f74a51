# The shape of the source's zones is unknown, so the defender has a strip.
name: Commando Raid
about: Light troops slip behind the lines to silence a battery.

forces:
  attacker:
    chart: {hq: 1-2, elites: 0-4, troops: 2-6, fast attack: 0-5}
  defender:
    chart: {hq: 1-2, elites: 0-1, troops: 0-6, fast attack: 0-1, heavy support: 1-7}

groups:
  battery: {side: defender, slot: heavy support, called: the battery}
  infiltrators: {side: attacker, rule: infiltrate}
  commandos: {side: attacker, not in: infiltrators}

steps:
  - {step: choose edge, title: Edges, side: defender, edges: long}
  - {step: deploy, title: Defender deploys, side: defender, region: within 15 of own edge, may reserve: yes}
  - {step: deploy, title: Attacker deploys, side: attacker, group: commandos, region: beyond 18 of enemy zone}
  - {step: deploy, title: Infiltrators, side: attacker, group: infiltrators, region: beyond 18 of enemy models}
  - {step: first turn, title: First turn, attacker on: 1-4}

battle:
  deep strike: [attacker]
  score:
    - enemy losses
    - {for: enemy losses, side: attacker, units: battery, are: destroyed, why: Silenced}
    - {for: survivors, side: defender, units: battery}
