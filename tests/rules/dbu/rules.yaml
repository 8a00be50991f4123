name: A wager is limited by current Capacity, which refills each round
game: dbu
house: {ask_before: false, ask_after: false}
fighters: [{id: ana, capacity: 7, techniques: [{id: blast, cost: 4}]}, {id: bo}]
steps:
  - {by: ana, do: technique, using: blast, wager: 4, refused: true}
  - {by: ana, do: technique, using: blast, wager: 3, expect: {turn: gm}}
  - {by: gm, do: proceed}
  - {by: bo, do: dodge, dice: {dodge: 10}, expect: {ana: {ki: 43, capacity: 0}, bo: {life: 60}}}
  - {by: ana, do: technique, using: blast, refused: true}
  - {by: ana, do: attack, expect: {turn: bo}} # the distance is known now
  - {by: bo, do: take}
  - {by: ana, do: end}
  - {by: bo, do: end, expect: {ana: {capacity: 20, ki: 43, actions: 3}}}
---
name: Two Absolute Attacks a round, and seven Charges
game: dbu
house: {ask_after: false}
fighters: [{id: ana, techniques: [{id: nova, absolute: true, cost: 0}]}, {id: bo, soak: 99}]
steps:
  - {by: ana, do: technique, using: nova}
  - {by: gm, do: proceed}
  - {by: bo, do: take, expect: {bo: {life: 60}}}
  - {by: ana, do: technique, using: nova}
  - {by: gm, do: proceed}
  - {by: bo, do: take}
  - {by: ana, do: technique, using: nova, refused: true}
  - {by: gm, do: set, at: ana, charges: 7}
  - {by: ana, do: charge, refused: true}
---
name: A melee attack out of reach spends nothing, and an Instant spends only the action
game: dbu
fighters: [{id: ana, melee_range: 2}, {id: bo}]
steps:
  - {by: ana, do: attack, reach: melee, wager: 5}
  - {by: gm, do: proceed, distance: 3, expect: {turn: ana, ana: {ki: 50, actions: 3}}}
  - {by: ana, do: attack, reach: melee, wager: 5}
  - {by: gm, do: stop, expect: {turn: ana, ana: {ki: 50, actions: 2}}}
  - {by: ana, do: attack, reach: melee, wager: 5}
  - {by: gm, do: proceed, distance: 2, expect: {turn: bo, ana: {ki: 45}}}
---
name: An area takes in allies, with one Strike and one Wound roll for all
game: dbu
house: {ask_after: false}
fighters:
  - {id: ana, side: a, strike: 1d20, wound: 1d20, techniques: [{id: boom, area: sphere, magnitude: 0}]}
  - {id: al, side: a, dodge: "9"}
  - {id: bo, side: b, dodge: "9"}
  - {id: cy, side: b, dodge: "9"}
steps:
  - {by: ana, do: technique, using: boom, at: [bo, cy]}
  - {by: gm, do: proceed, inside: [bo, cy, al], far: cy}
  - {by: bo, do: dodge}
  - {by: cy, do: dodge}
  - by: al
    do: dodge
    dice: {strike: [10, 1, 1], wound: [13, 1, 1]}
    expect: {bo: {life: 50}, al: {life: 50}, cy: {life: 60, stacks: 1}}
---
name: Defend takes the round's one Counter Action, and the GM rules on it
game: dbu
fighters: [{id: ana, wound: "20"}, {id: bo}]
steps:
  - {by: ana, do: attack}
  - {by: gm, do: proceed, soak: 0}
  - {by: bo, do: defend}
  - {by: gm, do: brace, amount: 6, expect: {bo: {life: 46, counters: 0}}}
  - {by: gm, do: rule, threshold: true, momentum: 1, expect: {ana: {actions: 3}}}
  - {by: ana, do: attack}
  - {by: gm, do: proceed}
  - {by: bo, do: defend, refused: true}
---
name: An ally who takes the hit becomes the target
game: dbu
fighters: [{id: ana, wound: "20"}, {id: bo, side: b}, {id: cy, side: b, soak: 10}]
steps:
  - {by: ana, do: attack, at: bo}
  - {by: gm, do: proceed}
  - {by: bo, do: intervene}
  - {by: gm, do: cover, at: cy, expect: {bo: {life: 60, stacks: 0}, cy: {life: 50, stacks: 1}}}
---
name: The GM gives what a Maneuver recovers
game: dbu
fighters: [{id: ana, ki: 10, life: 50}, {id: bo}]
steps:
  - {by: ana, do: maneuver}
  - {by: gm, do: recover, life: 11, refused: true}
  - {by: gm, do: recover, life: 5, ki: 20, expect: {ana: {life: 55, ki: 30, actions: 2}}}
---
name: A hit for 0 is still a hit, so the GM is asked what follows
game: dbu
fighters: [{id: ana, wound: 3}, {id: bo, soak: 5}]
steps:
  - {by: ana, do: attack}
  - {by: gm, do: proceed}
  - {by: bo, do: take, expect: {turn: gm, bo: {life: 60}}}
  - {by: gm, do: rule, label: Shaken, to: strike, amount: -2, expect: {turn: ana}}
---
name: The GM's list of who is in an area replaces the attacker's
game: dbu
house: {ask_after: false}
fighters:
  - {id: ana, wound: "13", techniques: [{id: boom, area: cone}]}
  - {id: bo}
  - {id: cy}
steps:
  - {by: ana, do: technique, using: boom, at: bo}
  - {by: gm, do: proceed, inside: cy}
  - {by: cy, do: take, expect: {turn: ana, bo: {life: 60, stacks: 0}, cy: {life: 50}}}
  - {by: ana, do: technique, using: boom, at: bo}
  - {by: gm, do: proceed}
  - {by: bo, do: take, expect: {bo: {life: 50}, cy: {life: 50}}}
