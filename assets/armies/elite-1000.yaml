name: The Lantern Wardens
about: A sworn order in heavy plate. They are few, good at everything, and know no fear.

weapons:
  vigil rifle: {range: 26, S: 4, AP: 6, type: rapid fire}
  vigil pistol: {range: 10, S: 4, AP: 6, type: pistol}
  repeater: {range: 20, S: 4, AP: 6, type: assault 2}
  sunlance: {range: 14, S: 8, AP: 2, type: assault 1, rules: [melta]}
  censer: {range: template, S: 4, AP: 4, type: assault 1}
  dawn cannon: {range: 42, S: 9, AP: 3, type: heavy 1}
  peal gun: {range: 32, S: 6, AP: 4, type: heavy 2}
  star caster: {range: 30, S: 6, AP: 3, type: heavy 1, rules: [blast, gets hot]}
  bright blade: {type: melee, rules: [power weapon, master-crafted]}
  iron hand: {type: melee, rules: [walker fist]}

units:
  - name: Lord Lucent
    slot: hq
    points: 112
    rules: [character, know no fear, two hand weapons, frag grenades]
    models:
      - {name: Lord Lucent, base: 32mm, weapons: [vigil pistol, bright blade],
         WS: 6, BS: 4, S: 4, T: 4, W: 3, I: 4, A: 4, Ld: 10, Sv: 3+, invulnerable: 5+}

  - name: Dawn Watch
    slot: troops
    points: 154
    rules: [know no fear, krak grenades]
    models:
      - {name: Prior, base: 25mm, weapons: [vigil rifle],
         WS: 5, BS: 4, S: 4, T: 4, W: 1, I: 3, A: 2, Ld: 9, Sv: 3+}
      - {name: Bearer, base: 25mm, weapons: [sunlance],
         WS: 4, BS: 4, S: 4, T: 4, W: 1, I: 3, A: 1, Ld: 9, Sv: 3+}
      - {name: Warden, count: 6, base: 25mm, weapons: [vigil rifle],
         WS: 4, BS: 4, S: 4, T: 4, W: 1, I: 3, A: 1, Ld: 9, Sv: 3+}
    transport:
      name: Lantern
      points: 62
      type: vehicle
      capacity: 10
      rules: [tank, smoke, extra armour]
      models:
        - {name: Lantern, base: 4.5x3in, weapons: [repeater],
           BS: 4, armour: [12, 11, 10]}

  - name: Dusk Watch
    slot: troops
    points: 122
    rules: [know no fear, krak grenades]
    models:
      - {name: Prior, base: 25mm, weapons: [vigil rifle],
         WS: 5, BS: 4, S: 4, T: 4, W: 1, I: 3, A: 2, Ld: 9, Sv: 3+}
      - {name: Bearer, base: 25mm, weapons: [peal gun],
         WS: 4, BS: 4, S: 4, T: 4, W: 1, I: 3, A: 1, Ld: 9, Sv: 3+}
      - {name: Warden, count: 4, base: 25mm, weapons: [vigil rifle],
         WS: 4, BS: 4, S: 4, T: 4, W: 1, I: 3, A: 1, Ld: 9, Sv: 3+}

  - name: Noon Watch
    slot: troops
    points: 115
    rules: [know no fear, krak grenades]
    models:
      - {name: Prior, base: 25mm, weapons: [vigil rifle],
         WS: 5, BS: 4, S: 4, T: 4, W: 1, I: 3, A: 2, Ld: 9, Sv: 3+}
      - {name: Bearer, base: 25mm, weapons: [censer],
         WS: 4, BS: 4, S: 4, T: 4, W: 1, I: 3, A: 1, Ld: 9, Sv: 3+}
      - {name: Warden, count: 4, base: 25mm, weapons: [vigil rifle],
         WS: 4, BS: 4, S: 4, T: 4, W: 1, I: 3, A: 1, Ld: 9, Sv: 3+}

  - name: Old Vesper
    slot: elites
    points: 122
    type: walker
    rules: [smoke]
    models:
      - {name: Old Vesper, base: 60mm, weapons: [peal gun, censer, iron hand],
         WS: 4, BS: 4, S: 5, I: 3, A: 3, armour: [12, 11, 11]}

  - name: Daybreakers
    slot: fast attack
    points: 158
    type: jump
    rules: [know no fear, two hand weapons, frag grenades, furious charge]
    models:
      - {name: Prior, base: 25mm, weapons: [vigil pistol, bright blade], rules: [melta bombs],
         WS: 5, BS: 4, S: 4, T: 4, W: 1, I: 3, A: 2, Ld: 9, Sv: 3+}
      - {name: Daybreaker, count: 5, base: 25mm, weapons: [vigil pistol],
         WS: 4, BS: 4, S: 4, T: 4, W: 1, I: 3, A: 1, Ld: 9, Sv: 3+}

  - name: Bell Ringers
    slot: heavy support
    points: 147
    rules: [know no fear, tank hunters]
    models:
      - {name: Prior, base: 25mm, weapons: [vigil rifle],
         WS: 5, BS: 4, S: 4, T: 4, W: 1, I: 3, A: 2, Ld: 9, Sv: 3+}
      - {name: Cannoneer, count: 2, base: 25mm, weapons: [dawn cannon],
         WS: 4, BS: 4, S: 4, T: 4, W: 1, I: 3, A: 1, Ld: 9, Sv: 3+}
      - {name: Star Caster, base: 25mm, weapons: [star caster],
         WS: 4, BS: 4, S: 4, T: 4, W: 1, I: 3, A: 1, Ld: 9, Sv: 3+}
      - {name: Warden, base: 25mm, weapons: [vigil rifle],
         WS: 4, BS: 4, S: 4, T: 4, W: 1, I: 3, A: 1, Ld: 9, Sv: 3+}
