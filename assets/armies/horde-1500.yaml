name: The Cinder Host
about: Scavenger clans of the ash wastes. They are many, tough and quick on their feet, and poor shots.

weapons:
  scrap gun: {range: 20, S: 4, AP: 5, type: assault 2}
  nail pistol: {range: 9, S: 3, type: pistol}
  tar sprayer: {range: template, S: 4, AP: 6, type: assault 1}
  boom lance: {range: 24, S: 8, AP: 3, type: assault 1, rules: [tank hunters]}
  rivet cannon: {range: 30, S: 5, AP: 5, type: heavy 3}
  kettle gun: {range: 24, S: 7, AP: 3, type: assault 1, rules: [gets hot, tank hunters]}
  slag lobber: {range: G36, S: 5, AP: 5, type: heavy 1, rules: [blast]}
  furnace breath: {range: template, S: 5, AP: 5, type: assault 1}
  ember glaive: {type: melee, rules: [power weapon]}
  pile driver: {type: melee, rules: [power fist]}

units:
  - name: Ash Queen
    slot: hq
    points: 150
    rules: [two hand weapons, frag grenades]
    models:
      - {name: Ash Queen, base: 32mm, weapons: [nail pistol, ember glaive], rules: [character],
         WS: 5, BS: 3, S: 4, T: 4, W: 3, I: 5, A: 3, Ld: 9, Sv: 4+, invulnerable: 5+}
      - {name: Pyre Guard, count: 5, base: 25mm, weapons: [nail pistol],
         WS: 4, BS: 2, S: 4, T: 4, W: 1, I: 4, A: 3, Ld: 9, Sv: 4+}

  - name: Bonecaller
    slot: hq
    points: 46
    rules: [character, fearless, two hand weapons]
    models:
      - {name: Bonecaller, base: 25mm, weapons: [nail pistol, ember glaive],
         WS: 4, BS: 3, S: 3, T: 4, W: 2, I: 4, A: 2, Ld: 9, Sv: 6+, invulnerable: 5+}

  - name: Sootfoots
    slot: troops
    points: 187
    rules: [two hand weapons, fleet, krak grenades, mob rule, choppa]
    models:
      - {name: Firebrand, base: 25mm, weapons: [nail pistol, pile driver],
         WS: 4, BS: 2, S: 4, T: 4, W: 1, I: 3, A: 3, Ld: 9, Sv: 5+}
      - {name: Tar Carrier, base: 25mm, weapons: [tar sprayer],
         WS: 3, BS: 2, S: 4, T: 4, W: 1, I: 3, A: 2, Ld: 8, Sv: 5+}
      - {name: Ashwalker, count: 18, base: 25mm, weapons: [nail pistol],
         WS: 3, BS: 2, S: 4, T: 4, W: 1, I: 3, A: 2, Ld: 8, Sv: 5+}

  - name: Rag Pickers
    slot: troops
    points: 141
    rules: [mob rule, move through cover]
    models:
      - {name: Firebrand, base: 25mm, weapons: [scrap gun],
         WS: 4, BS: 2, S: 4, T: 4, W: 1, I: 3, A: 3, Ld: 9, Sv: 5+}
      - {name: Lancer, count: 2, base: 25mm, weapons: [boom lance],
         WS: 3, BS: 2, S: 4, T: 4, W: 1, I: 3, A: 2, Ld: 8, Sv: 5+}
      - {name: Scavenger, count: 14, base: 25mm, weapons: [scrap gun],
         WS: 3, BS: 2, S: 4, T: 4, W: 1, I: 3, A: 2, Ld: 8, Sv: 5+}

  - name: Clinkers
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
    transport:
      name: Bone Cart
      points: 44
      type: vehicle
      capacity: 12
      rules: [fast, open-topped, red paint job]
      models:
        - {name: Bone Cart, base: 4.5x2.75in, weapons: [rivet cannon],
           BS: 2, armour: [11, 10, 9]}

  - name: Tin Teeth
    slot: troops
    points: 120
    rules: [mob rule, move through cover]
    models:
      - {name: Firebrand, base: 25mm, weapons: [scrap gun],
         WS: 4, BS: 2, S: 4, T: 4, W: 1, I: 3, A: 3, Ld: 9, Sv: 5+}
      - {name: Lancer, count: 2, base: 25mm, weapons: [boom lance],
         WS: 3, BS: 2, S: 4, T: 4, W: 1, I: 3, A: 2, Ld: 8, Sv: 5+}
      - {name: Scavenger, count: 11, base: 25mm, weapons: [scrap gun],
         WS: 3, BS: 2, S: 4, T: 4, W: 1, I: 3, A: 2, Ld: 8, Sv: 5+}

  - name: Slag Brutes
    slot: elites
    points: 132
    rules: [fearless, feel no pain]
    models:
      - {name: Slag Brute, count: 4, base: 40mm,
         WS: 4, BS: 1, S: 6, T: 5, W: 2, I: 2, A: 3, Ld: 7, Sv: 4+}

  - name: Kettle Boys
    slot: elites
    points: 85
    models:
      - {name: Kettle Boy, count: 5, base: 25mm, weapons: [kettle gun],
         WS: 3, BS: 3, S: 4, T: 4, W: 1, I: 3, A: 1, Ld: 8, Sv: 5+}

  - name: Ash Hounds
    slot: fast attack
    points: 131
    type: cavalry
    rules: [skilled rider, furious charge]
    models:
      - {name: Pack Leader, base: 50x25mm, weapons: [ember glaive],
         WS: 4, BS: 2, S: 4, T: 4, W: 1, I: 4, A: 3, Ld: 9, Sv: 5+}
      - {name: Hound Rider, count: 6, base: 50x25mm, weapons: [nail pistol],
         WS: 4, BS: 2, S: 4, T: 4, W: 1, I: 4, A: 2, Ld: 8, Sv: 5+}

  - name: Smoke Eaters
    slot: fast attack
    points: 104
    type: bike
    models:
      - {name: Smoke Eater, count: 4, base: 50x25mm, weapons: [boom lance],
         WS: 3, BS: 2, S: 4, T: 5, W: 1, I: 3, A: 2, Ld: 8, Sv: 4+}

  - name: Old Smoulder
    slot: heavy support
    points: 150
    type: monster
    rules: [fearless]
    models:
      - {name: Furnace Beast, base: 60mm, weapons: [furnace breath],
         WS: 4, BS: 2, S: 7, T: 6, W: 5, I: 2, A: 4, Ld: 9, Sv: 4+}

  - name: Lobbers
    slot: heavy support
    points: 84
    models:
      - {name: Gun Crew, count: 3, base: 40mm, weapons: [slag lobber],
         WS: 3, BS: 2, S: 3, T: 4, W: 2, I: 2, A: 2, Ld: 7, Sv: 6+}
