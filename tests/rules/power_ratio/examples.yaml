name: 770 on 1,200 leaves 1,000; 800 if Strong; 600 if Energized too
game: power-ratio
fighters:
  - {id: plain, side: z, base_power: 770}
  - {id: strong, side: z, base_power: 770, traits: [strong]}
  - {id: both, side: z, base_power: 770, traits: [strong, energized]}
  - {id: a, side: r, base_power: 1200}
  - {id: b, side: r, base_power: 1200}
  - {id: c, side: r, base_power: 1200}
steps:
  - {by: plain, do: attack, at: a}
  - {by: a, do: take, expect: {a: {power: 1000}}}
  - {by: strong, do: attack, at: b, kind: physical}
  - {by: b, do: take, expect: {b: {power: 800}}}
  - {by: both, do: attack, at: c, kind: both}
  - {by: c, do: take, expect: {c: {power: 600}}}
---
name: Reflected, the 770 falls to 340
game: power-ratio
fighters: [{id: gohan, base_power: 770}, {id: raditz, base_power: 1200}]
steps:
  - {by: gohan, do: attack}
  - {by: raditz, do: reflect, expect: {gohan: {power: 340}, raditz: {power: 1200}}}
---
name: Against 1,200 a Fast 410 dodges, and a Fast 400 is hit
game: power-ratio
house: {actions: 2}
fighters:
  - {id: raditz, base_power: 1200}
  - {id: goku, base_power: 410, traits: [fast]}
  - {id: slower, base_power: 400, traits: [fast]}
steps:
  - {by: raditz, do: attack, at: goku}
  - {by: goku, do: dodge, expect: {goku: {power: 410}}}
  - {by: raditz, do: attack, at: slower}
  - {by: slower, do: dodge, expect: {slower: {power: 400/3}}}
---
name: 1,200 on a Tough 400 leaves 200
game: power-ratio
fighters: [{id: raditz, base_power: 1200}, {id: piccolo, base_power: 400, traits: [tough]}]
steps:
  - {by: raditz, do: attack, kind: ki}
  - {by: piccolo, do: take, expect: {piccolo: {power: 200}}}
---
name: Stunning works from 1,800 on 4,000, for four rounds
game: power-ratio
fighters:
  - {id: tien, base_power: 1800, techniques: [{id: flare, amount: 0, nonlethal: stunning}]}
  - {id: nappa, base_power: 4000}
steps:
  - {by: tien, do: power, using: flare, expect: {nappa: {statuses: [stunned], power: 4000}}}
  - {by: nappa, do: attack, refused: true}
  - {by: nappa, do: pass}
  - {by: tien, do: attack, expect: {turn: nappa, nappa: {power: 10000/3}}}
  - {by: nappa, do: pass}
  - {by: tien, do: pass}
  - {by: nappa, do: pass}
  - {by: tien, do: pass}
  - {by: nappa, do: attack, refused: true}
  - {by: nappa, do: pass, expect: {nappa: {statuses: []}}}
---
name: A Power-Up adds to the multiplier, and Modes multiply it
game: power-ratio
fighters:
  - id: goku
    base_power: 100
    skill: 2
    techniques:
      - {id: up, power: power-up, amount: 2}
      - {id: one, power: mode, amount: 3}
      - {id: two, power: mode, amount: 3}
      - {id: three, power: mode, amount: 3}
  - {id: bo}
steps:
  - {by: goku, do: power, using: up, expect: {goku: {power: 600}}}
  - {by: bo, do: pass}
  - {by: goku, do: power, using: up, refused: true}
  - {by: goku, do: power, using: one, expect: {goku: {power: 1800}}}
  - {by: bo, do: pass}
  - {by: goku, do: power, using: two, expect: {goku: {power: 5400}}}
  - {by: bo, do: pass}
  - {by: goku, do: power, using: three, expect: {goku: {power: 16200}}}
  - {by: gm, do: end-scene, expect: {goku: {power: 200}}}
---
name: 1,800 splits into four of 450, or two of 900
game: power-ratio
fighters:
  - {id: tien, base_power: 1800, techniques: [{id: four, power: multiform, amount: 4}]}
  - {id: piccolo, base_power: 1800, techniques: [{id: two, power: multiform, amount: 2}]}
steps:
  - {by: tien, do: power, using: four, expect: {tien: {power: 450}, tien-2: {power: 450}, tien-4: {power: 450}}}
  - {by: tien-2, do: power, using: four, refused: true}
  - {by: tien-2, do: pass}
  - {by: tien-3, do: pass}
  - {by: tien-4, do: pass}
  - {by: piccolo, do: power, using: two, expect: {piccolo: {power: 900}, piccolo-2: {power: 900}}}
  - {by: tien-3, do: concede, expect: {result: piccolo}}
---
name: Evil and Bald make 100 into 400, to which Regeneration 3 returns from 200
game: power-ratio
fighters:
  - {id: bo, base_power: 800}
  - id: ana
    base_power: 100
    villainy: evil
    vices: [gloats, bully]
    traits: [bald]
    techniques: [{id: regrow, power: regeneration, amount: 3}]
steps:
  - {by: bo, do: attack, expect: {ana: {power: 400, karma: -2, cool: 4}}}
  - {by: ana, do: take, expect: {ana: {power: 200}}}
  - {by: ana, do: power, using: regrow, expect: {ana: {power: 400}}}
