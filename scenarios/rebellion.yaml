name: Rebellion
about: An army about to crush a smaller one finds traitors in its own ranks.
order: 2

story: >
  The rebels are cornered and outnumbered two to one, and the army sent to finish them expects a short day’s work.
  But messages have been crossing the lines by night, and some of the troops now forming up for the attack have
  already chosen the other side. Only the defender knows which.
aims:
  attacker: Use your numbers, and place no unit where you could not bear to lose it.
  defender: Pick traitors that will hurt, and hold out while they strike from behind.

options:
  first-turn:
    about: Who takes the first turn
    values:
      roll-off: The winner of a roll-off chooses
      winner-first: The winner of a roll-off must go first
  draw-margin:
    about: Whether a narrow lead wins
    values:
      0: Any lead in Victory Points wins
      10: It must top 10% of the points limit

forces:
  attacker:
    chart: {hq: 1-2, elites: 0-3, troops: 2-6, fast attack: 0-3, heavy support: 0-3}
    many charts: yes
    lots: {large: 3/4, small: 1/4}
  defender:
    share: 1/2
    chart: {hq: 1, elites: 0-2, troops: 2-6, fast attack: 0-2, heavy support: 0-2}

groups: {large: Large lot, small: Small lot}

zones:
  last stand: {side: defender, within: 12}
  approach: {side: attacker, clear of: last stand, by: 18}

steps:
  - step: pick in secret
    title: Traitors
    text: They deploy with the attacker, and join you at your first turn, or sooner to stop an attack.
    side: defender
    called: traitors
    share: 1/4
    immune: [hq]
  - {step: choose edge, title: Edge, side: defender, edges: any}
  - {step: deploy, title: Defender deploys, side: defender}
  - {step: deploy, title: Attacker deploys, side: attacker}
  - {step: first turn, title: First turn, goes to: $first-turn}

battle:
  turns: 6
  draw margin: $draw-margin
  turncoats: {interrupt: yes}
  retreat: {attacker: attacker, defender: defender}
