special rules:
  veteran: {set: {WS: +1, BS: +1}}
  extra armour: {swap: {damage: stunned, to: shaken}}
  choppa: {who: target, if: close combat, set: {armour save: at best 4+}}
  waaagh: {when: charging, who: unit, test: 2D6 <= models, set: {I: x2}, lasts: phase}
  mob rule: {test: 2D6 <= models, swap: {morale: fail, pinning: fail, to: pass}}
  synapse: {who: friends within 12, swap: {morale: fail, pinning: fail, regroup: fail, to: pass}}
  feel no pain: {if: [allows a save, not kills outright], test: 4+, swap: {wound: lost, to: ignored}}
  dozer blade: {if: moved at most 6, dice: {terrain: again if failed}}
  hit and run: {when: after combat, move: {distance: 3D6, leaves combat: yes}}
