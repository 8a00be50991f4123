name: Nobody acts out of turn, and only the GM answers the GM's prompt
game: martial-styles
fighters: [{id: ana}, {id: bo}]
steps:
  - {by: bo, do: rest, refused: true}
  - {by: ana, do: improvise}
  - {by: ana, do: rule, amount: 99, refused: true}
  - {by: bo, do: rest, refused: true}
  - {by: gm, do: rule, amount: 1, expect: {turn: bo, bo: {hp: 29}}}
---
name: Conceding in the middle of an attack ends it
game: dbu
fighters: [{id: ana}, {id: bo}, {id: cy}]
steps:
  - {by: ana, do: attack, at: bo}
  - {by: gm, do: proceed}
  - {by: bo, do: concede, expect: {turn: ana, bo: {state: knocked-out}}}
  - {by: gm, do: timeout, at: ana, expect: {result: cy}}
  - {by: cy, do: end, refused: true}
---
name: Reordering and joining never shift whose turn it is
game: martial-styles
fighters: [{id: ana}, {id: bo}, {id: cy}]
steps:
  - {by: gm, do: reorder, order: [bo, cy, ana], expect: {turn: ana}}
  - {by: gm, do: join, fighter: {id: di}, expect: {turn: ana}}
  - {by: gm, do: join, fighter: {id: di}, refused: true}
  - {by: ana, do: pass, expect: {turn: di}}
  - {by: gm, do: remove, at: di, expect: {turn: bo, di: {state: fled}}}
  - {by: gm, do: skip, expect: {turn: cy}}
---
name: A GM's modifier counts in the roll, and runs out
game: martial-styles
fighters: [{id: ana}, {id: bo}]
steps:
  - {by: gm, do: modify, at: bo, label: Blinded, to: dodge, amount: -5, lasts: 1, expect: {bo: {dodge: 7}}}
  - {by: gm, do: modify, at: bo, label: Mud, to: dodge, amount: -1, lasts: 0}
  - {by: ana, do: attack, dice: {attack: 3}, expect: {turn: ana}}
  - {by: gm, do: cancel, expect: {turn: bo, bo: {hp: 30}}}
  - {by: bo, do: pass, expect: {bo: {dodge: 11}}}
  - {by: gm, do: unmodify, at: bo, which: 1, expect: {bo: {dodge: 12}}}
---
name: A GM's value stays within its maximum, and has its consequences
game: dbu
fighters: [{id: ana}, {id: bo}, {id: cy}]
steps:
  - {by: gm, do: set, at: bo, life: 500, expect: {bo: {life: 60}}}
  - {by: gm, do: set, at: bo, life: 0, expect: {bo: {state: knocked-out}}}
  - {by: gm, do: set, at: bo, life: 5, condition: fighting, expect: {bo: {state: fighting}}}
  - {by: gm, do: call, winner: bo, expect: {result: bo}}
---
name: When the last two fall together it is a draw
game: martial-styles
fighters: [{id: ana}, {id: bo}]
steps:
  - {by: ana, do: improvise, at: [ana, bo]}
  - {by: gm, do: rule, amount: 30, kind: splash, expect: {result: draw}}
---
name: The house may round up
game: martial-styles
house: {rounding: up}
fighters: [{id: ana, max_stamina: 101, stamina: 0}, {id: bo}]
steps:
  - {by: ana, do: rest, expect: {ana: {stamina: 3}}}
---
name: A side fights on while any of it stands
game: martial-styles
fighters: [{id: ana, side: red}, {id: bo, side: blue}, {id: cy, side: blue}]
steps:
  - {by: gm, do: set, at: bo, hp: 0, expect: {turn: ana, cy: {state: fighting}}}
---
name: Or it yields at its first knockout, if the house says so, though not when one of it only leaves
game: martial-styles
house: {last_standing: false}
fighters: [{id: ana, side: red}, {id: bo, side: blue}, {id: cy, side: blue}, {id: di, side: blue}]
steps:
  - {by: gm, do: remove, at: di, expect: {turn: ana, cy: {state: fighting}}}
  - {by: gm, do: set, at: bo, hp: 0, expect: {result: red, cy: {state: knocked-out}}}
