# Clauses of the rulings at their edges, and where two of them meet.
name: Intelligence lessens Death Beam's total once, a Multi's total once, and never Homing's 5 or a gift (R5)
fighters:
  - {id: ana, skills: {intelligence: Z}, techniques: [death-beam, spirit-bomb, {id: fan, core: signature, targeting: multi, main: homing}]}
  - {id: bo, side: blue}
  - {id: cy, side: blue}
  - {id: di, side: blue}
steps:
  - {by: ana, use: death-beam, at: bo, times: 3, expect: {ana: {ki: 57}}}
  - {by: ana, use: fan, at: [bo, cy, di], dice: {attack: 2}, expect: {ana: {ki: 19}, di: {incoming: [{damage: 5}]}}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, dice: {attack: 6}, expect: {ana: {ki: 14}, bo: {hp: 95}}}
  - {by: bo, do: end}
  - {by: cy, do: resolve, dice: {attack: 19}, expect: {ana: {ki: 14}, cy: {hp: 100}}}
  - {by: cy, do: end}
  - {by: di, do: resolve}
  - {by: di, do: end}
  - {by: ana, use: spirit-bomb, mode: charge}
  - {by: ana, use: spirit-bomb, mode: give, amount: 9, expect: {ana: {ki: 5}}}
---
name: A capped gain leaves an excess of Ki alone (R10, R43, R61)
fighters:
  - {id: ana, side: red, hp: 52, skills: {combat: C, mobility: C, ki_control: C, constitution: C, intelligence: C}}
  - {id: cy, side: red}
  - {id: bo}
steps:
  - {by: ana, use: power-up, dice: {effect: 6}, expect: {ana: {ki: 192}}}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 20}}
  - {by: ana, do: end}
  - {by: cy, use: ki-transfer, at: ana, expect: {ana: {ki: 192}, cy: {ki: 75}}}
  - {by: cy, do: end}
  - {by: bo, do: resolve, expect: {bo: {hp: 90}, ana: {ki: 192}}}
---
name: The crit range widens at Leagues 2, 4 and 6, and Gather never takes it past 17 (R15, R86)
fighters:
  - {id: ana, techniques: [gather]}
  - {id: bo, power_level: 6000}
  - {id: cy, power_level: 3999}
steps:
  - {by: ana, use: gather}
  - {by: ana, use: physical-strikes, at: cy, with: [free], dice: {attack: 18}, expect: {cy: {incoming: [{critical: false}]}}}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: cy, do: resolve}
  - {by: cy, do: end}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 16}}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 17}, expect: {bo: {incoming: [{critical: false, roll: 20, damage: 8}, {critical: true, damage: 10}]}}}
  - {by: ana, use: physical-strikes, at: cy, with: [free], dice: {attack: 18}, expect: {cy: {incoming: [{critical: true}]}}}
---
name: A bonus Action cannot charge or Gather, but can fire an uncharged Final Flash (R19)
fighters:
  - {id: ana, power_level: 2000, techniques: [gather, final-flash, spirit-bomb]}
  - {id: bo, side: blue}
  - {id: cy, side: blue}
steps:
  - {by: ana, use: physical-strikes, at: bo}
  - {by: ana, use: gather, refused: true}
  - {by: ana, use: physical-strikes, at: bo}
  - {by: ana, use: final-flash, mode: charge, refused: true}
  - {by: ana, use: final-flash, mode: charge, with: [league], refused: true}
  - {by: ana, use: spirit-bomb, mode: charge, with: [league], refused: true}
  - {by: ana, use: gather, with: [league], refused: true}
  - {by: ana, use: physical-strikes, at: cy, refused: true}
  - {by: ana, use: final-flash, at: cy, with: [league], expect: {ana: {ki: 100}, cy: {incoming: [{damage: 17}]}}}
---
name: Paralysis takes bonus Actions too, but leaves Phantom Limbs and Flight (R118)
fighters:
  - {id: bo, side: blue, techniques: [psychokinesis]}
  - {id: cy, side: blue}
  - {id: ana, power_level: 2000, techniques: [phantom-limbs, flight, ki-suppression]}
steps:
  - {by: bo, use: psychokinesis, at: ana, dice: {status: 7}, expect: {ana: {statuses: [paralyzed]}}}
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 2}}
  - {by: bo, do: end}
  - {by: cy, do: end}
  - {by: ana, use: clash, using: physical-strikes, refused: true}
  - {by: ana, use: power-up, refused: true}
  - {by: ana, use: flight}
  - {by: ana, do: resolve}
  - {by: ana, use: physical-strikes, at: cy, with: [league], refused: true}
  - {by: ana, use: phantom-limbs, at: cy, expect: {ana: {ki: 87}}}
  - {by: ana, use: energy-blasts, at: cy, with: [free]}
  - {by: ana, do: flee, refused: true}
  - {by: ana, do: end, expect: {ana: {statuses: []}}}
---
name: Step 3 allows only the defensive Extra Actions (R26)
fighters:
  - {id: bo}
  - {id: ana, hp: 60, tags: [mystic], techniques: [solar-flare, ki-forge, unleash, predators-eye, telekinesis, dragon-rush, phantom-limbs, psychokinesis, gather]}
steps:
  - {by: bo, use: physical-strikes, at: ana}
  - {by: bo, do: end}
  - {by: ana, use: rush, refused: true}
  - {by: ana, use: charge-attack, refused: true}
  - {by: ana, use: solar-flare, refused: true}
  - {by: ana, use: ki-forge, mode: bashing, refused: true}
  - {by: ana, use: unleash, refused: true}
  - {by: ana, use: telekinesis, at: bo, refused: true}
  - {by: ana, use: phantom-limbs, at: bo, refused: true}
  - {by: ana, do: flee, refused: true}
  - {by: ana, use: second-wind, expect: {ana: {hp: 65}}}
  - {by: ana, use: guard}
  - {by: ana, do: resolve}
  - {by: ana, do: resolve, refused: true}
  - {by: ana, do: start, refused: true}
  - {by: ana, use: perk-e, refused: true}
---
name: The E perk comes before the Reaction or not at all, and works while Paralyzed (R42)
fighters:
  - {id: bo, techniques: [psychokinesis]}
  - {id: ana, skills: {combat: E, mobility: E, ki_control: E, constitution: E, intelligence: E}}
steps:
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 13}}
  - {by: bo, do: end}
  - {by: ana, use: guard}
  - {by: ana, use: perk-e, refused: true}
  - {by: ana, do: resolve}
  - {by: ana, use: perk-e, refused: true}
  - {by: ana, do: end}
  - {by: bo, use: psychokinesis, at: ana, dice: {status: 10}}
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 13}}
  - {by: bo, do: end}
  - {by: ana, use: perk-e}
  - {by: ana, do: resolve, expect: {ana: {hp: 120}}}
---
name: The F perk drops the crit dice of a lost crit, and is too late after any other move (R41)
fighters:
  - {id: ana, skills: {combat: F, mobility: F, ki_control: F, constitution: F, intelligence: F}, techniques: [flight]}
  - {id: bo}
steps:
  - {by: ana, use: perk-f, refused: true}
  - {by: ana, use: physical-strikes, at: bo}
  - {by: ana, use: flight}
  - {by: ana, use: perk-f, refused: true}
  - {by: ana, use: energy-blasts, at: bo, dice: {attack: 20, damage: [1, 2, 6, 6]}}
  - {by: ana, use: gather, refused: true}
  - {by: ana, use: perk-f, dice: {attack: 1}, expect: {bo: {incoming: [{}, {roll: 3, damage: 5, critical: false}]}}}
---
name: The D perk set off on another's turn covers only the next one (R43, R66)
fighters:
  - {id: ana, hp: 66, ki: 50, skills: {combat: D, mobility: D, ki_control: D, constitution: D, intelligence: D}}
  - {id: bo, techniques: [kiai]}
steps:
  - {by: ana, use: physical-strikes, at: bo}
  - {by: ana, do: end}
  - {by: bo, use: kiai, at: ana, expect: {ana: {hp: 63, ki: 65}}}
  - {by: bo, do: resolve}
  - {by: bo, do: end}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 2}, expect: {bo: {incoming: [{roll: 5}]}}}
  - {by: ana, do: end}
  - {by: bo, do: resolve}
  - {by: bo, do: end}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 2}, expect: {bo: {incoming: [{roll: 5}]}}}
---
name: The B perk needs a Single Finisher and an opponent hit since the last turn, and keeps HP costs (R45, R46, R109)
fighters:
  - id: ana
    skills: {combat: B, mobility: B, ki_control: B, constitution: B, intelligence: B}
    techniques: [hellzone-grenade, death-ball, kamehameha, final-flash, {id: big, core: finisher, main: overwhelming}, {id: last, core: finisher, main: sacrificing}, {id: wide, core: finisher, targeting: area}]
  - {id: bo, side: blue}
  - {id: cy, side: blue}
steps:
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 10}}
  - {by: ana, use: physical-strikes, at: cy, dice: {attack: 1}}
  - {by: ana, use: big, at: bo, with: [perk-b], refused: true}
  - {by: ana, do: end}
  - {by: bo, use: guard}
  - {by: bo, do: resolve, expect: {bo: {hp: 100}}}
  - {by: bo, do: end}
  - {by: cy, do: resolve}
  - {by: cy, do: end}
  - {by: ana, use: big, at: cy, with: [perk-b], refused: true}
  - {by: ana, use: kamehameha, at: bo, with: [perk-b], refused: true}
  - {by: ana, use: wide, with: [perk-b], refused: true}
  - {by: ana, use: last, at: bo, with: [perk-b], refused: true}
  - {by: ana, use: hellzone-grenade, at: bo, mode: charge, with: [perk-b], refused: true}
  - {by: ana, use: final-flash, mode: charge, with: [perk-b], refused: true}
  - {by: ana, use: hellzone-grenade, at: bo, mode: charge}
  - {by: ana, use: big, at: bo, with: [perk-b], expect: {ana: {hp: 90, ki: 130}, bo: {incoming: [{damage: 17}]}}}
---
name: The A perk maximises a Finisher's charges, but not Charge Attack's die (R47)
fighters:
  - id: ana
    skills: {combat: A, mobility: A, ki_control: A, constitution: A, intelligence: A}
    techniques: [final-flash, kamehameha, {id: big, core: finisher, main: overwhelming}]
  - {id: bo}
steps:
  - {by: ana, use: big, at: bo, with: [perk-a], refused: true}
  - {by: ana, use: kamehameha, at: bo, with: [perk-a], refused: true}
  - {by: ana, use: charge-attack}
  - {by: ana, use: final-flash, mode: charge}
  - {by: ana, use: final-flash, at: bo, with: [perk-a], dice: {attack: 5, damage: [3]}, expect: {bo: {incoming: [{roll: 11, damage: 97}]}}}
---
name: The A and B perks go together (R46, R47)
fighters:
  - id: ana
    skills: {combat: A, mobility: A, ki_control: A, constitution: A, intelligence: A}
    tags: [slashing]
    techniques: [{id: cut, core: finisher, main: slashing, status: severing}]
  - {id: bo}
steps:
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve}
  - {by: bo, do: end}
  - {by: ana, use: cut, at: bo, with: [perk-a, perk-b], dice: {attack: 10}, expect: {ana: {ki: 160}, bo: {incoming: [{damage: 42}]}}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, expect: {bo: {hp: 54, statuses: [severed], power_level: 800}}}
---
name: Charge Attack adds to every Death Beam shot and nothing to attacks without dice (R50, R134)
fighters:
  - {id: ana, techniques: [death-beam, energy-absorption]}
  - {id: bo}
steps:
  - {by: ana, use: charge-attack}
  - {by: ana, use: death-beam, at: bo, times: 2, dice: {attack: [20, 9], damage: [1, 1, 1, 2, 2, 2, 8, 3, 3, 3, 7]}, expect: {bo: {incoming: [{roll: 18, damage: 21, critical: true}, {roll: 7, damage: 20}]}}}
  - {by: ana, use: energy-absorption, at: bo, dice: {attack: 20}, expect: {bo: {incoming: [{}, {}, {damage: 0}]}}}
  - {by: ana, use: death-beam, at: bo, times: 4, refused: true}
---
name: Pursuit takes the Reaction from the runner's own attacks, and leaves the free attack (R53)
fighters:
  - {id: ana}
  - {id: bo}
steps:
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 10}}
  - {by: ana, do: flee}
  - {by: ana, do: end}
  - {by: bo, use: pursuit, at: ana, dice: {attack: 6}, expect: {bo: {ki: 90}, ana: {incoming: [{technique: physical-strikes, roll: 8, damage: 4}]}}}
  - {by: bo, use: guard, refused: true}
  - {by: bo, do: resolve}
  - {by: bo, use: physical-strikes, at: ana, with: [free]}
  - {by: bo, do: end}
  - {by: ana, do: resolve, expect: {ana: {statuses: []}}}
---
name: Pursuit is too late in step 5 (R53)
fighters:
  - {id: ana}
  - {id: bo}
steps:
  - {by: ana, do: flee}
  - {by: ana, do: end}
  - {by: bo, use: physical-strikes, at: ana}
  - {by: bo, use: pursuit, at: ana, refused: true}
---
name: A Clash faces League and incoming crit dice, and a win meets League DR (R55, R56)
fighters:
  - {id: ana, power_level: 2000, techniques: [ki-shield]}
  - {id: bo}
steps:
  - {by: ana, use: energy-blasts, at: bo, dice: {attack: 20, damage: 1}, expect: {bo: {incoming: [{damage: 8}]}}}
  - {by: ana, do: end}
  - {by: bo, use: clash, using: energy-blasts, dice: {damage: [3, 4]}, expect: {ana: {hp: 95}, bo: {ki: 85, incoming: []}}}
---
name: A lost Clash carries its Main Effect and Status past Kiai (R55, R56)
fighters:
  - {id: ana, techniques: [{id: zap, core: signature, main: draining, status: stunning}]}
  - {id: bo, techniques: [kiai, {id: pop, core: signature}]}
steps:
  - {by: ana, use: zap, at: bo, dice: {attack: 1, damage: 5}}
  - {by: ana, do: end}
  - {by: bo, use: clash, using: pop, expect: {bo: {ki: 75}}}
  - {by: bo, use: kiai, at: ana, dice: {effect: 6}}
  - {by: bo, do: resolve, dice: {effect: 6, status: 8}, expect: {bo: {hp: 86, ki: 50, statuses: [stunned]}}}
  - {by: bo, use: physical-strikes, at: ana}
  - {by: bo, use: physical-strikes, at: ana, refused: true}
---
name: A Clash with a Finisher is that turn's Finisher, pays HP, and cannot be a sacrifice (R54, R100, R109)
fighters:
  - {id: ana, techniques: [{id: nova, core: finisher}]}
  - {id: bo, techniques: [death-ball, hellzone-grenade, {id: big, core: finisher, main: overwhelming}, {id: last, core: finisher, main: sacrificing}, {id: nova, core: finisher}]}
steps:
  - {by: ana, use: nova, at: bo}
  - {by: ana, do: end}
  - {by: bo, use: clash, using: last, refused: true}
  - {by: bo, use: clash, using: death-ball, refused: true}
  - {by: bo, use: clash, using: hellzone-grenade, refused: true}
  - {by: bo, use: clash, using: big, expect: {bo: {hp: 40, ki: 70}, ana: {hp: 83}}}
  - {by: bo, use: nova, at: ana, refused: true}
---
name: A Clash faces the sum of Neo Tri-Beam, and one shot of Death Beam (R133, R134)
fighters:
  - {id: ana, techniques: [neo-tri-beam, death-beam]}
  - {id: bo, techniques: [kamehameha]}
steps:
  - {by: ana, use: neo-tri-beam, at: bo, times: 2, expect: {bo: {incoming: [{damage: 17, roll: 3}]}}}
  - {by: ana, do: end}
  - {by: bo, use: clash, using: kamehameha, expect: {bo: {incoming: [{damage: 17}]}}}
  - {by: bo, do: resolve, expect: {bo: {hp: 83}}}
  - {by: bo, do: end}
  - {by: ana, use: death-beam, at: bo, times: 2, dice: {attack: 15}}
  - {by: ana, do: end}
  - {by: bo, use: clash, against: 2, using: kamehameha, expect: {ana: {hp: 35}, bo: {incoming: [{damage: 7}]}}}
---
name: A Clash may answer with several firings of Neo Tri-Beam (R54, R133)
fighters:
  - {id: ana, techniques: [kamehameha]}
  - {id: bo, techniques: [neo-tri-beam]}
steps:
  - {by: ana, use: kamehameha, at: bo}
  - {by: ana, do: end}
  - {by: bo, use: clash, using: neo-tri-beam, times: 2, expect: {bo: {hp: 50, ki: 90}, ana: {hp: 83}}}
---
name: A Clash that knocks out the last opponent ends the fight at once (R155)
fighters:
  - {id: ana, hp: 5}
  - {id: bo}
steps:
  - {by: ana, use: physical-strikes, at: bo}
  - {by: ana, do: end}
  - {by: bo, use: clash, using: physical-strikes, dice: {damage: 4}, expect: {result: bo, turn: null}}
  - {by: bo, do: end, refused: true}
---
name: A Stunned fighter who Clashes has no Action left, not even for a Feint (R54, R57, R116)
fighters:
  - {id: ana, techniques: [solar-flare]}
  - {id: bo, side: blue}
  - {id: cy, side: blue}
steps:
  - {by: ana, use: solar-flare, dice: {status: [5, 4]}, expect: {bo: {statuses: [stunned]}, cy: {statuses: []}}}
  - {by: ana, use: physical-strikes, at: bo}
  - {by: ana, do: end}
  - {by: bo, use: clash, using: physical-strikes}
  - {by: bo, use: feint, at: cy, refused: true}
  - {by: bo, use: physical-strikes, at: ana, refused: true}
  - {by: bo, use: physical-strikes, at: ana, with: [free]}
  - {by: bo, do: end}
  - {by: cy, do: end}
  - {by: ana, do: resolve}
  - {by: ana, use: solar-flare, dice: {status: [5, 1]}, expect: {cy: {statuses: [stunned]}}}
---
name: A Grapple's penalty spares the attacks of that step 4, and a Grappled fighter may Clash (R36, R59)
fighters:
  - {id: ana, side: red}
  - {id: cy, side: red}
  - {id: bo, skills: {mobility: C}}
steps:
  - {by: ana, use: grapple, at: bo, dice: {attack: 12}, expect: {ana: {ki: 95}}}
  - {by: ana, use: physical-strikes, at: bo, with: [free], dice: {attack: 11}}
  - {by: ana, do: end}
  - {by: cy, use: physical-strikes, at: bo, dice: {attack: 11}}
  - {by: cy, do: end}
  - {by: bo, do: resolve, dice: {effect: 2}, expect: {bo: {hp: 100, statuses: [grappled]}}}
  - {by: bo, use: rush, refused: true}
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 11}, expect: {ana: {incoming: [{roll: 7}]}}}
  - {by: bo, do: end}
  - {by: ana, use: guard, expect: {ana: {ki: 80}}}
  - {by: ana, use: clash, using: physical-strikes, refused: true}
  - {by: ana, do: resolve}
  - {by: ana, use: power-up}
  - {by: ana, do: end}
  - {by: cy, use: physical-strikes, at: bo, dice: {attack: 8}}
  - {by: cy, use: physical-strikes, at: bo, dice: {attack: 8}}
  - {by: cy, do: end}
  - {by: bo, use: clash, using: physical-strikes}
  - {by: bo, do: resolve, expect: {bo: {hp: 96}}}
---
name: A fallen fighter's Grapple holds nobody (R32, R58)
fighters:
  - {id: ana, side: red, hp: 3}
  - {id: cy, side: red}
  - {id: bo, techniques: [kiai]}
steps:
  - {by: ana, use: grapple, at: bo, dice: {attack: 12}}
  - {by: ana, do: end}
  - {by: cy, do: end}
  - {by: bo, use: kiai, at: ana, expect: {ana: {state: knocked-out}}}
  - {by: bo, do: resolve, expect: {bo: {statuses: []}}}
---
name: A Grapple is a hit against a runner, and Aura Barrier does not stop it (R64, R143)
fighters:
  - {id: bo, techniques: [aura-barrier]}
  - {id: ana, side: red}
  - {id: cy, side: red}
steps:
  - {by: bo, do: flee}
  - {by: bo, do: end}
  - {by: ana, use: grapple, at: bo, dice: {attack: 12}}
  - {by: ana, do: end}
  - {by: cy, do: end}
  - {by: bo, use: aura-barrier}
  - {by: bo, do: resolve, expect: {bo: {statuses: [grappled]}}}
---
name: A Homing miss on an interceptor tries them again (R60, R107)
fighters:
  - {id: bo, techniques: [{id: seek, core: signature, main: homing}]}
  - {id: ana, side: red, skills: {mobility: C}}
  - {id: cy, side: red}
steps:
  - {by: bo, use: seek, at: cy, dice: {attack: 10, damage: 3}}
  - {by: bo, do: end}
  - {by: ana, use: intercept, at: cy, against: 2, refused: true}
  - {by: ana, use: intercept, at: cy, dice: {attack: 10}, expect: {ana: {hp: 90}, bo: {ki: 80}, cy: {incoming: []}}}
---
name: An interceptor who falls passes the turn (R60)
fighters:
  - {id: bo}
  - {id: ana, side: red, hp: 4}
  - {id: cy, side: red}
steps:
  - {by: bo, use: physical-strikes, at: cy, dice: {attack: 10}}
  - {by: bo, do: end}
  - {by: ana, use: intercept, at: cy, expect: {turn: cy, ana: {state: knocked-out}}}
---
name: Explosive Wave hurts an ally whose Area comes in (R68)
fighters:
  - {id: cy, side: red, techniques: [{id: wide, core: signature, targeting: area}]}
  - {id: bo}
  - {id: ana, side: red, techniques: [explosive-wave]}
steps:
  - {by: cy, use: wide, at: bo, refused: true}
  - {by: cy, use: wide, dice: {attack: 10, damage: 4}}
  - {by: cy, do: end}
  - {by: bo, do: resolve}
  - {by: bo, do: end}
  - {by: ana, use: explosive-wave, dice: {effect: 3}, expect: {cy: {hp: 94}, bo: {hp: 88}}}
  - {by: ana, do: resolve, expect: {ana: {hp: 94}}}
---
name: A crit that Iron Body turns gives the C perk nothing (R44, R67)
fighters:
  - {id: ana, ki: 50, skills: {combat: C, mobility: C, ki_control: C, constitution: C, intelligence: C}}
  - {id: bo, power_level: 20000, techniques: [iron-body]}
steps:
  - {by: ana, use: energy-blasts, at: bo, dice: {attack: 17, damage: 6}}
  - {by: ana, do: end}
  - {by: bo, use: iron-body}
  - {by: bo, do: resolve, expect: {ana: {ki: 45}, bo: {hp: 100, ki: 80}}}
---
name: Repel with League DR reflects only its own part, a crit included (R71)
fighters:
  - {id: ana, techniques: [kamehameha]}
  - {id: bo, power_level: 2000, skills: {mobility: C}, techniques: [repel]}
steps:
  - {by: ana, use: kamehameha, at: bo, dice: {attack: 19}}
  - {by: ana, use: kamehameha, at: bo, dice: {attack: 20}}
  - {by: ana, use: physical-strikes, at: bo, with: [free], dice: {attack: 13}}
  - {by: ana, do: end}
  - {by: bo, use: repel, dice: {effect: [8, 8, 8, 1, 1, 1, 8, 8, 8]}}
  - {by: bo, do: resolve, expect: {ana: {hp: 88}, bo: {hp: 93}}}
---
name: A Last Stand that no hit sets off changes nothing but Ki (R72)
fighters:
  - {id: ana}
  - {id: bo, hp: 20, techniques: [last-stand]}
steps:
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, use: last-stand, expect: {bo: {ki: 85}}}
  - {by: bo, do: resolve, expect: {bo: {hp: 16}}}
  - {by: bo, use: rush}
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 5}, expect: {ana: {incoming: [{roll: 6}]}}}
  - {by: bo, use: physical-strikes, at: ana}
  - {by: bo, do: end, expect: {bo: {state: fighting}}}
---
name: A Last Stand outlives Big Bang Attack, but cannot flee, Regenerate or Gather (R73)
fighters:
  - {id: ana, techniques: [big-bang-attack]}
  - {id: bo, hp: 5, techniques: [last-stand, instant-transmission, regeneration, phantom-limbs, gather]}
steps:
  - {by: ana, use: big-bang-attack, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, use: last-stand}
  - {by: bo, do: resolve, expect: {bo: {hp: 1, state: fighting}}}
  - {by: bo, use: instant-transmission, mode: flee, refused: true}
  - {by: bo, use: regeneration, refused: true}
  - {by: bo, use: gather, refused: true}
  - {by: bo, use: phantom-limbs, at: ana, dice: {attack: 4}, expect: {ana: {incoming: [{roll: 8}]}}}
  - {by: bo, do: end, expect: {bo: {hp: 0, state: knocked-out}, turn: ana, result: null}}
  - {by: ana, use: guard}
  - {by: ana, do: resolve, expect: {ana: {hp: 96}, result: ana}}
---
name: Last Stand does not stop the Containment Wave (R122)
fighters:
  - {id: ana, techniques: [evil-containment-wave]}
  - {id: bo, hp: 5, techniques: [last-stand, {id: pop, core: signature}]}
steps:
  - {by: ana, use: evil-containment-wave, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, use: clash, using: pop, refused: true}
  - {by: bo, use: last-stand}
  - {by: bo, do: resolve, expect: {bo: {hp: 5, state: knocked-out}, result: ana}}
---
name: An absorber gains the Containment Wave's 50 Ki and one Death Beam shot's 15, but cannot take Neo Tri-Beam (R127)
fighters:
  - {id: ana, techniques: [evil-containment-wave, neo-tri-beam, death-beam]}
  - {id: bo, hp: 45, ki: 0, techniques: [energy-absorption-reaction]}
steps:
  - {by: ana, use: evil-containment-wave, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, use: energy-absorption-reaction, dice: {attack: 11}, expect: {bo: {ki: 50, incoming: []}}}
  - {by: bo, do: end}
  - {by: ana, use: neo-tri-beam, at: bo, dice: {attack: 2}}
  - {by: ana, use: death-beam, at: bo, times: 2, dice: {attack: 4}}
  - {by: ana, do: end}
  - {by: bo, use: energy-absorption-reaction, dice: {attack: 11}, refused: true}
  - {by: bo, use: energy-absorption-reaction, against: 2, dice: {attack: 11}, expect: {bo: {ki: 65}}}
---
name: Flight's Defense is judged at step 4, against an attacker who has fallen in flight (R74, R165)
fighters:
  - {id: ana, hp: 3, techniques: [flight]}
  - {id: bo, techniques: [flight, kiai]}
steps:
  - {by: ana, use: flight}
  - {by: ana, use: flight, refused: true}
  - {by: ana, use: energy-blasts, at: bo, dice: {attack: 7, damage: 6}}
  - {by: ana, do: end}
  - {by: bo, use: flight}
  - {by: bo, use: kiai, at: ana}
  - {by: bo, do: resolve, expect: {bo: {hp: 89}, result: bo}}
---
name: A suppressed Power Level cannot pass the wounded true one (R76)
fighters:
  - {id: ana, power_level: 3000, techniques: [ki-suppression, ki-sense], forms: [{id: super, multiplier: 2}]}
  - {id: bo, techniques: [{id: snap, core: signature, status: severing}]}
steps:
  - {by: ana, use: ki-suppression, amount: 0, refused: true}
  - {by: ana, use: ki-suppression, amount: 2900}
  - {by: ana, do: end}
  - {by: bo, use: snap, at: ana, dice: {attack: 18, damage: 8}}
  - {by: bo, do: end}
  - {by: ana, do: resolve, dice: {status: 9}, expect: {ana: {power_level: 2400}}}
---
name: Predator's Eye with no attack gives nothing and costs nothing (R77)
fighters:
  - {id: ana, techniques: [predators-eye]}
  - {id: bo}
steps:
  - {by: ana, use: predators-eye}
  - {by: ana, do: end}
  - {by: bo, use: physical-strikes, at: ana}
  - {by: bo, do: end}
  - {by: ana, use: guard}
  - {by: ana, do: resolve}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 3}, expect: {bo: {incoming: [{roll: 3}]}}}
---
name: The automatic hit goes to a Punish, and a Clash does not use it up (R78, R81)
fighters:
  - {id: ana, techniques: [predators-eye, punish]}
  - {id: bo}
steps:
  - {by: ana, use: predators-eye}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve}
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 10}}
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 3}}
  - {by: bo, do: end}
  - {by: ana, use: clash, using: physical-strikes}
  - {by: ana, use: punish, using: energy-blasts, expect: {ana: {ki: 55}, bo: {incoming: [{roll: null, technique: energy-blasts}]}}}
---
name: An automatic hit goes to Death Beam's first shot, and the F perk to its last (R78, R167)
fighters:
  - {id: ana, skills: {combat: F, mobility: F, ki_control: F, constitution: F, intelligence: F}, techniques: [predators-eye, death-beam]}
  - {id: bo}
steps:
  - {by: ana, use: predators-eye}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve}
  - {by: bo, do: end}
  - {by: ana, use: death-beam, at: bo, times: 2, dice: {attack: [9, 15]}, expect: {bo: {incoming: [{roll: null}, {roll: 8}]}}}
  - {by: ana, use: perk-f, dice: {attack: 12}, expect: {bo: {incoming: [{roll: null}, {roll: 11}]}}}
---
name: Unleash's dice reach a Clash and a Punish in step 3 (R79, R170)
fighters:
  - {id: ana, techniques: [unleash, punish]}
  - {id: bo}
steps:
  - {by: ana, use: unleash}
  - {by: ana, do: end}
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 10}}
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 2}}
  - {by: bo, do: end}
  - {by: ana, use: clash, using: physical-strikes, expect: {bo: {hp: 93}, ana: {ki: 50}}}
  - {by: ana, use: punish, using: physical-strikes, dice: {attack: 10}, expect: {bo: {incoming: [{roll: 7, damage: 7}]}}}
  - {by: ana, use: power-up, refused: true}
---
name: Multi-Form with odd numbers gives the remainder to the first, and a copy cannot split (R83)
fighters:
  - {id: bo}
  - {id: ana, hp: 7, ki: 99, power_level: 1001, techniques: [multi-form]}
  - {id: cy}
steps:
  - {by: bo, do: end}
  - {by: ana, use: multi-form, expect: {ana: {hp: 4, ki: 27, power_level: 500, max_hp: 100}, ana-4: {hp: 1, ki: 24}, bo: {league: {ana: 2, ana-2: 2}}}}
  - {by: ana, use: multi-form, mode: merge, refused: true}
  - {by: ana, do: end, expect: {turn: cy}}
  - {by: cy, use: physical-strikes, at: ana-3}
  - {by: cy, do: end}
  - {by: bo, do: end}
  - {by: ana, use: multi-form, refused: true}
  - {by: ana, do: end, expect: {turn: ana-2}}
  - {by: ana-2, use: multi-form, mode: merge, expect: {turn: ana, ana: {hp: 7, ki: 99, power_level: 1001, incoming: [{by: cy}]}}}
  - {by: ana, use: physical-strikes, at: bo}
  - {by: ana, do: end, expect: {turn: cy}}
---
name: Each body bleeds, and a Finisher by one body is one of the character's two (R84)
fighters:
  - {id: bo, techniques: [{id: cut, core: signature, status: bleeding}]}
  - {id: ana, skills: {ki_control: Z}, techniques: [multi-form, {id: nova, core: finisher}]}
steps:
  - {by: bo, use: cut, at: ana, dice: {attack: 10}}
  - {by: bo, do: end}
  - {by: ana, do: resolve, dice: {status: 8}, expect: {ana: {hp: 91}}}
  - {by: ana, use: multi-form, expect: {ana: {hp: 25}, ana-2: {hp: 22, statuses: [bleed]}}}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: ana, use: nova, at: bo, expect: {ana: {hp: 22}}}
  - {by: ana, do: end}
  - {by: ana-2, use: nova, at: bo, expect: {ana-2: {hp: 19}}}
  - {by: ana-2, do: end}
  - {by: ana-3, use: nova, at: bo, refused: true}
---
name: A Multi may take two bodies of one character, and Solar Flare rolls for each (R83, R88, R98)
fighters:
  - {id: ana, techniques: [multi-form]}
  - {id: bo, techniques: [solar-flare, {id: fan, core: signature, targeting: multi}]}
steps:
  - {by: ana, use: multi-form}
  - {by: ana, do: end}
  - {by: bo, use: fan, at: [ana, ana], refused: true}
  - {by: bo, use: fan, at: [ana-2, ana-4], expect: {bo: {ki: 70}}}
  - {by: bo, use: solar-flare, dice: {status: [1, 5, 5, 1]}, expect: {ana: {statuses: []}, ana-2: {statuses: [stunned]}, ana-3: {statuses: [stunned]}}}
---
name: Gather with no attack returns its Ki when that turn ends (R86)
fighters:
  - {id: ana, ki: 50, techniques: [gather]}
  - {id: bo}
steps:
  - {by: ana, use: gather}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: ana, use: gather}
  - {by: ana, do: end, expect: {ana: {ki: 65}}}
  - {by: bo, do: end}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 1}, expect: {bo: {incoming: [{roll: 5, damage: 8}]}}}
  - {by: ana, do: end, expect: {ana: {ki: 65}}}
  - {by: bo, use: clash, using: physical-strikes, dice: {damage: 3}, expect: {ana: {ki: 80}}}
---
name: Telekinesis stops a forged weapon for one turn, a Clash with it too, and not the queued attack (R87, R92)
fighters:
  - {id: ana, techniques: [ki-forge, {id: club, core: signature, main: bashing}]}
  - {id: bo, tags: [mystic], techniques: [telekinesis, kamehameha]}
steps:
  - {by: ana, use: ki-forge, mode: bashing}
  - {by: ana, use: club, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, expect: {bo: {power_level: 950}}}
  - {by: bo, use: telekinesis, at: ana}
  - {by: bo, use: kamehameha, at: ana}
  - {by: bo, do: end}
  - {by: ana, use: clash, using: club, refused: true}
  - {by: ana, do: resolve}
  - {by: ana, use: club, at: bo, refused: true}
  - {by: ana, use: ki-forge, mode: slashing, refused: true}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: ana, use: club, at: bo}
---
name: Solar Flare skips the die of an immune or locked opponent (R64, R88)
fighters:
  - {id: bo, side: blue, techniques: [aura-barrier]}
  - {id: cy, side: blue}
  - {id: ana, techniques: [solar-flare, solar-flare-x100]}
steps:
  - {by: bo, use: aura-barrier}
  - {by: bo, do: end}
  - {by: cy, do: end}
  - {by: ana, use: solar-flare, dice: {status: [5, 1]}, expect: {bo: {statuses: []}, cy: {statuses: [stunned]}}}
---
name: Psychokinesis at another does not ignore a Taunt, but a Punish does (R91)
fighters:
  - {id: ana, side: red, techniques: [taunt]}
  - {id: cy, side: red}
  - {id: bo, techniques: [psychokinesis, punish]}
steps:
  - {by: ana, use: taunt, at: bo}
  - {by: ana, do: end}
  - {by: cy, do: end}
  - {by: bo, use: psychokinesis, at: cy}
  - {by: bo, do: end}
  - {by: ana, use: physical-strikes, at: bo, with: [taunt], refused: true}
  - {by: ana, use: taunt, at: bo}
  - {by: ana, do: end}
  - {by: cy, use: physical-strikes, at: bo, dice: {attack: 2}}
  - {by: cy, do: end}
  - {by: bo, use: punish, using: physical-strikes}
  - {by: bo, do: resolve}
  - {by: bo, do: end}
  - {by: ana, use: energy-blasts, at: bo, with: [taunt], refused: true}
  - {by: ana, use: physical-strikes, at: bo, with: [taunt]}
  - {by: ana, use: physical-strikes, at: bo, with: [taunt]}
  - {by: ana, use: physical-strikes, at: bo, with: [taunt], refused: true}
---
name: Awaken Potential rounds down, and goes only to an ally (R6, R95)
fighters:
  - {id: ana, side: red, tags: [mystic], techniques: [awaken-potential]}
  - {id: cy, side: red, power_level: 1001}
  - {id: bo}
steps:
  - {by: ana, use: awaken-potential, at: bo, refused: true}
  - {by: ana, use: awaken-potential, at: cy, expect: {cy: {power_level: 1501, league: {bo: 1}}}}
---
name: A Multi Overwhelming Finisher with Extra Damaging has seven dice and costs 90 HP (R97, R108)
fighters:
  - {id: ana, hp: 91, techniques: [{id: big, core: finisher, targeting: multi, main: overwhelming, status: extra-damaging}]}
  - {id: bo}
  - {id: cy}
steps:
  - {by: ana, use: big, at: [bo], refused: true}
  - {by: ana, use: big, at: [cy, bo], expect: {ana: {hp: 1, ki: 60}, bo: {incoming: [{damage: 17}]}}}
---
name: A Multi sacrifice costs no Ki for any number of targets, adds excess Ki, and ends the turn (R109)
fighters:
  - {id: ana, side: red, techniques: [{id: last, core: finisher, targeting: multi, main: sacrificing}]}
  - {id: ed, side: red}
  - {id: bo}
  - {id: cy}
  - {id: di}
steps:
  - {by: ana, use: power-up}
  - {by: ana, use: last, at: [bo, cy, di], dice: {attack: 20}, expect: {turn: ed, ana: {state: dead, hp: 0, ki: 0}, di: {incoming: [{damage: 236}]}}}
  - {by: ana, do: end, refused: true}
---
name: Draining through a crit is not doubled, and comes after the Reaction is paid (R105)
fighters:
  - {id: ana, techniques: [{id: sap, core: finisher, main: draining}]}
  - {id: bo, ki: 40}
steps:
  - {by: ana, use: sap, at: bo, dice: {attack: 20}}
  - {by: ana, do: end}
  - {by: bo, use: guard}
  - {by: bo, do: resolve, dice: {effect: 5}, expect: {bo: {ki: 16, hp: 86, temp_hp: 5}}}
---
name: A redirect at a fallen fighter costs nothing, and an order must name an opponent (R107)
fighters:
  - {id: ana, side: red, techniques: [kamehameha, {id: seek, core: signature, main: homing}]}
  - {id: ed, side: red}
  - {id: cy, side: blue, hp: 5}
  - {id: bo, side: blue}
steps:
  - {by: ana, use: seek, at: bo, redirect: ana, refused: true}
  - {by: ana, use: seek, at: bo, redirect: ed, refused: true}
  - {by: ana, use: seek, at: bo, redirect: cy, dice: {attack: 2}}
  - {by: ana, use: kamehameha, at: cy, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: ed, do: end}
  - {by: cy, do: resolve, expect: {turn: bo}}
  - {by: bo, do: resolve, dice: {attack: 15}, expect: {ana: {ki: 70}, bo: {hp: 100}}}
---
name: A Homing retry faces the same raised Defense, and a natural 1 may be retried (R107)
fighters:
  - {id: ana, techniques: [{id: seek, core: signature, main: homing}]}
  - {id: bo}
steps:
  - {by: ana, use: seek, at: bo, dice: {attack: 1}}
  - {by: ana, use: seek, at: bo, dice: {attack: 9}}
  - {by: ana, do: end}
  - {by: bo, use: rapid-movement, dice: {effect: 4}}
  - {by: bo, do: resolve, dice: {attack: [10, 9]}, expect: {ana: {ki: 60}, bo: {hp: 94}}}
---
name: A limb that the target lacks falls back to the first legal one (R111, R168)
fighters:
  - {id: ana, techniques: [{id: snap, core: signature, status: crippling}, {id: cut, core: signature, status: severing}]}
  - {id: bo}
steps:
  - {by: ana, use: cut, at: bo, dice: {attack: 10}}
  - {by: ana, use: snap, at: bo, limb: tail, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, dice: {status: 10}, expect: {bo: {statuses: [crippled, severed], power_level: 700}}}
---
name: A Bleed knock-out in step 1 loses the waiting attacks (R25, R31, R113)
fighters:
  - {id: ana, techniques: [{id: cut, core: signature, status: bleeding}]}
  - {id: bo, side: blue, hp: 12}
  - {id: cy, side: blue}
steps:
  - {by: ana, use: cut, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, dice: {status: 8}, expect: {bo: {hp: 3}}}
  - {by: bo, do: end}
  - {by: cy, do: end}
  - {by: ana, use: physical-strikes, at: bo}
  - {by: ana, do: end}
  - {by: bo, use: guard, refused: true, expect: {turn: cy, bo: {state: knocked-out, incoming: [], statuses: [], ki: 100}}}
---
name: A Bleed renewed on its last turn ticks twice more (R114)
fighters:
  - {id: ana, techniques: [{id: cut, core: signature, status: bleeding}, {id: nick, core: signature, status: bleeding}]}
  - {id: bo}
steps:
  - {by: ana, use: cut, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, dice: {status: 8}, expect: {bo: {hp: 91}}}
  - {by: bo, do: end}
  - {by: ana, do: end}
  - {by: bo, do: end, expect: {bo: {hp: 88}}}
  - {by: ana, use: nick, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: start, expect: {bo: {hp: 85}}}
  - {by: bo, do: resolve, dice: {status: 8}, expect: {bo: {hp: 79, statuses: [bleed]}}}
  - {by: bo, do: end}
  - {by: ana, do: end}
  - {by: bo, do: end, expect: {bo: {hp: 76}}}
  - {by: ana, do: end}
  - {by: bo, do: end, expect: {bo: {hp: 73, statuses: []}}}
---
name: A Paralyzed fighter may throw a finished Spirit Bomb, to which no opponent can give (R118, R121)
fighters:
  - {id: ana, techniques: [spirit-bomb]}
  - {id: bo, techniques: [psychokinesis]}
steps:
  - {by: ana, use: spirit-bomb, mode: give, amount: 5, refused: true}
  - {by: ana, use: spirit-bomb, mode: charge}
  - {by: ana, use: spirit-bomb, mode: charge}
  - {by: ana, do: end}
  - {by: bo, use: psychokinesis, at: ana, dice: {status: 7}}
  - {by: bo, use: spirit-bomb, mode: give, at: ana, amount: 5, refused: true}
  - {by: bo, do: end}
  - {by: ana, use: spirit-bomb, at: bo, dice: {attack: 6}, expect: {bo: {incoming: [{roll: 8, damage: 20}]}}}
---
name: The backlash sets off the D perk after the roll (R43, R122)
fighters:
  - {id: ana, hp: 80, skills: {combat: D, mobility: D, ki_control: D, constitution: D, intelligence: D}, techniques: [evil-containment-wave]}
  - {id: bo, hp: 10}
steps:
  - {by: ana, use: evil-containment-wave, at: bo, dice: {attack: 10}, expect: {ana: {hp: 24, ki: 95}, bo: {incoming: [{roll: 13}]}}}
---
name: Instant Transmission's Defense does not count against Dodon Ray or for Punish (R40, R123, R132)
fighters:
  - {id: ana, techniques: [dodon-ray]}
  - {id: bo, techniques: [instant-transmission, punish]}
steps:
  - {by: ana, use: dodon-ray, at: bo, dice: {attack: 8}}
  - {by: ana, do: end}
  - {by: bo, use: instant-transmission, mode: defend}
  - {by: bo, use: punish, using: physical-strikes, refused: true}
  - {by: bo, do: resolve, expect: {bo: {hp: 92, ki: 75}}}
  - {by: bo, use: physical-strikes, at: ana, with: [instant-transmission], refused: true}
---
name: An attack boosted by Instant Transmission must pay for both (R8, R123)
fighters:
  - {id: ana, ki: 39, techniques: [instant-transmission, kamehameha]}
  - {id: bo}
steps:
  - {by: ana, use: kamehameha, at: bo, with: [instant-transmission], refused: true}
  - {by: ana, use: energy-blasts, at: bo, with: [free, instant-transmission], expect: {ana: {ki: 9}, bo: {incoming: [{roll: 11}]}}}
---
name: Galick Gun's extra dice are its own, in a crit and in a Clash (R37, R136)
fighters:
  - {id: ana, hp: 49, techniques: [galick-gun]}
  - {id: bo, techniques: [kamehameha]}
steps:
  - {by: ana, use: galick-gun, at: bo, dice: {attack: 20}, expect: {bo: {incoming: [{damage: 18}]}}}
  - {by: ana, do: end}
  - {by: bo, do: resolve}
  - {by: bo, use: kamehameha, at: ana}
  - {by: bo, do: end}
  - {by: ana, use: clash, using: galick-gun, expect: {ana: {incoming: [], hp: 49}, bo: {hp: 82}}}
---
name: Hellzone Grenade cannot be detonated on the turn of its scatter, nor without one (R139)
fighters:
  - {id: ana, techniques: [hellzone-grenade, {id: nova, core: finisher}]}
  - {id: bo}
steps:
  - {by: ana, use: hellzone-grenade, at: bo, refused: true}
  - {by: ana, use: hellzone-grenade, at: bo, mode: charge}
  - {by: ana, use: hellzone-grenade, at: bo, refused: true}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: ana, use: hellzone-grenade, at: bo, mode: charge, refused: true}
  - {by: ana, use: nova, at: bo}
  - {by: ana, use: hellzone-grenade, at: bo, dice: {attack: [1, 20]}, expect: {ana: {ki: 60}, bo: {incoming: [{}, {roll: 20, critical: true, damage: 20}]}}}
---
name: Each firing of Neo Tri-Beam is its own hit for disruption (R133, R142)
fighters:
  - {id: ana, techniques: [special-beam-cannon]}
  - {id: bo, techniques: [neo-tri-beam]}
steps:
  - {by: ana, use: special-beam-cannon, mode: charge}
  - {by: ana, do: end}
  - {by: bo, use: neo-tri-beam, at: ana, times: 3, dice: {attack: 10}}
  - {by: bo, do: end}
  - {by: ana, do: resolve, expect: {ana: {hp: 73}}}
  - {by: ana, use: special-beam-cannon, at: bo, expect: {ana: {ki: 80}, bo: {incoming: [{damage: 15}]}}}
---
name: A runner may attack on the way out, and may start again after a hit (R143)
fighters:
  - {id: ana}
  - {id: bo}
steps:
  - {by: ana, do: flee}
  - {by: ana, do: end}
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 10}}
  - {by: bo, do: end}
  - {by: ana, do: resolve}
  - {by: ana, do: flee}
  - {by: ana, do: end, expect: {ana: {state: fighting, statuses: [fleeing]}}}
  - {by: bo, do: end}
  - {by: ana, do: flee, refused: true}
  - {by: ana, use: physical-strikes, at: bo}
  - {by: ana, do: end, expect: {ana: {state: fled, statuses: []}, turn: bo, result: null}}
  - {by: bo, use: physical-strikes, at: ana, refused: true}
  - {by: bo, do: resolve, expect: {result: bo}}
---
name: Partners on either side of an opponent fuse, and their waiting attacks stay their own (R128, R129)
fighters:
  - {id: ana, side: red, techniques: [fusion-dance]}
  - {id: bo}
  - {id: cy, side: red, techniques: [fusion-dance]}
steps:
  - {by: ana, use: fusion-dance, at: bo, refused: true}
  - {by: ana, use: fusion-dance, at: cy}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve}
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 19, damage: 4}}
  - {by: bo, do: end}
  - {by: cy, use: fusion-dance, at: ana}
  - {by: cy, use: physical-strikes, at: bo, dice: {attack: 10}}
  - {by: cy, do: end, expect: {turn: ana+cy, ana+cy: {power_level: 4000, incoming: [{by: bo}]}, bo: {incoming: [{by: cy, roll: 10, damage: 4}]}}}
  - {by: ana, do: end, refused: true}
  - {by: ana+cy, do: resolve, expect: {ana+cy: {hp: 98}}}
  - {by: ana+cy, use: feint, at: bo, refused: true}
  - {by: ana+cy, do: end}
  - {by: bo, use: physical-strikes, at: cy, refused: true}
---
name: A fusion that falls takes both partners with it (R129)
fighters:
  - {id: ana, side: red, hp: 5, techniques: [fusion-dance]}
  - {id: cy, side: red, hp: 6, techniques: [fusion-dance]}
  - {id: bo, power_level: 4000, techniques: [big-bang-attack]}
steps:
  - {by: ana, use: fusion-dance, at: cy}
  - {by: ana, do: end}
  - {by: cy, use: fusion-dance, at: ana}
  - {by: cy, do: end, expect: {turn: bo}}
  - {by: bo, use: big-bang-attack, at: ana+cy, dice: {attack: 10}}
  - {by: bo, do: end}
  - {by: ana+cy, do: resolve, expect: {result: bo, ana+cy: {state: dead}}}
---
name: A fraction in a form's multiplier is exact, and rounding comes last (R6, R12, R14)
fighters:
  - {id: ana, power_level: 333, forms: [{id: one, multiplier: 1.5, stacking: multiply}, {id: two, multiplier: 3}]}
  - {id: bo, power_level: 999}
steps:
  - {by: ana, use: one, expect: {ana: {power_level: 499}, bo: {league: {ana: 2}}}}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: ana, use: one, refused: true}
  - {by: ana, use: two, expect: {ana: {power_level: 1498}}}
---
name: A plain form and an additive one are summed (R13)
fighters:
  - {id: ana, ki: 12, forms: [{id: ape, multiplier: 10, sustain: 8}, {id: red, multiplier: 4, stacking: add, sustain: 3}], techniques: [flight]}
  - {id: bo}
steps:
  - {by: ana, use: ape}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: ana, use: red, expect: {ana: {ki: 4, power_level: 14000}}}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: ana, do: start, drop: [flight], refused: true}
  - {by: ana, do: start, expect: {ana: {ki: 1, power_level: 4000}}}
---
name: In a fight for all, a fallen fighter's attack lands in the ordinary way (R32)
fighters:
  - {id: ana, techniques: [{id: last, core: finisher, main: sacrificing}]}
  - {id: bo}
  - {id: cy}
steps:
  - {by: ana, use: last, at: cy, dice: {attack: 10}, expect: {turn: bo}}
  - {by: bo, use: physical-strikes, at: cy}
  - {by: bo, do: end}
  - {by: cy, do: resolve, expect: {result: bo}}
---
name: An ally's waiting Area does not hold up the result (R155, R163)
fighters:
  - {id: ana, side: red, techniques: [{id: wide, core: signature, targeting: area}]}
  - {id: bo, hp: 3}
  - {id: cy, side: red, hp: 3}
steps:
  - {by: ana, use: wide, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, expect: {result: red, cy: {hp: 3, incoming: []}}}
---
name: The weaker fighter takes no penalty, and League has no limit (R14)
fighters:
  - {id: ana, power_level: 1}
  - {id: bo, power_level: 1000000000000000000000}
steps:
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 17}, expect: {bo: {league: {ana: 1000000000000000000000}, incoming: [{roll: 17, critical: true}]}}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, expect: {bo: {hp: 100}}}
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 2}}
  - {by: bo, do: end}
  - {by: ana, do: resolve, expect: {result: bo}}
---
name: Bashing in step 4 can cost the League that step 5 needed, but not that step's DR (R17, R36)
fighters:
  - {id: bo, side: blue, tags: [bashing], techniques: [{id: club, core: signature, main: bashing}]}
  - {id: cy, side: blue}
  - {id: ana, power_level: 2000}
steps:
  - {by: bo, use: club, at: ana, dice: {attack: 10}}
  - {by: bo, do: end}
  - {by: cy, use: physical-strikes, at: ana, dice: {attack: 10, damage: 2}}
  - {by: cy, do: end}
  - {by: ana, do: resolve, expect: {ana: {hp: 96, league: {bo: 1}}}}
  - {by: ana, use: physical-strikes, at: cy, with: [league], refused: true}
---
name: Repel's second turn may be declined, and is then gone (R70)
fighters:
  - {id: ana}
  - {id: bo, techniques: [repel]}
steps:
  - {by: ana, use: physical-strikes, at: bo}
  - {by: ana, do: end}
  - {by: bo, use: repel}
  - {by: bo, do: resolve}
  - {by: bo, do: end}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, expect: {bo: {hp: 96}, ana: {hp: 100}}}
  - {by: bo, do: end}
  - {by: ana, use: physical-strikes, at: bo}
  - {by: ana, do: end}
  - {by: bo, use: repel, refused: true}
---
name: Heal needs a Mystic, and Telepathy too (R162)
fighters:
  - {id: ana, side: red, techniques: [heal, telepathy]}
  - {id: cy, side: red, hp: 10}
  - {id: bo}
steps:
  - {by: ana, use: heal, at: cy, refused: true}
  - {by: ana, do: end}
  - {by: cy, use: physical-strikes, at: bo, dice: {attack: 5}, expect: {bo: {incoming: [{roll: 5}]}}}
---
name: Regeneration needs no wound, and cannot mend a sound limb (R125)
fighters:
  - {id: ana, hp: 95, techniques: [regeneration]}
  - {id: bo}
steps:
  - {by: ana, use: regeneration, limb: left-arm, refused: true}
  - {by: ana, use: regeneration, dice: {effect: 10}, expect: {ana: {hp: 100}}}
---
name: Second Wind works at exactly a quarter of a larger maximum (R6, R52)
fighters:
  - {id: ana, hp: 35, skills: {constitution: C}}
  - {id: bo}
steps:
  - {by: ana, use: second-wind, dice: {effect: [1, 2, 3]}, expect: {ana: {hp: 43}}}
