# The GM's overrides.
name: The GM sets values, and HP knocks out and brings back
fighters:
  - {id: ana, side: red}
  - {id: bo, side: red}
  - {id: cy}
steps:
  - {by: gm, do: set, at: bo, value: power-level, amount: 9001, expect: {bo: {power_level: 9001}}}
  - {by: gm, do: rank, at: bo, skill: constitution, rank: Z, expect: {bo: {max_hp: 200}}}
  - {by: gm, do: set, at: ana, value: hp, amount: 0, expect: {turn: bo, ana: {state: knocked-out}}}
  - {by: gm, do: set, at: ana, value: hp, amount: 500, expect: {turn: bo, ana: {hp: 100, state: fighting}}}
  - {by: bo, do: set, at: bo, value: ki, amount: 500, refused: true}
---
name: The GM adds and removes statuses, modifiers and waiting attacks (E17)
fighters:
  - {id: ana}
  - {id: bo}
steps:
  - {by: gm, do: status, at: bo, status: severed, limb: left-leg, expect: {bo: {power_level: 800}}}
  - {by: gm, do: status, at: bo, status: severed, remove: true, expect: {bo: {statuses: []}}}
  - {by: gm, do: modify, at: ana, label: High ground, to_attack: 3, to_damage: 1}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 5}}
  - {by: gm, do: unmodify}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 5}, expect: {bo: {incoming: [{roll: 8, damage: 5}, {roll: 5, damage: 4}]}}}
  - {by: gm, do: cancel, expect: {bo: {incoming: [{roll: 5}]}}}
  - {by: ana, use: physical-strikes, at: bo, refused: true}
  - {by: gm, do: refresh, at: ana, restore: actions}
  - {by: ana, use: physical-strikes, at: bo}
---
name: Reordering and removing never change whose turn it is, unless it was theirs (R20)
fighters:
  - {id: ana}
  - {id: bo}
  - {id: cy}
  - {id: di}
steps:
  - {by: ana, do: end}
  - {by: gm, do: remove, at: ana, expect: {turn: bo}}
  - {by: gm, do: reorder, at: di, place: 3, expect: {turn: bo}}
  - {by: gm, do: remove, at: bo, expect: {turn: di}}
  - {by: di, do: end, expect: {turn: cy}}
  - {by: gm, do: call, winner: di, expect: {turn: null, result: di}}
---
name: Ending a fusion early splits it, and leaves the turn where it was (R20)
fighters:
  - {id: ana, side: red, techniques: [fusion-dance]}
  - {id: bo, side: red, techniques: [fusion-dance]}
  - {id: cy}
steps:
  - {by: ana, use: fusion-dance, at: bo}
  - {by: ana, do: end}
  - {by: bo, use: fusion-dance, at: ana}
  - {by: bo, do: end, expect: {turn: cy}}
  - {by: gm, do: unmodify, expect: {turn: cy, ana: {power_level: 1000}, bo: {power_level: 1000}}}
