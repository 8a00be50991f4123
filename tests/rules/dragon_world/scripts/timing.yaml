# Durations, the order of things, and how a fight ends.
name: A Stun renewed while in force runs on with no gap and no second lost Action (R22, R117, E2)
fighters:
  - {id: ana, techniques: [{id: jolt, core: signature, status: stunning}, {id: zap, core: signature, status: stunning}]}
  - {id: bo}
steps:
  - {by: ana, use: jolt, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, dice: {status: 8}}
  - {by: bo, do: end}
  - {by: ana, use: zap, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, dice: {status: 8}}
  - {by: bo, use: physical-strikes, at: ana}
  - {by: bo, use: physical-strikes, at: ana, refused: true}
  - {by: bo, do: end}
  - {by: ana, do: resolve}
  - {by: ana, do: end}
  - {by: bo, do: end, expect: {bo: {statuses: [stunned]}}}
  - {by: ana, do: end}
  - {by: bo, use: physical-strikes, at: ana}
  - {by: bo, use: physical-strikes, at: ana, refused: true}
  - {by: bo, do: end, expect: {bo: {statuses: []}}}
---
name: A Paralyzed turn counts toward other durations (R22, R69)
fighters:
  - {id: ana, techniques: [psychokinesis]}
  - {id: bo, techniques: [wild-sense]}
steps:
  - {by: ana, use: physical-strikes, at: bo}
  - {by: ana, do: end}
  - {by: bo, use: wild-sense, dice: {effect: 4}}
  - {by: bo, do: resolve}
  - {by: bo, do: end}
  - {by: ana, use: psychokinesis, at: bo, dice: {status: 7}}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 19}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, expect: {bo: {hp: 100}}}  # Defense is still 20
  - {by: bo, do: end}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 8}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, expect: {bo: {hp: 96}}}
---
name: The status die is rolled in step 4, and Bleed first ticks after all of the turn's hits (E3, E4)
fighters:
  - {id: ana, techniques: [big-bang-attack, {id: gash, core: signature, status: bleeding}]}
  - {id: bo, hp: 58}
steps:
  - {by: ana, use: gash, at: bo, dice: {attack: 10}}
  - {by: ana, use: big-bang-attack, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: start, dice: {status: 10}, expect: {bo: {statuses: []}}}
  - {by: bo, do: resolve, dice: {status: 8, bleed: 4}, expect: {bo: {hp: 34}}}  # 58-6-9-9; no +4 at 52 HP
---
name: Attacks resolve by their attackers' places in the list, not by when they were made (R35, R163)
fighters:
  - {id: ana, side: red}
  - {id: bo, side: blue}
  - {id: cy, side: red}
steps:
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: cy, use: physical-strikes, at: bo}
  - {by: cy, do: end}
  - {by: ana, use: physical-strikes, at: bo, expect: {bo: {incoming: [{by: ana}, {by: cy}]}}}
---
name: Once a side is gone, the unthreatened are skipped and every target but the last ends their turn (R32, R163)
fighters:
  - {id: bo, side: blue, hp: 5, ki: 0, techniques: [{id: farewell, core: finisher, targeting: multi, main: sacrificing}]}
  - {id: ana, side: red}
  - {id: cy, side: red}
  - {id: di, side: red}
steps:
  - {by: bo, use: farewell, at: [ana, di], dice: {attack: 10}}  # 1+10+5
  - {by: ana, do: resolve, expect: {turn: ana, result: null, ana: {hp: 84}}}
  - {by: ana, use: power-up, refused: true}
  - {by: ana, do: end, expect: {turn: di}}
  - {by: di, do: resolve, expect: {turn: null, result: red}}
---
name: A runner's queued attacks still land, and can make a draw (R163)
fighters:
  - {id: ana, techniques: [instant-transmission]}
  - {id: bo, hp: 4}
steps:
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 10}}
  - {by: ana, use: instant-transmission, mode: flee, expect: {turn: bo, result: null}}
  - {by: bo, do: resolve, expect: {result: draw}}
---
name: A Last Stand against a side that is gone ends in a draw (R164)
fighters:
  - {id: ana, hp: 5, ki: 0, techniques: [{id: farewell, core: finisher, main: sacrificing}]}
  - {id: bo, hp: 10, techniques: [last-stand]}
steps:
  - {by: ana, use: farewell, at: bo, dice: {attack: 10}}
  - {by: bo, use: last-stand}
  - {by: bo, do: resolve, expect: {result: draw, bo: {hp: 0, state: knocked-out}}}
---
name: Only wounds outlast the fight (R120, R164)
fighters:
  - {id: ana, hp: 4, tags: [bashing], techniques: [{id: maul, core: signature, main: bashing, status: crippling}, {id: gash, core: signature, status: bleeding}]}
  - {id: bo, forms: [{id: blaze, multiplier: 1.25}], techniques: [ki-suppression]}
steps:
  - {by: ana, use: maul, at: bo, dice: {attack: 10}}
  - {by: ana, use: gash, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, use: blaze}
  - {by: bo, do: resolve, dice: {status: 10}, expect: {bo: {power_level: 1062, statuses: [bleed, crippled]}}}  # 1250 x 85%
  - {by: bo, use: ki-suppression, amount: 800}
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 10}}
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 10}}
  - {by: bo, do: end}
  - {by: ana, do: resolve, expect: {result: bo, ana: {incoming: []}, bo: {power_level: 900, statuses: [crippled]}}}
---
name: The blow that knocks out can still take a limb, but leaves no short status (R120, R165)
fighters:
  - {id: ana, techniques: [destructo-disc, {id: jolt, core: signature, status: stunning}]}
  - {id: bo, side: blue, hp: 5}
  - {id: cy, side: blue, hp: 5}
  - {id: di, side: blue}
steps:
  - {by: ana, use: destructo-disc, at: bo, dice: {attack: 10}}
  - {by: ana, use: jolt, at: cy, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, dice: {status: 10}, expect: {bo: {state: knocked-out, statuses: [severed]}}}
  - {by: cy, do: resolve, dice: {status: 10}, expect: {cy: {state: knocked-out, statuses: []}}}
---
name: The fallen keep their form for their queued attacks, and pay for no Homing (R165)
fighters:
  - {id: ana, hp: 3, forms: [{id: blaze, multiplier: 2}], techniques: [{id: seeker, core: signature, main: homing}]}
  - {id: bo, power_level: 2000, techniques: [kiai]}
steps:
  - {by: ana, use: blaze}
  - {by: ana, use: seeker, at: bo, dice: {attack: 2}}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 8, damage: 4}}
  - {by: ana, do: end}
  - {by: bo, use: kiai, at: ana, expect: {ana: {state: knocked-out, power_level: 2000}}}
  - {by: bo, do: resolve, dice: {attack: 19}, expect: {bo: {hp: 93}, ana: {ki: 85}}}  # 10-3, with no League
---
name: An instant kill only knocks out an immortal, and anyone in the Afterlife (R152, R165)
fighters:
  - {id: ana, techniques: [big-bang-attack]}
  - {id: bo, side: blue, hp: 5, tags: [immortal]}
  - {id: cy, side: blue, hp: 5, afterlife: true}
steps:
  - {by: ana, use: big-bang-attack, at: bo, dice: {attack: 10}}
  - {by: ana, use: big-bang-attack, at: cy, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, expect: {bo: {state: knocked-out}}}
  - {by: cy, do: resolve, expect: {cy: {state: knocked-out}}}
---
name: In the Afterlife a sacrifice is refused and the backlash only knocks out, while the sealed keep their HP (R109, R122, R165)
fighters:
  - {id: ana, hp: 10, afterlife: true, techniques: [evil-containment-wave, {id: farewell, core: finisher, main: sacrificing}]}
  - {id: bo, hp: 20, afterlife: true}
steps:
  - {by: ana, use: farewell, at: bo, refused: true}
  - {by: ana, use: evil-containment-wave, at: bo, dice: {attack: 10}, expect: {ana: {state: knocked-out}}}
  - {by: bo, do: resolve, expect: {result: draw, bo: {hp: 20, state: knocked-out}}}
---
name: Ki is paid before HP, and the D perk that the HP sets off helps the same attack (R43, R166)
fighters:
  - {id: ana, hp: 100, skills: {combat: D, mobility: D, ki_control: D, constitution: D, intelligence: D}, techniques: [{id: burst, core: signature, main: overwhelming}]}
  - {id: bo}
steps:
  - {by: ana, use: burst, at: bo, dice: {attack: 10}, expect: {ana: {hp: 60, ki: 130}, bo: {incoming: [{roll: 15}]}}}
---
name: Starting below half HP is no drop for the D perk (R43)
fighters:
  - {id: ana}
  - {id: bo, hp: 64, ki: 50, skills: {combat: D, mobility: D, ki_control: D, constitution: D, intelligence: D}}
steps:
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 15}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, expect: {bo: {hp: 60, ki: 50}}}
---
name: Sustains are paid oldest first and lessened by Intelligence, and one that cannot be paid lapses (R5, R160)
fighters:
  - {id: ana, ki: 10, skills: {intelligence: S}, techniques: [flight], forms: [{id: blaze, multiplier: 2, sustain: 8}]}
  - {id: bo}
steps:
  - {by: ana, use: flight, expect: {ana: {ki: 8}}}
  - {by: ana, use: blaze}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: ana, do: start, expect: {ana: {ki: 6, power_level: 1000}}}
---
name: Conceding is a knock-out, at any time, and the queued attacks still land (R175)
fighters:
  - {id: ana}
  - {id: bo}
steps:
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: ana, do: concede, expect: {turn: bo, result: null, ana: {hp: 0, state: knocked-out}}}
  - {by: ana, do: concede, refused: true}
  - {by: bo, do: resolve, expect: {result: bo, bo: {hp: 96}}}
---
name: A claimed timeout knocks out every body of the late fighter (R33)
fighters:
  - {id: ana, techniques: [multi-form]}
  - {id: bo}
steps:
  - {by: ana, use: multi-form}
  - {by: gm, do: timeout, at: ana, expect: {result: bo, ana-4: {state: knocked-out}}}
---
name: A late joiner goes last, and a fight for all ends when one side stands (R20)
fighters:
  - {id: ana}
  - {id: bo}
steps:
  - {by: gm, do: join, fighter: {id: cy}, expect: {turn: ana}}
  - {by: gm, do: join, fighter: {id: bo}, refused: true}
  - {by: ana, do: end}
  - {by: bo, do: concede, expect: {turn: cy, result: null}}
  - {by: ana, do: concede, expect: {result: cy}}
---
name: Techniques with no use in a fight are refused in one (R75, R96, R124, E20)
fighters:
  - {id: ana, tags: [mystic], techniques: [ki-sense, kai-kai, magic-materialization, telepathy]}
  - {id: bo}
steps:
  - {by: ana, use: ki-sense, refused: true}
  - {by: ana, use: kai-kai, refused: true}
  - {by: ana, use: magic-materialization, refused: true}
  - {by: ana, use: telepathy, refused: true}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 10}, expect: {bo: {incoming: [{roll: 10}]}}}
