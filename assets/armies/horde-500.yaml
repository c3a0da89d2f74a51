name: The Cinder Host
about: Scavenger clans of the ash wastes. They are many, tough and quick on their feet, and poor shots.

weapons:
  scrap gun: {range: 20, S: 4, AP: 5, type: assault 2}
  nail pistol: {range: 9, S: 3, type: pistol}
  tar sprayer: {range: template, S: 4, AP: 6, type: assault 1}
  boom lance: {range: 24, S: 8, AP: 3, type: assault 1, rules: [tank hunters]}
  slag lobber: {range: G36, S: 5, AP: 5, type: heavy 1, rules: [blast]}
  ember glaive: {type: melee, rules: [power weapon]}
  pile driver: {type: melee, rules: [power fist]}

units:
  - name: Ash Queen
    slot: hq
    points: 75
    rules: [character, two hand weapons, frag grenades]
    models:
      - {name: Ash Queen, base: 32mm, weapons: [nail pistol, ember glaive],
         WS: 5, BS: 3, S: 4, T: 4, W: 3, I: 5, A: 3, Ld: 9, Sv: 4+, invulnerable: 5+}

  - name: Sootfoots
    slot: troops
    points: 123
    rules: [two hand weapons, fleet, krak grenades, mob rule, choppa]
    models:
      - {name: Firebrand, base: 25mm, weapons: [nail pistol, pile driver],
         WS: 4, BS: 2, S: 4, T: 4, W: 1, I: 3, A: 3, Ld: 9, Sv: 5+}
      - {name: Tar Carrier, base: 25mm, weapons: [tar sprayer],
         WS: 3, BS: 2, S: 4, T: 4, W: 1, I: 3, A: 2, Ld: 8, Sv: 5+}
      - {name: Ashwalker, count: 10, base: 25mm, weapons: [nail pistol],
         WS: 3, BS: 2, S: 4, T: 4, W: 1, I: 3, A: 2, Ld: 8, Sv: 5+}

  - name: Rag Pickers
    slot: troops
    points: 99
    rules: [mob rule, move through cover]
    models:
      - {name: Firebrand, base: 25mm, weapons: [scrap gun],
         WS: 4, BS: 2, S: 4, T: 4, W: 1, I: 3, A: 3, Ld: 9, Sv: 5+}
      - {name: Lancer, count: 2, base: 25mm, weapons: [boom lance],
         WS: 3, BS: 2, S: 4, T: 4, W: 1, I: 3, A: 2, Ld: 8, Sv: 5+}
      - {name: Scavenger, count: 8, base: 25mm, weapons: [scrap gun],
         WS: 3, BS: 2, S: 4, T: 4, W: 1, I: 3, A: 2, Ld: 8, Sv: 5+}

  - name: Ash Hounds
    slot: fast attack
    points: 114
    type: cavalry
    rules: [skilled rider, furious charge]
    models:
      - {name: Pack Leader, base: 50x25mm, weapons: [ember glaive],
         WS: 4, BS: 2, S: 4, T: 4, W: 1, I: 4, A: 3, Ld: 9, Sv: 5+}
      - {name: Hound Rider, count: 5, base: 50x25mm, weapons: [nail pistol],
         WS: 4, BS: 2, S: 4, T: 4, W: 1, I: 4, A: 2, Ld: 8, Sv: 5+}

  - name: Lobbers
    slot: heavy support
    points: 84
    models:
      - {name: Gun Crew, count: 3, base: 40mm, weapons: [slag lobber],
         WS: 3, BS: 2, S: 3, T: 4, W: 2, I: 2, A: 2, Ld: 7, Sv: 6+}
