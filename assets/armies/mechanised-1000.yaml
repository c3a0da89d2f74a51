name: Ninth Iron Dragoons
about: Riflemen who ride to battle behind tanks, scout cars and long guns.

weapons:
  carbine: {range: 22, S: 3, AP: 6, type: rapid fire}
  sidearm: {range: 10, S: 3, type: pistol}
  burner: {range: template, S: 4, AP: 6, type: assault 1}
  cutting torch: {range: 10, S: 8, AP: 2, type: assault 1, rules: [melta]}
  long rifle: {range: 32, S: 3, AP: 3, type: heavy 1, rules: [sniper]}
  rocket tube: {range: 40, S: 8, AP: 3, type: heavy 1}
  chatter gun: {range: 30, S: 5, AP: 6, type: heavy 2}
  screamer pod: {range: 24, S: 4, AP: 6, type: heavy 3, rules: [pinning]}
  twin quickfirer: {range: 40, S: 7, AP: 3, type: heavy 2, rules: [twin-linked]}
  coil gun: {range: 54, S: 9, AP: 3, type: heavy 1}
  field gun: {range: 54, S: 7, AP: 3, type: ordnance}
  arc sabre: {type: melee, rules: [power weapon]}

units:
  - name: Major Thorne
    slot: hq
    points: 69
    rules: [frag grenades, leadership]
    models:
      - {name: Major Thorne, base: 25mm, weapons: [sidearm, arc sabre], rules: [character, two hand weapons],
         WS: 4, BS: 4, S: 3, T: 3, W: 2, I: 4, A: 2, Ld: 10, Sv: 4+}
      - {name: Staff Guard, count: 3, base: 25mm, weapons: [carbine],
         WS: 3, BS: 4, S: 3, T: 3, W: 1, I: 3, A: 1, Ld: 8, Sv: 4+}

  - name: Anvil Squad
    slot: troops
    points: 70
    platoon: First Platoon
    rules: [frag grenades]
    models:
      - {name: Sergeant, base: 25mm, weapons: [carbine],
         WS: 3, BS: 3, S: 3, T: 3, W: 1, I: 3, A: 2, Ld: 8, Sv: 5+}
      - {name: Gunner, base: 25mm, weapons: [burner],
         WS: 2, BS: 3, S: 3, T: 3, W: 1, I: 3, A: 1, Ld: 8, Sv: 5+}
      - {name: Dragoon, count: 8, base: 25mm, weapons: [carbine],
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
    platoon: First Platoon
    rules: [frag grenades]
    models:
      - {name: Sergeant, base: 25mm, weapons: [carbine],
         WS: 3, BS: 3, S: 3, T: 3, W: 1, I: 3, A: 2, Ld: 8, Sv: 5+}
      - {name: Gunner, base: 25mm, weapons: [rocket tube],
         WS: 2, BS: 3, S: 3, T: 3, W: 1, I: 3, A: 1, Ld: 8, Sv: 5+}
      - {name: Dragoon, count: 8, base: 25mm, weapons: [carbine],
         WS: 2, BS: 3, S: 3, T: 3, W: 1, I: 3, A: 1, Ld: 8, Sv: 5+}

  - name: Crank Squad
    slot: troops
    points: 74
    rules: [frag grenades]
    models:
      - {name: Sergeant, base: 25mm, weapons: [carbine],
         WS: 3, BS: 3, S: 3, T: 3, W: 1, I: 3, A: 2, Ld: 8, Sv: 5+}
      - {name: Gunner, base: 25mm, weapons: [cutting torch],
         WS: 2, BS: 3, S: 3, T: 3, W: 1, I: 3, A: 1, Ld: 8, Sv: 5+}
      - {name: Dragoon, count: 8, base: 25mm, weapons: [carbine],
         WS: 2, BS: 3, S: 3, T: 3, W: 1, I: 3, A: 1, Ld: 8, Sv: 5+}
    transport:
      name: Ox
      points: 64
      type: vehicle
      capacity: 11
      rules: [tank, smoke, dozer blade]
      models:
        - {name: Ox, base: 4.5x3in, weapons: [chatter gun, burner],
           BS: 3, armour: [11, 11, 10]}

  - name: Poachers
    slot: elites
    points: 90
    rules: [better cover, move through cover]
    models:
      - {name: Poacher, count: 6, base: 25mm, weapons: [long rifle],
         WS: 2, BS: 4, S: 3, T: 3, W: 1, I: 3, A: 1, Ld: 8, Sv: 6+}

  - name: Whippets
    slot: fast attack
    points: 129
    type: vehicle
    rules: [fast, open-topped]
    models:
      - {name: Whippet, count: 3, base: 3x2in, weapons: [chatter gun],
         BS: 3, armour: [11, 10, 9]}

  - name: Kestrel
    slot: fast attack
    points: 92
    type: vehicle
    rules: [fast, skimmer]
    models:
      - {name: Kestrel, base: 4x2.75in, weapons: [twin quickfirer, screamer pod],
         BS: 3, armour: [11, 10, 10]}

  - name: Duchess
    slot: heavy support
    points: 158
    type: vehicle
    rules: [tank, smoke, dozer blade]
    models:
      - {name: Duchess, base: 5.5x3.5in, weapons: [field gun, chatter gun],
         BS: 3, armour: [13, 13, 10]}

  - name: Long Tom
    slot: heavy support
    points: 112
    type: vehicle
    rules: [tank, smoke]
    models:
      - {name: Long Tom, base: 5x3.25in, weapons: [coil gun, chatter gun],
         BS: 4, armour: [13, 11, 10]}
