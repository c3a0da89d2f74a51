name: The Lantern Wardens
about: A sworn order in heavy plate. They are few, good at everything, and know no fear.

weapons:
  vigil rifle: {range: 26, S: 4, AP: 6, type: rapid fire}
  vigil pistol: {range: 10, S: 4, AP: 6, type: pistol}
  censer: {range: template, S: 4, AP: 4, type: assault 1}
  bright blade: {type: melee, rules: [power weapon, master-crafted]}

units:
  - name: Lamp Keeper
    slot: hq
    points: 57
    rules: [character, know no fear, two hand weapons]
    models:
      - {name: Lamp Keeper, base: 25mm, weapons: [vigil pistol, bright blade],
         WS: 5, BS: 4, S: 4, T: 4, W: 2, I: 4, A: 2, Ld: 10, Sv: 3+}

  - name: Dawn Watch
    slot: troops
    points: 98
    rules: [know no fear, krak grenades]
    models:
      - {name: Prior, base: 25mm, weapons: [vigil rifle],
         WS: 5, BS: 4, S: 4, T: 4, W: 1, I: 3, A: 2, Ld: 9, Sv: 3+}
      - {name: Bearer, base: 25mm, weapons: [censer],
         WS: 4, BS: 4, S: 4, T: 4, W: 1, I: 3, A: 1, Ld: 9, Sv: 3+}
      - {name: Warden, count: 3, base: 25mm, weapons: [vigil rifle],
         WS: 4, BS: 4, S: 4, T: 4, W: 1, I: 3, A: 1, Ld: 9, Sv: 3+}

  - name: Dusk Watch
    slot: troops
    points: 91
    rules: [know no fear, krak grenades]
    models:
      - {name: Prior, base: 25mm, weapons: [vigil rifle],
         WS: 5, BS: 4, S: 4, T: 4, W: 1, I: 3, A: 2, Ld: 9, Sv: 3+}
      - {name: Warden, count: 4, base: 25mm, weapons: [vigil rifle],
         WS: 4, BS: 4, S: 4, T: 4, W: 1, I: 3, A: 1, Ld: 9, Sv: 3+}
