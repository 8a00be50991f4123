name: Three strikes are three actions, with or without a free Charge and two Distractions
game: rage
fighters: [{id: ana, rage: 20, speed_cap: 99}, {id: bo}]
steps:
  - {by: ana, do: charge}
  - {by: ana, do: distract}
  - {by: ana, do: strike}
  - {by: ana, do: strike}
  - {by: ana, do: distract}
  - {by: ana, do: strike, expect: {turn: ana, ana: {actions: 3, rage: 0, mp: 560}}}
  - {by: ana, do: strike}
  - {by: ana, do: strike}
  - {by: ana, do: strike, refused: true}
---
name: A first Charge, then a Power Up
game: rage
fighters: [{id: ana, hp: 700, max_hp: 1000, mp: 300, max_mp: 600, rage: 50}, {id: bo}]
steps:
  - {by: ana, do: charge, expect: {turn: gm, ana: {hp: 750, mp: 390, rage: 30}}}
  - {by: gm, do: cap, amount: 30, expect: {ana: {speed: 22}}}
  - {by: ana, do: power-up, expect: {ana: {mp: 355, rage: 45, strength: 25, defence: 6}}}
---
name: Base 400 deals 200 in a combo
game: rage
fighters: [{id: ana}, {id: bo}]
steps:
  - {by: ana, do: strike}
  - {by: ana, do: strike}
  - {by: ana, do: launch}
  - {by: bo, do: dodge}
  - {by: gm, do: damage, damage: 400, dice: {attack: 10, dodge: [10, 11]}, expect: {bo: {hp: 800}}}
---
name: Alone with 3 Power Points it deals 520; a Block of 10 takes 312, of 1 takes 780, and of 20 returns 260
game: rage
fighters: [{id: ana, rage: 120}, {id: bo, max_hp: 2000}]
steps:
  - {by: ana, do: strike}
  - {by: ana, do: power, points: 3, expect: {ana: {rage: 90}}}
  - {by: ana, do: launch}
  - {by: bo, do: dodge}
  - {by: gm, do: damage, damage: 400, expect: {bo: {hp: 1480}}}
  - {by: gm, do: enrage}
  - {by: bo, do: end}
  - {by: ana, do: strike}
  - {by: ana, do: power, points: 3}
  - {by: ana, do: launch}
  - {by: bo, do: block}
  - {by: gm, do: damage, damage: 400, dice: {block: 10}, expect: {bo: {hp: 1168}}}
  - {by: gm, do: enrage}
  - {by: bo, do: end}
  - {by: ana, do: strike}
  - {by: ana, do: power, points: 3}
  - {by: ana, do: launch}
  - {by: bo, do: block}
  - {by: gm, do: damage, damage: 400, dice: {block: 1}, expect: {bo: {hp: 388}}}
  - {by: gm, do: enrage}
  - {by: bo, do: end}
  - {by: ana, do: strike}
  - {by: ana, do: power, points: 3}
  - {by: ana, do: launch}
  - {by: bo, do: block}
  - {by: gm, do: damage, damage: 400, dice: {block: 20}, expect: {bo: {hp: 388}, ana: {hp: 740, rage: 0}}}
---
name: Ki base 300 with 10 Power Points is 375, of which a Block of 17 with +3 takes 90
game: rage
fighters: [{id: ana, rage: 200}, {id: bo, block_modifier: 3}]
steps:
  - {by: ana, do: ki, kind: wave, mp: 250}
  - {by: ana, do: power, points: 11, refused: true}
  - {by: ana, do: power, points: 10, expect: {ana: {rage: 100, mp: 350}}}
  - {by: ana, do: launch}
  - {by: bo, do: block}
  - {by: gm, do: damage, damage: 300, dice: {block: 17}, expect: {bo: {hp: 910}}}
---
name: MP Level 8 allows 3 Balls, each rolled on its own
game: rage
fighters: [{id: ana, mp_level: 8}, {id: bo}]
steps:
  - {by: ana, do: ki, kind: ball, balls: 4, refused: true}
  - {by: ana, do: ki, kind: ball, balls: 3, mp: 90}
  - {by: ana, do: launch}
  - {by: bo, do: dodge}
  - {by: gm, do: damage, damage: 50, dice: {dodge: [20, 1, 1]}, expect: {bo: {hp: 900}, ana: {mp: 510}}}
---
name: Speed 22, 2 Focus and a 3 make 10, so a Dodge of 20 stops a combo
game: rage
fighters: [{id: ana, speed: 22, rage: 40}, {id: bo, speed: 16}]
steps:
  - {by: ana, do: strike}
  - {by: ana, do: focus, points: 2, expect: {ana: {rage: 0}}}
  - {by: ana, do: strike}
  - {by: ana, do: launch}
  - {by: bo, do: dodge}
  - {by: gm, do: damage, dice: {attack: [3, 20], dodge: [16, 1]}, expect: {bo: {hp: 1000}}}
---
name: A Dodge of 19 does not
game: rage
fighters: [{id: ana, speed: 22, rage: 40}, {id: bo, speed: 16}]
steps:
  - {by: ana, do: strike}
  - {by: ana, do: focus, points: 2}
  - {by: ana, do: strike}
  - {by: ana, do: launch}
  - {by: bo, do: dodge}
  - {by: gm, do: damage, dice: {attack: [3, 20], dodge: [15, 1]}, expect: {bo: {hp: 950}}}
---
name: A Dragon Rush goes on past one such Dodge, and stops at the second
game: rage
fighters: [{id: ana, speed: 22, rage: 100}, {id: bo, speed: 16}]
steps:
  - {by: ana, do: rush, expect: {ana: {rage: 40}}}
  - {by: ana, do: strike}
  - {by: ana, do: focus, points: 2}
  - {by: ana, do: power, refused: true}
  - {by: ana, do: strike}
  - {by: ana, do: focus, points: 2, refused: true}
  - {by: ana, do: rush-points, points: 3, expect: {ana: {rage: 40}}}
  - {by: ana, do: strike}
  - {by: ana, do: strike}
  - {by: ana, do: launch}
  - {by: bo, do: dodge}
  - {by: gm, do: damage, dice: {attack: [3, 20, 1, 20], dodge: [16, 1, 20, 1]}, expect: {bo: {hp: 855}}}
---
name: 250 damage on 100 HP leaves 150 as EXP
game: rage
fighters: [{id: ana, hp: 500}, {id: bo, hp: 100}]
steps:
  - {by: ana, do: strike}
  - {by: ana, do: launch}
  - {by: bo, do: dodge}
  - {by: gm, do: damage, damage: 250, expect: {turn: ana, result: null, bo: {state: knocked-out}}}
  - {by: ana, do: exp, expect: {result: ana, ana: {bonus_exp: 150, hp: 500}}}
---
name: Or as healing
game: rage
fighters: [{id: ana, hp: 500}, {id: bo, hp: 100}]
steps:
  - {by: ana, do: strike}
  - {by: ana, do: launch}
  - {by: bo, do: dodge}
  - {by: gm, do: damage, damage: 250}
  - {by: ana, do: heal, expect: {result: ana, ana: {bonus_exp: 0, hp: 650}}}
