# No one would play this. It uses every step and battle key that regions and groups bring.
name: Every Key
forces:
  attacker:
    chart: &chart {hq: 1-2, elites: 0-3, troops: 2-6, fast attack: 0-3, heavy support: 0-3}
  defender:
    chart: *chart
groups:
  guns: {side: defender, slot: heavy support, called: the big guns}
  waves: {side: attacker, slot: troops, transports: no}
  runners: the messengers
markers:
  well: {at: centre, size: 2}
  shrine: {size: 4, terrain: ruins}
regions:
  ford: [within 4 of centre line, within 12 of landing]
steps:
  - {step: tell, title: Dusk, text: The light is failing.}
  - {step: roll off, title: Quarters}
  - {step: choose quarter, title: Quarters, side: winner, other: diagonal}
  - {step: choose edge, side: defender, edges: short, as: landing}
  - {step: roll, as: reach, dice: 2D6+6, side: each}
  - {step: pick, side: defender, count: 1-2, points: 1/2, chosen: runners}
  - {step: pick, side: attacker, count: up to 2, chosen: flankers}
  - {step: place marker, side: defender, marker: shrine, region: [in own quarter, beyond 6 of any edge]}
  - {step: place obstacles, side: defender, kind: wire, count: D3+1, length: 4, region: own quarter}
  - step: deploy
    side: loser
    alternate: yes
    region: [in own quarter, within reach of any edge, beyond 18 of enemy models]
    order: [heavy support, troops]
    may reserve: yes
  - {step: free move, side: defender, group: runners, distance: 2D6}
  - {step: first turn, attacker on: 1-4}
battle:
  turns: 4
  extra turns: [2+, 4+]
  night: 1-2
  arrivals:
    - {group: flankers, edges: side, rolls: [6+, 4+], region: beyond 12 of corners}
  deep strike: [attacker]
  returning: [waves]
  exits:
    - {group: runners, edges: landing, region: ford}
  retreat: {runners: long}
  rules:
    - {group: guns, rules: [fearless], until: {turn: 3}}
  holding: {strength: over half, reach: 3}
  score:
    - enemy losses
    - {for: enemy losses, side: attacker, units: guns, times: 2}
    - {for: holding, ground: [well, ford], worth: [100, 50], unheld: defender}
    - {for: units, units: own, are: sound, in: enemy quarter, worth: 25}
    - {for: bonus, if: {holds: quarters, count: none}, worth: -100}
  win:
    - {side: defender, if: {units: runners, are: left, count: 2}, at once: yes}
    - {side: attacker, if: [{holds: shrine}, {leads: attacker}]}
  otherwise: draw
