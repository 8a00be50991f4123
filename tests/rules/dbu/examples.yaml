name: A wager of 10 adds to the Wound, and 11 is over half Max Capacity
game: dbu
fighters:
  - {id: ana, max_ki: 50, max_capacity: 20, wound: "12", techniques: [{id: blast, cost: 4}]}
  - {id: bo, soak: 5, reduction: 2}
steps:
  - {by: ana, do: technique, using: blast, wager: 11, refused: true}
  - {by: ana, do: technique, using: blast, wager: 10}
  - {by: gm, do: proceed, expect: {ana: {ki: 36, capacity: 6}}}
  - {by: bo, do: take, expect: {bo: {life: 45}}}
---
name: Three Charges at Tier 2 are 6d6
game: dbu
fighters: [{id: ana, tier: 2, wound: "10"}, {id: bo, soak: 0}]
steps:
  - {by: gm, do: set, at: ana, charges: 2}
  - {by: ana, do: charge}
  - {by: gm, do: price, amount: 3, expect: {ana: {charges: 3, ki: 47, actions: 2}}}
  - {by: ana, do: attack}
  - {by: gm, do: proceed}
  - {by: bo, do: take, dice: {charge: [1, 2, 3, 4, 5, 6, 6]}, expect: {bo: {life: 29}, ana: {charges: 0}}}
---
name: On a Signature they are 6d8
game: dbu
fighters: [{id: ana, tier: 2, wound: "10", techniques: [{id: wave, signature: true}]}, {id: bo, soak: 0}]
steps:
  - {by: gm, do: set, at: ana, charges: 3}
  - {by: ana, do: technique, using: wave}
  - {by: gm, do: proceed}
  - {by: bo, do: take, dice: {charge: 99}, expect: {bo: {life: 2}}}
---
name: At base Tier 3 a fifth attack's Strike of 25 is 13 at 9 squares
game: dbu
house: {ask_after: false}
fighters: [{id: ana, base_tier: 3, strike: "25", wound: "13"}, {id: bo, dodge: 1d20}]
steps:
  - {by: gm, do: set, at: ana, attacks: 4}
  - {by: ana, do: attack, reach: ranged}
  - {by: gm, do: proceed, distance: 9}
  - {by: bo, do: dodge, dice: {dodge: 13}, expect: {bo: {life: 60}}}
  - {by: gm, do: set, at: ana, attacks: 4}
  - {by: ana, do: attack, reach: ranged}
  - {by: gm, do: proceed, distance: 9}
  - {by: bo, do: dodge, dice: {dodge: 13}, expect: {bo: {life: 50}}} # 12, with one stack
---
name: The same Strike is 19 at 8 squares
game: dbu
house: {ask_after: false}
fighters: [{id: ana, base_tier: 3, strike: "25", wound: "13"}, {id: bo, dodge: 1d20}]
steps:
  - {by: gm, do: set, at: ana, attacks: 4}
  - {by: ana, do: attack, reach: ranged}
  - {by: gm, do: proceed, distance: 8}
  - {by: bo, do: dodge, dice: {dodge: 19}, expect: {bo: {life: 60}}}
  - {by: gm, do: set, at: ana, attacks: 4}
  - {by: ana, do: attack, reach: ranged}
  - {by: gm, do: proceed}
  - {by: bo, do: dodge, dice: {dodge: 19}, expect: {bo: {life: 50}}} # 18, with one stack
---
name: By the third attack a base Tier 3 Dodge of 18 is 14, which Strike 15 hits
game: dbu
fighters: [{id: ana, strike: 1d20, wound: "13"}, {id: bo, base_tier: 3, dodge: "18"}]
steps:
  - {by: ana, do: attack}
  - {by: gm, do: proceed}
  - {by: bo, do: dodge, expect: {bo: {stacks: 2}}}
  - {by: ana, do: attack}
  - {by: gm, do: proceed}
  - {by: bo, do: dodge, expect: {bo: {stacks: 4}}}
  - {by: ana, do: attack}
  - {by: gm, do: proceed}
  - {by: bo, do: dodge, dice: {strike: 15}, expect: {bo: {life: 50, stacks: 6}}}
---
name: Strike 14 misses it, and the stacks come all the same, until the round ends
game: dbu
fighters: [{id: ana, strike: 1d20}, {id: bo, base_tier: 3, dodge: "18"}]
steps:
  - {by: gm, do: set, at: bo, stacks: 4}
  - {by: ana, do: attack}
  - {by: gm, do: proceed}
  - {by: bo, do: dodge, dice: {strike: 14}, expect: {bo: {life: 60, stacks: 6}}}
  - {by: ana, do: end}
  - {by: bo, do: end, expect: {bo: {stacks: 0}, ana: {attacks: 0}}}
---
name: A missed Absolute Attack deals half of 31, less Soak and DR
game: dbu
fighters:
  - {id: ana, wound: "31", techniques: [{id: nova, absolute: true}]}
  - {id: bo, dodge: "99", soak: 6, reduction: 2}
steps:
  - {by: ana, do: technique, using: nova}
  - {by: gm, do: proceed}
  - {by: bo, do: dodge, expect: {bo: {life: 53}, turn: gm}}
---
name: A forced wager that Ki cannot meet comes wholly from Life
game: dbu
fighters: [{id: ana, ki: 3, life: 40, wound: "5"}, {id: bo, soak: 0}]
steps:
  - {by: ana, do: attack}
  - {by: gm, do: proceed, forced: 8, expect: {ana: {life: 32, ki: 3, capacity: 20}}}
  - {by: bo, do: take, expect: {bo: {life: 47}}}
