name: Ninth Iron Dragoons
about: Riflemen who ride to battle behind tanks, scout cars and long guns.

weapons:
  carbine: {range: 22, S: 3, AP: 6, type: rapid fire}
  sidearm: {range: 10, S: 3, type: pistol}
  burner: {range: template, S: 4, AP: 6, type: assault 1}
  rocket tube: {range: 40, S: 8, AP: 3, type: heavy 1}
  chatter gun: {range: 30, S: 5, AP: 6, type: heavy 2}
  arc sabre: {type: melee, rules: [power weapon]}

units:
  - name: Major Thorne
    slot: hq
    points: 42
    rules: [character, leadership]
    models:
      - {name: Major Thorne, base: 25mm, weapons: [sidearm, arc sabre],
         WS: 4, BS: 4, S: 3, T: 3, W: 2, I: 4, A: 2, Ld: 10, Sv: 4+}

  - name: Anvil Squad
    slot: troops
    points: 64
    rules: [frag grenades]
    models:
      - {name: Sergeant, base: 25mm, weapons: [carbine],
         WS: 3, BS: 3, S: 3, T: 3, W: 1, I: 3, A: 2, Ld: 8, Sv: 5+}
      - {name: Gunner, base: 25mm, weapons: [burner],
         WS: 2, BS: 3, S: 3, T: 3, W: 1, I: 3, A: 1, Ld: 8, Sv: 5+}
      - {name: Dragoon, count: 7, base: 25mm, weapons: [carbine],
         WS: 2, BS: 3, S: 3, T: 3, W: 1, I: 3, A: 1, Ld: 8, Sv: 5+}
    transport:
      name: Mule
      points: 64
      type: vehicle
      capacity: 11
      rules: [tank, smoke, dozer blade]
      models:
        - {name: Mule, base: 4.5x3in, weapons: [chatter gun, burner],
           BS: 3, armour: [11, 11, 10]}

  - name: Bolt Squad
    slot: troops
    points: 78
    rules: [frag grenades]
    models:
      - {name: Sergeant, base: 25mm, weapons: [carbine],
         WS: 3, BS: 3, S: 3, T: 3, W: 1, I: 3, A: 2, Ld: 8, Sv: 5+}
      - {name: Gunner, base: 25mm, weapons: [rocket tube],
         WS: 2, BS: 3, S: 3, T: 3, W: 1, I: 3, A: 1, Ld: 8, Sv: 5+}
      - {name: Dragoon, count: 8, base: 25mm, weapons: [carbine],
         WS: 2, BS: 3, S: 3, T: 3, W: 1, I: 3, A: 1, Ld: 8, Sv: 5+}
