# Rules that meet each other. Dice that are not given show 1.
name: A redirected attack takes its declared place in the new queue (R35, R107)
fighters:
  - {id: ana, techniques: [{id: seeker, core: signature, main: homing}]}
  - {id: bo, side: blue}
  - {id: cy, side: blue}
steps:
  - {by: ana, use: seeker, at: bo, redirect: cy, dice: {attack: 2}}
  - {by: ana, use: physical-strikes, at: cy, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, dice: {attack: 9}, expect: {cy: {incoming: [{technique: seeker, roll: 11}, {technique: physical-strikes}]}}}
---
name: Attacks on a fusion, inherited or new, meet its League (R15, R16, R129)
fighters:
  - {id: ana, side: red, techniques: [fusion-dance]}
  - {id: bo, side: blue}
  - {id: cy, side: red, techniques: [fusion-dance]}
  - {id: di, side: blue}
steps:
  - {by: ana, use: fusion-dance, at: cy}
  - {by: ana, do: end}
  - {by: bo, use: energy-blasts, at: ana, dice: {attack: 10}}
  - {by: bo, do: end}
  - {by: cy, use: fusion-dance, at: ana}
  - {by: cy, do: end, expect: {turn: di, ana+cy: {power_level: 4000, incoming: [{by: bo}]}}}
  - {by: di, use: physical-strikes, at: ana+cy, dice: {attack: 17}, expect: {ana+cy: {incoming: [{by: bo, critical: false}, {by: di, critical: false}]}}}
  - {by: di, use: energy-blasts, at: ana+cy, dice: {attack: 18, damage: 6}}  # a crit against League 4: 4d6+2
  - {by: di, do: end}
  - {by: ana+cy, do: resolve, expect: {ana+cy: {hp: 82}}}  # 10 misses Defense 12, and DR 8 leaves 0 and 18
---
name: Merged bodies meet their attacks in the order that they were declared (R35, R173)
fighters: [{id: ana, techniques: [multi-form]}, {id: bo, power_level: 500}]
steps:
  - {by: ana, use: multi-form}
  - {by: ana, do: end}
  - {by: bo, use: energy-blasts, at: ana-3, dice: {attack: 10}}
  - {by: bo, use: physical-strikes, at: ana-2, dice: {attack: 10}}
  - {by: bo, do: end}
  - {by: ana, use: multi-form, mode: merge, expect: {ana: {hp: 100, incoming: [{technique: energy-blasts}, {technique: physical-strikes}]}}}
---
name: A step may spell out the attacker whom it answers and a single firing, but not wrongly (R54, R81)
fighters:
  - {id: ana, side: red}
  - {id: cy, side: red}
  - {id: bo, skills: {mobility: C}, techniques: [punish]}
steps:
  - {by: ana, use: physical-strikes, at: bo, times: 2, refused: true}
  - {by: ana, use: physical-strikes, at: bo, times: 1, dice: {attack: 7}}
  - {by: ana, do: end}
  - {by: cy, use: physical-strikes, at: bo, dice: {attack: 15}}
  - {by: cy, do: end}
  - {by: bo, use: punish, using: physical-strikes, at: cy, refused: true}
  - {by: bo, use: punish, using: physical-strikes, at: ana, expect: {ana: {incoming: [{by: bo}]}}}
  - {by: bo, use: clash, using: physical-strikes, against: 2, at: ana, refused: true}
  - {by: bo, use: clash, using: physical-strikes, against: 2, at: cy, dice: {damage: 2}, expect: {cy: {hp: 94}, bo: {ki: 85}}}
---
name: The dazzled cannot suppress their Ki, which needs Ki Sense (R89)
fighters: [{id: ana, techniques: [solar-flare-x100]}, {id: bo, techniques: [ki-suppression]}]
steps:
  - {by: ana, use: solar-flare-x100, dice: {status: 3}}
  - {by: ana, do: end}
  - {by: bo, use: ki-suppression, amount: 500, refused: true}
  - {by: bo, do: end}
  - {by: ana, do: end}
  - {by: bo, use: ki-suppression, amount: 500, expect: {bo: {power_level: 500, statuses: [stunned]}}}
---
name: A Last Stand after a Clash still has its one Standard Action, and sets off the D perk (R43, R54, R73)
fighters:
  - {id: ana, techniques: [super-kamehameha]}
  - {id: cy, hp: 65, techniques: [last-stand], skills: {combat: D, mobility: D, ki_control: D, constitution: D, intelligence: D}}
steps:
  - {by: ana, use: physical-strikes, at: cy, dice: {attack: 15}}
  - {by: ana, use: super-kamehameha, at: cy, dice: {attack: 15, damage: 12}}  # 73
  - {by: ana, do: end}
  - {by: cy, use: clash, using: physical-strikes, expect: {cy: {ki: 120, incoming: [{damage: 73}]}}}  # a tie
  - {by: cy, use: last-stand}
  - {by: cy, do: resolve, expect: {cy: {hp: 1, ki: 120}}}  # 15 paid and 15 gained
  - {by: cy, use: physical-strikes, at: ana, dice: {attack: 10}, expect: {ana: {incoming: [{roll: 19}]}}}  # 3 + 4 + 2
  - {by: cy, use: physical-strikes, at: ana, refused: true}
  - {by: cy, do: end, expect: {turn: ana, cy: {hp: 0, state: knocked-out}}}
---
name: The first tick of Bleed ends a Last Stand (E4, R72)
fighters:
  - {id: ana, techniques: [{id: gash, core: signature, status: bleeding}]}
  - {id: bo, hp: 5, techniques: [last-stand]}
steps:
  - {by: ana, use: gash, at: bo, dice: {attack: 15}}
  - {by: ana, do: end}
  - {by: bo, use: last-stand}
  - {by: bo, do: resolve, dice: {status: 8}, expect: {result: ana, bo: {hp: 0, statuses: []}}}
---
name: A Last Stand meets Neo Tri-Beam one firing at a time (R73, R133)
fighters: [{id: ana, techniques: [neo-tri-beam]}, {id: bo, hp: 10, techniques: [last-stand]}]
steps:
  - {by: ana, use: neo-tri-beam, at: bo, times: 2, dice: {attack: 15, damage: 7}, expect: {bo: {incoming: [{damage: 71}]}}}  # 32 and 39
  - {by: ana, do: end}
  - {by: bo, use: last-stand}
  - {by: bo, do: resolve, expect: {bo: {hp: 1, state: fighting}}}
---
name: A hold that lands first makes its holder share a later Signature of that same step, before DR (R36, R59, R172)
fighters:
  - {id: ana, side: red, power_level: 2000}
  - {id: cy, side: red, techniques: [kamehameha]}
  - {id: bo, power_level: 2000}
steps:
  - {by: ana, use: grapple, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: cy, use: kamehameha, at: bo, dice: {attack: 10, damage: 2}}  # 16
  - {by: cy, use: kamehameha, at: bo, dice: {attack: 9, damage: 2}}  # misses Defense 10, whatever the hold takes
  - {by: cy, do: end}
  - {by: bo, do: resolve, dice: {effect: 4}, expect: {bo: {hp: 88, statuses: [grappled]}, ana: {hp: 84}}}
---
name: A Stunned holder cannot pay the upkeep, unless a Feint restores the Action (R58, R116)
fighters:
  - {id: ana, side: red}
  - {id: bo, side: blue}
  - {id: di, side: blue, techniques: [solar-flare]}
  - {id: cy, side: red}
steps:
  - {by: ana, use: grapple, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve}
  - {by: bo, do: end}
  - {by: di, use: solar-flare, dice: {status: [5, 4]}, expect: {ana: {statuses: [stunned]}, cy: {statuses: []}}}
  - {by: di, do: end}
  - {by: cy, use: feint, at: ana}
  - {by: cy, do: end}
  - {by: ana, do: end, expect: {ana: {ki: 90}, bo: {statuses: [grappled]}}}
  - {by: bo, do: end}
  - {by: di, do: end}
  - {by: cy, do: end}
  - {by: ana, do: start, expect: {ana: {ki: 90}, bo: {statuses: []}}}
---
name: A hold ends Unleash, whose upkeep needs the Extra Action (R59, R79)
fighters:
  - {id: bo, techniques: [unleash]}
  - {id: ana, side: red}
  - {id: cy, side: red}
steps:
  - {by: bo, use: unleash}
  - {by: bo, do: end}
  - {by: ana, use: grapple, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: cy, do: end}
  - {by: bo, do: resolve, expect: {bo: {ki: 60, statuses: [grappled]}}}
  - {by: bo, do: end}
  - {by: ana, do: end}
  - {by: cy, do: end}
  - {by: bo, use: physical-strikes, at: cy, dice: {attack: 10}, expect: {bo: {ki: 60}, cy: {incoming: [{roll: 8, damage: 4}]}}}
---
name: An intercepted attack brings its Status and its first tick of Bleed to the interceptor (R60, E4)
fighters:
  - {id: bo, techniques: [{id: gash, core: signature, status: bleeding}]}
  - {id: ana, side: red}
  - {id: cy, side: red}
steps:
  - {by: bo, use: gash, at: cy, dice: {attack: 12, damage: 3}}
  - {by: bo, do: end}
  - {by: ana, use: intercept, at: cy, dice: {status: 8, bleed: 2}, expect: {ana: {hp: 85, statuses: [bleed]}, cy: {incoming: []}}}
---
name: An interceptor keeps Kiai's DR, but Repel was rolled only for their own attacks (R60, R66, R156)
fighters:
  - {id: bo}
  - {id: ana, side: red, techniques: [kiai]}
  - {id: di, side: red, techniques: [repel]}
  - {id: cy, side: red}
steps:
  - {by: bo, use: physical-strikes, at: ana, with: [free]}
  - {by: bo, use: energy-blasts, at: cy, dice: {attack: 12, damage: 4}}
  - {by: bo, use: energy-blasts, at: di, dice: {attack: 1}}
  - {by: bo, do: end}
  - {by: ana, use: kiai, at: bo, dice: {effect: 2}}
  - {by: ana, do: resolve}
  - {by: ana, use: intercept, at: cy, expect: {ana: {hp: 96}}}
  - {by: ana, do: end}
  - {by: di, use: repel}
  - {by: di, do: resolve}
  - {by: di, do: end}
  - {by: cy, do: end}
  - {by: bo, use: energy-blasts, at: di, dice: {attack: 1}}
  - {by: bo, use: energy-blasts, at: cy, dice: {attack: 12, damage: 4}, expect: {cy: {incoming: [{roll: 10}]}}}
  - {by: bo, do: end}
  - {by: ana, do: end}
  - {by: di, use: repel, dice: {effect: 8}}
  - {by: di, do: resolve}
  - {by: di, use: intercept, at: cy, expect: {di: {hp: 90}, bo: {hp: 94}}}
---
name: Repel can knock out the attacker, whose later attacks still land (R32, R71)
fighters: [{id: ana, hp: 5}, {id: bo, hp: 3, techniques: [repel]}]
steps:
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 10, damage: 2}}
  - {by: ana, use: energy-blasts, at: bo, dice: {attack: 15, damage: 6}}
  - {by: ana, do: end}
  - {by: bo, use: repel}  # DR 5 against each
  - {by: bo, do: resolve, expect: {result: draw, ana: {state: knocked-out}, bo: {state: knocked-out}}}
---
name: A Homing retry that crits adds its dice, and Iron Body takes them away again (R67, R107)
fighters:
  - {id: ana, techniques: [{id: seeker, core: signature, main: homing}]}
  - {id: bo, techniques: [iron-body]}
steps:
  - {by: ana, use: seeker, at: bo, dice: {attack: 1, damage: 3}}
  - {by: ana, do: end}
  - {by: bo, use: guard}
  - {by: bo, do: resolve, dice: {attack: 20, damage: 5}, expect: {bo: {hp: 80, temp_hp: 5}}}
  - {by: bo, do: end}
  - {by: ana, use: seeker, at: bo, dice: {attack: 1, damage: 3}}
  - {by: ana, do: end}
  - {by: bo, use: iron-body}
  - {by: bo, do: resolve, dice: {attack: 20, damage: 5}, expect: {bo: {hp: 70}, ana: {ki: 60}}}
---
name: The F perk takes a maximised Finisher to a maximised crit (R41, R47)
fighters:
  - {id: ana, techniques: [final-flash], skills: {combat: A, mobility: A, ki_control: A, constitution: A, intelligence: A}}
  - {id: bo}
steps:
  - {by: ana, use: charge-attack}
  - {by: ana, use: final-flash, mode: charge}
  - {by: ana, use: final-flash, at: bo, with: [perk-a], dice: {attack: 3, damage: 5}, expect: {bo: {incoming: [{damage: 99}]}}}  # 84 + 10 + 5
  - {by: ana, use: perk-f, dice: {attack: 20}, expect: {bo: {incoming: [{roll: 26, damage: 183, critical: true}]}}}
---
name: The B perk needs no Action, so it works while Paralyzed, and leaves the turn's own Finisher (R46, R118)
fighters:
  - {id: ana, techniques: [destructo-disc], skills: {combat: B, mobility: B, ki_control: B, constitution: B, intelligence: B}}
  - {id: bo, techniques: [psychokinesis]}
steps:
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve}
  - {by: bo, use: psychokinesis, at: ana, dice: {status: 7}}
  - {by: bo, do: end}
  - {by: ana, use: destructo-disc, at: bo, refused: true}
  - {by: ana, use: destructo-disc, at: bo, with: [perk-b], expect: {ana: {ki: 150}, bo: {incoming: [{damage: 14}]}}}
---
name: An automatic hit goes to every target of a Multi, cannot be absorbed, and can be Clashed (R78, R127)
fighters:
  - {id: ana, techniques: [predators-eye, {id: fan, core: signature, targeting: multi}]}
  - {id: bo, side: blue, techniques: [energy-absorption-reaction, kamehameha]}
  - {id: cy, side: blue, skills: {mobility: Z}}
steps:
  - {by: ana, use: predators-eye}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve}
  - {by: bo, do: end}
  - {by: cy, do: end}
  - {by: ana, use: fan, at: [bo, cy], expect: {bo: {incoming: [{roll: null}]}, cy: {incoming: [{roll: null, damage: 5}]}}}
  - {by: ana, do: end}
  - {by: bo, use: energy-absorption-reaction, refused: true}
  - {by: bo, use: clash, using: kamehameha, expect: {ana: {hp: 85}, bo: {incoming: []}}}  # 6d8+9
  - {by: bo, do: end}
  - {by: cy, do: resolve, expect: {cy: {hp: 95}}}
---
name: A won Clash is a miss for Predator's Eye, and an attack lost with its target is neither (R31, R77)
fighters:
  - {id: ana, side: red, techniques: [predators-eye]}
  - {id: cy, side: red, techniques: [predators-eye]}
  - {id: bo, side: blue}
  - {id: di, side: blue, techniques: [instant-transmission]}
steps:
  - {by: ana, use: predators-eye}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 15}}
  - {by: ana, do: end}
  - {by: cy, use: predators-eye}
  - {by: cy, use: physical-strikes, at: di, dice: {attack: 15}}
  - {by: cy, do: end}
  - {by: bo, use: clash, using: physical-strikes, dice: {damage: 2}}
  - {by: bo, use: physical-strikes, at: ana}
  - {by: bo, use: physical-strikes, at: cy, with: [free]}
  - {by: bo, do: end}
  - {by: di, use: instant-transmission, mode: flee, expect: {turn: ana}}
  - {by: ana, use: guard, refused: true}
  - {by: ana, do: resolve}
  - {by: ana, do: end}
  - {by: cy, use: guard}
  - {by: cy, do: resolve}
  - {by: cy, use: physical-strikes, at: bo, dice: {attack: 4}, expect: {bo: {incoming: [{roll: 4}]}}}
---
name: An absorber's roll has League, Flight and Kiai's penalty, and gains the listed cost of a waived attack (R19, R127)
fighters:
  - {id: ana, power_level: 2000, techniques: [kamehameha]}
  - {id: bo, side: blue, ki: 50, skills: {combat: D}, techniques: [flight, energy-absorption-reaction]}
  - {id: cy, side: blue}
steps:
  - {by: ana, use: kamehameha, at: bo, with: [league], dice: {attack: 11}}  # 13
  - {by: ana, do: end}
  - {by: bo, use: flight}
  - {by: bo, use: energy-absorption-reaction, dice: {attack: 10}, expect: {bo: {ki: 62, incoming: []}}}  # 14
---
name: A form taken in step 3 earns the bonus Action, and one taken in step 5 does not (R17)
fighters:
  - {id: ana, forms: [{id: ape, multiplier: 2}]}
  - {id: bo, side: blue}
  - {id: cy, side: blue}
steps:
  - {by: ana, do: resolve}
  - {by: ana, use: ape}
  - {by: ana, use: physical-strikes, at: bo, with: [league], refused: true}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: cy, do: end}
  - {by: ana, do: start, drop: [ape], expect: {ana: {power_level: 1000}}}
  - {by: ana, use: ape}
  - {by: ana, use: physical-strikes, at: bo, with: [league], dice: {attack: 10}, expect: {bo: {incoming: [{roll: 12}]}}}
---
name: A bonus Action waives Death Beam's Ki, but not an HP cost or the Finisher limit (R19)
fighters:
  - {id: ana, power_level: 2000, techniques: [death-beam, super-kamehameha, {id: ruin, core: signature, main: overwhelming}]}
  - {id: bo, side: blue}
  - {id: cy, side: blue}
  - {id: di, side: blue}
steps:
  - {by: ana, use: super-kamehameha, at: di}
  - {by: ana, use: super-kamehameha, at: di, with: [league], refused: true}
  - {by: ana, use: death-beam, at: bo, times: 3, with: [league], dice: {attack: 10}, expect: {ana: {ki: 80}, bo: {incoming: [{roll: 8}, {roll: 8}, {roll: 8}]}}}
  - {by: ana, use: ruin, at: cy, with: [league], expect: {ana: {hp: 60, ki: 80}}}
---
name: Bashing and limbs come off the Transformed Power Level together, and a copy has half of what is left (R12, R84)
fighters:
  - {id: bo, power_level: 3000, tags: [bashing], techniques: [{id: maul, core: signature, main: bashing, status: crippling}]}
  - {id: ana, power_level: 1001, techniques: [multi-form], forms: [{id: ape, multiplier: 3}]}
steps:
  - {by: bo, do: end}
  - {by: ana, use: ape}
  - {by: ana, do: end}
  - {by: bo, use: maul, at: ana, dice: {attack: 10}}
  - {by: bo, do: end}
  - {by: ana, do: resolve, dice: {status: 7}, expect: {ana: {hp: 94, power_level: 2552}}}  # 3003 × 85%
  - {by: ana, use: multi-form, expect: {ana: {hp: 25, power_level: 1276}, ana-4: {hp: 23, power_level: 1276, statuses: [crippled]}}}
---
name: A Status that lands on one body is locked for all of them (R84, R102)
fighters:
  - {id: ana, techniques: [multi-form]}
  - {id: bo, power_level: 500, techniques: [{id: quake, core: signature, targeting: area, status: stunning}]}
steps:
  - {by: ana, use: multi-form}
  - {by: ana, do: end}
  - {by: bo, use: quake, dice: {attack: 10}}
  - {by: bo, do: end}
  - {by: ana, do: resolve, dice: {status: 10}, expect: {ana: {hp: 19, statuses: [stunned]}}}
  - {by: ana, do: end}
  - {by: ana-2, do: resolve, dice: {status: 10}, expect: {ana-2: {hp: 19, statuses: []}}}
---
name: An instant kill makes a body vanish, and the rest merge under the character's own id (R85, R137)
fighters:
  - {id: ana, hp: 40, techniques: [multi-form]}
  - {id: bo, power_level: 500, techniques: [big-bang-attack]}
steps:
  - {by: ana, use: multi-form}
  - {by: ana, do: end}
  - {by: bo, use: big-bang-attack, at: ana, dice: {attack: 10}}  # 9, and 4 for 40 of 100 HP
  - {by: bo, do: end}
  - {by: ana, do: resolve, expect: {turn: ana-2, ana: {state: knocked-out, ki: 0}}}
  - {by: ana-2, use: multi-form, mode: merge, expect: {turn: ana, ana: {state: fighting, hp: 30, ki: 75, power_level: 1000}}}
  - {by: ana, do: end, expect: {turn: bo}}
---
name: Two Stuns from different techniques in one step are one Stun (R117)
fighters:
  - {id: ana, techniques: [dodon-ray, {id: jolt, core: signature, status: stunning}]}
  - {id: bo}
steps:
  - {by: ana, use: dodon-ray, at: bo, dice: {attack: 10}}
  - {by: ana, use: jolt, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, dice: {status: 10}}
  - {by: bo, do: end}
  - {by: ana, do: end}
  - {by: bo, use: gather, refused: true}
  - {by: bo, use: physical-strikes, at: ana}
  - {by: bo, do: end}
  - {by: ana, do: resolve}
  - {by: ana, do: end}
  - {by: bo, do: end, expect: {bo: {statuses: []}}}
---
name: Dodon Ray passes the E perk but still meets Bashing and a passenger's weight (R132, R143)
fighters:
  - {id: bo, techniques: [dodon-ray]}
  - {id: cy, side: red, hp: 1}
  - {id: ana, side: red, skills: {combat: E, mobility: E, ki_control: E, constitution: E, intelligence: E}}
steps:
  - {by: bo, use: physical-strikes, at: cy, dice: {attack: 10}}
  - {by: bo, do: end}
  - {by: cy, do: resolve}
  - {by: ana, do: flee, carrying: [cy]}
  - {by: ana, do: end}
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 8}}
  - {by: bo, use: dodon-ray, at: ana, dice: {attack: 5}}
  - {by: bo, do: end}
  - {by: ana, use: perk-e}
  - {by: ana, do: resolve, expect: {ana: {hp: 112, statuses: []}}}  # 8 misses 10 + 4 − 5, and 5 hits 10 − 5
---
name: Damage that is no hit stops neither an escape nor a charge (R39, R142, R143)
fighters: [{id: ana, techniques: [special-beam-cannon]}, {id: bo, techniques: [kiai]}]
steps:
  - {by: ana, use: special-beam-cannon, mode: charge}
  - {by: ana, use: physical-strikes, at: bo}
  - {by: ana, do: flee}
  - {by: ana, do: end}
  - {by: bo, use: kiai, at: ana, dice: {effect: 6}, expect: {ana: {hp: 82, statuses: [fleeing]}}}
  - {by: bo, do: resolve}
  - {by: bo, do: end}
  - {by: ana, use: special-beam-cannon, at: bo, dice: {attack: 12}, expect: {ana: {ki: 80}, bo: {incoming: [{roll: 10, damage: 15}]}}}
  - {by: ana, do: end, expect: {turn: bo, result: null, ana: {state: fled}}}
  - {by: bo, do: resolve, expect: {result: bo, bo: {hp: 85}}}
---
name: A stored charge can answer in a Clash, for the Clash's Ki alone (R54, R159, R169)
fighters: [{id: ana, techniques: [final-flash]}, {id: bo, techniques: [super-kamehameha]}]
steps:
  - {by: ana, use: final-flash, mode: charge}
  - {by: ana, use: final-flash, mode: charge}
  - {by: ana, do: end}
  - {by: bo, use: super-kamehameha, at: ana, dice: {attack: 15, damage: 2}}  # 23
  - {by: bo, do: end}
  - {by: ana, use: clash, using: final-flash, dice: {damage: 2}, expect: {ana: {ki: 70, incoming: []}, bo: {hp: 72}}}  # 9d12+10
  - {by: ana, use: final-flash, at: bo, expect: {ana: {ki: 50}, bo: {incoming: [{damage: 15}]}}}
---
name: A Spirit Bomb has Gather and League, but no outside dice (R50, R86, R121)
fighters: [{id: ana, power_level: 1500, techniques: [spirit-bomb, gather]}, {id: bo}]
steps:
  - {by: ana, use: gather}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: ana, use: charge-attack}
  - {by: ana, use: spirit-bomb, mode: charge}
  - {by: ana, use: spirit-bomb, mode: charge}
  - {by: ana, use: spirit-bomb, mode: give, amount: 11}
  - {by: ana, use: spirit-bomb, at: bo, dice: {attack: 19, damage: 6}, expect: {ana: {ki: 79}, bo: {incoming: [{roll: 26, damage: 30, critical: true}]}}}
---
name: An Area sacrifice reaches its user's ally, who is spared once the other side is gone (R109, R163)
fighters:
  - {id: ana, side: red, techniques: [{id: nova, core: finisher, targeting: area, main: sacrificing}]}
  - {id: bo, side: blue}
  - {id: cy, side: red}
steps:
  - {by: ana, use: nova, dice: {attack: 10}, expect: {turn: bo, ana: {state: dead}, cy: {incoming: [{damage: 212}]}}}
  - {by: bo, do: resolve, expect: {result: red, cy: {hp: 100, incoming: []}}}
---
name: Aura Barrier turns Psychokinesis into its penalty, and sets no lock (R64, R90)
fighters: [{id: bo, techniques: [aura-barrier]}, {id: ana, techniques: [psychokinesis]}]
steps:
  - {by: bo, use: aura-barrier}
  - {by: bo, do: end}
  - {by: ana, use: psychokinesis, at: bo, dice: {status: 10}, expect: {bo: {statuses: []}}}
  - {by: ana, do: end}
  - {by: bo, do: start, drop: [aura-barrier]}
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 9}, expect: {ana: {incoming: [{roll: 7}]}}}
  - {by: bo, do: end}
  - {by: ana, do: resolve}
  - {by: ana, use: psychokinesis, at: bo, dice: {status: 7}, expect: {bo: {statuses: [paralyzed]}}}
---
name: Two Kiais spoil an aim once, and an Explosive Wave adds to them (R30, R66, R68)
fighters:
  - {id: bo}
  - {id: ana, side: red, techniques: [kiai]}
  - {id: cy, side: red, techniques: [kiai]}
  - {id: di, side: red, techniques: [explosive-wave]}
steps:
  - {by: bo, use: physical-strikes, at: ana}
  - {by: bo, use: physical-strikes, at: cy}
  - {by: bo, use: physical-strikes, at: di, with: [free]}
  - {by: bo, do: end}
  - {by: ana, use: kiai, at: bo}
  - {by: ana, do: resolve}
  - {by: ana, do: end}
  - {by: cy, use: kiai, at: bo}
  - {by: cy, do: resolve}
  - {by: cy, do: end}
  - {by: di, use: explosive-wave}
  - {by: di, do: resolve}
  - {by: di, do: end}
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 15}, expect: {bo: {hp: 92}, ana: {incoming: [{roll: 10}]}}}
---
name: Awakening raises the stored Power Level under a form, and counts toward a fusion (R95, R128)
fighters:
  - {id: ana, side: red, power_level: 1001, techniques: [fusion-dance], forms: [{id: ape, multiplier: 2}]}
  - {id: cy, side: red, tags: [mystic], techniques: [awaken-potential, fusion-dance]}
  - {id: bo}
steps:
  - {by: ana, use: ape}
  - {by: ana, do: end}
  - {by: cy, use: awaken-potential, at: ana, expect: {ana: {power_level: 3002}}}
  - {by: cy, do: end}
  - {by: bo, do: end}
  - {by: ana, use: fusion-dance, at: cy}
  - {by: ana, do: end}
  - {by: cy, use: fusion-dance, at: ana}
  - {by: cy, do: end, expect: {ana+cy: {power_level: 5002}}}
