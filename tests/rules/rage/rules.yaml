name: The highest d20 goes first
game: rage
fighters: [{id: ana}, {id: bo}, {id: cy}]
dice: {order: [4, 19, 7]}
steps:
  - {by: bo, do: end, expect: {turn: cy}}
  - {by: cy, do: end, expect: {turn: ana}}
---
name: The second Charge takes the turn, and Speed stops at its cap
game: rage
fighters: [{id: ana, rage: 59, speed_cap: 23}, {id: bo}]
steps:
  - {by: ana, do: charge, expect: {turn: ana, ana: {hp: 1000, speed: 22}}}
  - {by: ana, do: charge, expect: {turn: bo, ana: {speed: 23}}}
  - {by: bo, do: end}
  - {by: ana, do: charge, refused: true}
---
name: Five Focus Points cost 100
game: rage
fighters: [{id: ana, rage: 99}, {id: bo}]
steps:
  - {by: ana, do: strike}
  - {by: ana, do: focus, points: 5, refused: true}
  - {by: gm, do: set, at: ana, rage: 200}
  - {by: ana, do: focus, points: 5, expect: {ana: {rage: 100}}}
  - {by: ana, do: focus, refused: true}
  - {by: ana, do: power, points: 6, refused: true}
---
name: Or the text's 75, if the house says so
game: rage
house: {five_focus: 75}
fighters: [{id: ana, rage: 75}, {id: bo}]
steps:
  - {by: ana, do: strike}
  - {by: ana, do: focus, points: 5, expect: {ana: {rage: 0}}}
---
name: A Blast is aimed with Initiative, and a Distraction sets it up
game: rage
fighters: [{id: ana, initiative: 40, speed: 0}, {id: bo, speed: 0}]
steps:
  - {by: ana, do: distract}
  - {by: ana, do: ki, kind: blast}
  - {by: ana, do: launch, expect: {turn: gm}}
  - {by: gm, do: rule, amount: 3}
  - {by: bo, do: dodge}
  - {by: gm, do: damage, dice: {attack: 1, dodge: 14}, expect: {bo: {hp: 900}}}
  - {by: gm, do: enrage, rage: 5, target_rage: 30, expect: {turn: bo, ana: {rage: 5}, bo: {rage: 30}}}
---
name: The GM gives each kind of blow its own base, and a Wave its bonus to the Block
game: rage
fighters: [{id: ana}, {id: bo}]
steps:
  - {by: ana, do: strike}
  - {by: ana, do: ki, kind: wave}
  - {by: ana, do: launch}
  - {by: bo, do: block}
  - {by: gm, do: damage, damage: 200, damage_2: 600, block_2: 5, dice: {block: 10}, expect: {bo: {hp: 820}}}
---
name: The GM rules on a Counter
game: rage
fighters: [{id: ana}, {id: bo}]
steps:
  - {by: ana, do: strike}
  - {by: ana, do: launch}
  - {by: bo, do: counter}
  - {by: gm, do: allow, damage: 70, expect: {ana: {hp: 930}, bo: {hp: 1000}}}
  - {by: gm, do: enrage}
  - {by: bo, do: strike}
  - {by: bo, do: launch}
  - {by: ana, do: counter}
  - {by: gm, do: deny}
  - {by: gm, do: damage, damage: 30, expect: {ana: {hp: 900}}}
---
name: An Assault has six points, cools down for two turns, and comes twice a fight
game: rage
fighters: [{id: ana, rage: 500}, {id: bo}]
steps:
  - {by: ana, do: assault}
  - {by: ana, do: power-up, refused: true}
  - {by: ana, do: strike}
  - {by: ana, do: assault-points, points: 5}
  - {by: ana, do: strike}
  - {by: ana, do: assault-points, points: 2, refused: true}
  - {by: ana, do: assault-points, points: 1}
  - {by: ana, do: launch}
  - {by: bo, do: dodge}
  - {by: gm, do: damage, dice: {dodge: [6, 2]}, expect: {bo: {hp: 740}, ana: {rage: 400}}}
  - {by: gm, do: enrage}
  - {by: bo, do: end}
  - {by: ana, do: assault, refused: true}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: ana, do: assault, refused: true}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: ana, do: assault}
  - {by: ana, do: end}
  - {by: gm, do: status, at: ana, status: assault, lasts: 0}
  - {by: bo, do: end}
  - {by: ana, do: assault, refused: true}
---
name: Special moves join no combo, and no Barrage follows a Power Up
game: rage
fighters: [{id: ana, rage: 500}, {id: bo}]
steps:
  - {by: ana, do: power-up}
  - {by: ana, do: barrage, refused: true}
  - {by: ana, do: rush, refused: true}
  - {by: ana, do: ascend, refused: true}
---
name: A Barrage gives half Rage, which cannot pay for the answer
game: rage
fighters: [{id: ana, rage: 300, hp: 900}, {id: bo, rage: 140}]
steps:
  - {by: ana, do: barrage}
  - {by: bo, do: dodge, dice: {barrage: 9}}
  - {by: gm, do: damage, hits: 21, refused: true}
  - {by: gm, do: damage, hits: 15, damage: 10, heal: 25, expect: {bo: {hp: 850}, ana: {hp: 925}}}
  - {by: gm, do: enrage, target_rage: 61, expect: {turn: bo, bo: {rage: 170}}}
  - {by: bo, do: barrage, refused: true}
  - {by: bo, do: end}
  - {by: ana, do: barrage, refused: true}
  - {by: ana, do: end}
  - {by: bo, do: barrage}
  - {by: ana, do: block}
  - {by: gm, do: damage, damage: 10, dice: {block: 10}, expect: {ana: {hp: 853}}}
---
name: A Counter Barrage uses the extra one first, and no Barrage follows it
game: rage
fighters: [{id: ana, rage: 150}, {id: bo, rage: 400}]
steps:
  - {by: ana, do: barrage}
  - {by: bo, do: counter}
  - {by: gm, do: allow, amount: 100, expect: {bo: {rage: 300, counter_barrages: 1, barrages: 0}}}
  - {by: gm, do: damage, hits: 2, damage: 10}
  - {by: gm, do: damage, hits: 5, damage: 10, expect: {bo: {hp: 980}, ana: {hp: 950}}}
  - {by: gm, do: enrage}
  - {by: bo, do: barrage, refused: true}
---
name: After one Ascension another needs the GM's leave
game: rage
fighters: [{id: ana, rage: 600}, {id: bo}]
steps:
  - {by: ana, do: ascend, extra: true, expect: {ana: {rage: 300}}}
  - {by: gm, do: allow, gain: 50, expect: {turn: bo, ana: {ssj: 50}}}
  - {by: bo, do: end}
  - {by: ana, do: ascend, refused: true}
  - {by: ana, do: ask-leave}
  - {by: gm, do: allow}
  - {by: ana, do: ascend}
  - {by: gm, do: deny, amount: 20, expect: {ana: {rage: 30, ssj: 50}}}
---
name: Majin and Mystic tokens make an Ascension sure, at their own prices
game: rage
fighters: [{id: ana, rage: 125, majin_tokens: 1}, {id: bo, mystic_tokens: 1}]
steps:
  - {by: ana, do: ascend-surely, token: majin, expect: {ana: {rage: 0, majin_tokens: 0}}}
  - {by: gm, do: deny, refused: true}
  - {by: gm, do: allow, expect: {ana: {ssj: 25}}}
  - {by: bo, do: ascend-surely, token: mystic, expect: {bo: {mp: 350}}}
---
name: One token a move, a Fusion only beside another, and a DragonBall's target gains one
game: rage
fighters: [{id: ana, dragonball_tokens: 2, fusion2_tokens: 1}, {id: bo}]
steps:
  - {by: ana, do: token, token: fusion2, refused: true}
  - {by: ana, do: token, token: dragonball, fusion: fusion2, at: bo}
  - {by: gm, do: allow, gift: none, refused: true}
  - {by: gm, do: allow, rage: 40, expect: {ana: {rage: 40, dragonball_tokens: 1, fusion2_tokens: 0}, bo: {normal_tokens: 1}}}
  - {by: ana, do: token, refused: true}
---
name: A Cursed token stops a move, and a token that the GM refuses is kept
game: rage
fighters: [{id: ana, z_tokens: 1}, {id: bo, cursed_tokens: 1}]
steps:
  - {by: ana, do: token}
  - {by: gm, do: deny, expect: {ana: {z_tokens: 1}}}
  - {by: ana, do: ki, kind: beam, mp: 500}
  - {by: ana, do: launch}
  - {by: bo, do: token, at: ana}
  - {by: gm, do: stop, expect: {turn: bo, bo: {hp: 1000, cursed_tokens: 0}, ana: {mp: 100}}}
---
name: A Senzu heals, and costs the move and some Rage
game: rage
fighters: [{id: ana, senzu_tokens: 1, hp: 100, mp: 0, rage: 50}, {id: bo}]
steps:
  - {by: ana, do: senzu}
  - {by: gm, do: calm, amount: 20, expect: {turn: bo, ana: {hp: 700, mp: 300, rage: 30, senzu_tokens: 0}}}
---
name: A token that the GM turns down leaves the Counter Barrage open
game: rage
fighters: [{id: ana, rage: 150}, {id: bo, rage: 100, normal_tokens: 1}]
steps:
  - {by: ana, do: barrage}
  - {by: bo, do: token}
  - {by: gm, do: deny}
  - {by: bo, do: token, refused: true}
  - {by: bo, do: counter}
  - {by: gm, do: allow, amount: 90, expect: {bo: {rage: 10, counter_barrages: 1}}}
---
name: The GM's leave to Ascend again is for one try
game: rage
fighters: [{id: ana, rage: 600, ssj: 25, ascended: true}, {id: bo}]
steps:
  - {by: ana, do: ask-leave}
  - {by: gm, do: allow}
  - {by: ana, do: ascend}
  - {by: gm, do: deny, expect: {ana: {ascended: true, rage: 350}}}
  - {by: bo, do: end}
  - {by: ana, do: ascend, refused: true}
---
name: Both sides of a Counter Barrage are Barraged, so both gain half Rage
game: rage
fighters: [{id: ana, rage: 150}, {id: bo, rage: 80}]
steps:
  - {by: ana, do: barrage}
  - {by: bo, do: counter}
  - {by: gm, do: allow, amount: 80}
  - {by: gm, do: damage}
  - {by: gm, do: damage}
  - {by: gm, do: enrage, rage: 41, target_rage: 60, expect: {ana: {rage: 20}, bo: {rage: 30}}}
---
name: The house may aim a Wave with Strength
game: rage
house: {wave_stat: strength, order: listed}
fighters: [{id: ana, strength: 40}, {id: bo}]
steps:
  - {by: ana, do: ki, kind: wave}
  - {by: ana, do: launch}
  - {by: bo, do: dodge}
  - {by: gm, do: damage, damage: 100, dice: {attack: 5, dodge: 10}, expect: {bo: {hp: 900}}}
