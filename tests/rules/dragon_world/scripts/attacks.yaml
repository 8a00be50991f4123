# Where rules about attacks meet.
name: A crit repeats Slashing's d4 and the scatter die of Hellzone Grenade (R157, E15)
fighters:
  - {id: ana, tags: [slashing], techniques: [hellzone-grenade, {id: cut, core: signature, main: slashing}]}
  - {id: bo}
steps:
  - {by: ana, use: hellzone-grenade, mode: charge, at: bo}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: ana, use: charge-attack}
  - {by: ana, use: cut, at: bo, dice: {attack: 20, damage: [8, 7, 4, 6, 5, 3, 8]}}
  - {by: ana, use: hellzone-grenade, at: bo, dice: {attack: [20, 2], damage: 2}, expect: {bo: {incoming: [{damage: 45}, {damage: 32}]}}}  # 11x2+10
---
name: The F perk adds crit dice to a new crit and keeps the bonus dice (R41)
fighters:
  - {id: ana, skills: {combat: F, mobility: F, ki_control: F, constitution: F, intelligence: F}}
  - {id: bo, skills: {combat: F, mobility: F, ki_control: F, constitution: F, intelligence: F}}
steps:
  - {by: ana, use: rush}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 3, bonus: 4, damage: 2}}
  - {by: ana, use: perk-f, dice: {attack: 20, bonus: 1, damage: 4}, expect: {bo: {incoming: [{roll: 25, damage: 14, critical: true}]}}}
  - {by: ana, do: end}
  - {by: bo, do: resolve}
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 20, damage: 3}}
  - {by: bo, use: power-up}
  - {by: bo, use: perk-f, refused: true}
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 20, damage: 3}}
  - {by: bo, use: perk-f, dice: {attack: 5}, expect: {ana: {incoming: [{damage: 14}, {roll: 6, damage: 8, critical: false}]}}}
---
name: Of Death Beam's shots, Instant Transmission helps the first and the F perk the last (R167)
fighters:
  - {id: ana, skills: {combat: F, mobility: F, ki_control: F, constitution: F, intelligence: F}, ki: 69, techniques: [death-beam, instant-transmission]}
  - {id: bo}
steps:
  - {by: ana, use: death-beam, at: bo, times: 3, with: [instant-transmission], refused: true}  # 70 Ki
  - {by: ana, use: death-beam, at: bo, times: 2, with: [instant-transmission], dice: {attack: 5}, expect: {ana: {ki: 14}}}
  - {by: ana, use: perk-f, dice: {attack: 9}, expect: {bo: {incoming: [{roll: 14}, {roll: 8}]}}}
---
name: Neo Tri-Beam adds League, outside dice and the C perk to each firing, and gains the Ki once (R44, R167)
fighters:
  - {id: ana, power_level: 1500, ki: 50, skills: {combat: C, mobility: C, ki_control: C, constitution: C, intelligence: C}, techniques: [neo-tri-beam]}
  - {id: bo}
steps:
  - {by: ana, use: charge-attack}
  - {by: ana, use: neo-tri-beam, at: bo, times: 2, dice: {attack: 20}, expect: {bo: {incoming: [{damage: 30}]}}}  # (8+1+4+1)+(10+1+4+1)
  - {by: ana, do: end}
  - {by: bo, do: resolve, expect: {bo: {hp: 62}, ana: {ki: 45}}}
---
name: A Multi crit gives the C perk's damage to each target and its Ki once (R44, R99)
fighters:
  - {id: ana, ki: 50, skills: {combat: C, mobility: C, ki_control: C, constitution: C, intelligence: C}, techniques: [{id: fan, core: signature, targeting: multi}]}
  - {id: bo, side: blue}
  - {id: cy, side: blue}
steps:
  - {by: ana, use: fan, at: [bo, cy], dice: {attack: 20}}
  - {by: ana, do: end}
  - {by: bo, do: resolve}
  - {by: bo, do: end}
  - {by: cy, do: resolve, expect: {bo: {hp: 90}, cy: {hp: 90}, ana: {ki: 25}}}
---
name: One Multi roll can crit against the stronger target only (R15, R99)
fighters:
  - {id: ana, techniques: [{id: fan, core: signature, targeting: multi}]}
  - {id: bo, side: blue}
  - {id: cy, side: blue, power_level: 9000}
steps:
  - {by: ana, use: fan, at: [bo, cy], dice: {attack: 17, damage: [3, 5]}, expect: {bo: {incoming: [{damage: 7, critical: false}]}, cy: {incoming: [{damage: 12, critical: true}]}}}
  - {by: ana, use: physical-strikes, at: cy, dice: {attack: 16}, expect: {cy: {incoming: [{}, {critical: false}]}}}
---
name: Masenko's second target gets no League damage and no outside dice (R167)
fighters:
  - {id: ana, power_level: 1500, techniques: [masenko]}
  - {id: bo, side: blue}
  - {id: cy, side: blue}
steps:
  - {by: ana, use: charge-attack}
  - {by: ana, use: masenko, at: [cy, bo], dice: {attack: 10, damage: 2}, expect: {cy: {incoming: [{roll: 11, damage: 17}]}, bo: {incoming: [{roll: 11, damage: 14}]}}}
---
name: After an ally's hit for no HP, Masenko has neither its bonus nor a second target (R135)
fighters:
  - {id: cy, side: red}
  - {id: bo, side: blue}
  - {id: ana, side: red, techniques: [masenko]}
  - {id: di, side: blue}
steps:
  - {by: cy, use: physical-strikes, at: bo, dice: {attack: 10}}
  - {by: cy, do: end}
  - {by: bo, use: guard}
  - {by: bo, do: resolve}
  - {by: bo, do: end}
  - {by: ana, use: masenko, at: [bo, di], refused: true}
  - {by: ana, use: masenko, at: bo, dice: {attack: 10}, expect: {bo: {incoming: [{roll: 10, damage: 9}]}}}
  - {by: ana, use: masenko, at: [di, bo]}
---
name: A redirect keeps its bonus dice, League and crit range on a new target (R107, R168)
fighters:
  - {id: ana, techniques: [{id: seeker, core: signature, main: homing}]}
  - {id: bo, side: blue, power_level: 2000}
  - {id: cy, side: blue, power_level: 500}
steps:
  - {by: ana, use: rush}
  - {by: ana, use: seeker, at: bo, redirect: cy, dice: {attack: 2, bonus: 3, damage: 2}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, dice: {attack: 19, damage: 5}, expect: {cy: {incoming: [{roll: 24, damage: 18, critical: true}]}}}
---
name: A Homing Multi is redirected only once (R107)
fighters:
  - {id: ana, techniques: [{id: swarm, core: signature, targeting: multi, main: homing}]}
  - {id: bo, side: blue}
  - {id: cy, side: blue}
steps:
  - {by: ana, use: swarm, at: [bo, cy], dice: {attack: 2}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, dice: {attack: 10}, expect: {bo: {hp: 95}, ana: {ki: 65}}}
  - {by: bo, do: end}
  - {by: cy, do: resolve, dice: {attack: 10}, expect: {cy: {hp: 100}, ana: {ki: 65}}}
---
name: A limb that is no longer legal falls back, and at the cap there is no roll and no lock (R111, R168)
fighters:
  - {id: ana, techniques: [{id: snap, core: signature, status: crippling}, {id: crack, core: signature, status: crippling}]}
  - {id: bo, crippled: [left-arm], techniques: [regeneration]}
steps:
  - {by: ana, use: snap, at: bo, limb: left-arm, dice: {attack: 10}}
  - {by: ana, use: crack, at: bo, limb: left-leg, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, dice: {status: 10}, expect: {bo: {power_level: 800}}}
  - {by: bo, use: regeneration, limb: right-arm, expect: {bo: {power_level: 900}}}
  - {by: bo, do: end}
  - {by: ana, use: crack, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, dice: {status: 10}, expect: {bo: {power_level: 800}}}
  - {by: ana, do: concede, expect: {bo: {statuses: []}}}  # Regeneration clears the rest (R125)
---
name: A Stunned fighter's Area leaves a runner out, and they cannot Clash one (R168)
fighters:
  - {id: bo, side: blue, techniques: [solar-flare]}
  - {id: cy, side: blue}
  - {id: ana, techniques: [{id: quake, core: signature, targeting: area}]}
steps:
  - {by: bo, use: solar-flare, dice: {status: 5}}
  - {by: bo, do: end}
  - {by: cy, use: physical-strikes, at: ana}
  - {by: cy, do: flee}
  - {by: cy, do: end}
  - {by: ana, use: clash, using: physical-strikes, refused: true}
  - {by: ana, do: resolve}
  - {by: ana, use: quake, expect: {bo: {incoming: [{by: ana}]}, cy: {incoming: []}}}
---
name: A charged Finisher counts for its first turn only, and there is one charge at a time (R142, R169)
fighters:
  - {id: ana, techniques: [final-flash, special-beam-cannon, spirit-bomb]}
  - {id: bo}
steps:
  - {by: ana, use: final-flash, mode: charge}
  - {by: ana, use: special-beam-cannon, at: bo, refused: true}
  - {by: ana, use: spirit-bomb, mode: charge, refused: true}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: ana, use: special-beam-cannon, mode: charge, refused: true}
  - {by: ana, use: special-beam-cannon, at: bo}
  - {by: ana, use: final-flash, at: bo, expect: {ana: {ki: 60}, bo: {incoming: [{damage: 13}, {damage: 17}]}}}
---
name: Hellzone Grenade keeps its target, and is lost when they leave (R139, R169)
fighters:
  - {id: ana, techniques: [hellzone-grenade, final-flash]}
  - {id: bo, side: blue}
  - {id: cy, side: blue}
steps:
  - {by: ana, use: hellzone-grenade, mode: charge, at: bo}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: cy, do: end}
  - {by: ana, use: hellzone-grenade, at: cy, refused: true}
  - {by: ana, use: final-flash, mode: charge, refused: true}
  - {by: bo, do: concede}
  - {by: ana, use: final-flash, mode: charge}
---
name: A Clash counter has Gather and the A perk, and its win is no attack for Gather or the B perk (R170, E8)
fighters:
  - {id: ana, ki: 100, skills: {combat: A, mobility: A, ki_control: A, constitution: A, intelligence: A}, techniques: [gather, {id: nova, core: finisher}]}
  - {id: bo, techniques: [{id: nova, core: finisher}]}
steps:
  - {by: ana, use: gather}
  - {by: ana, do: end}
  - {by: bo, use: nova, at: ana, dice: {attack: 15, damage: 12}}
  - {by: bo, do: end}
  - {by: ana, use: clash, using: nova, with: [perk-a], expect: {bo: {hp: 62}, ana: {ki: 70}}}  # 24+10+4 beats 34
  - {by: ana, do: end, expect: {ana: {ki: 85}}}
  - {by: bo, do: end}
  - {by: ana, use: nova, at: bo, with: [perk-b], refused: true}
---
name: A won Clash stops an escape and breaks a charge, and an Area counter hurts only the attacker (R170)
fighters:
  - {id: ana, side: red, techniques: [final-flash, {id: bolt, core: signature}]}
  - {id: bo, techniques: [{id: quake, core: signature, targeting: area, status: stunning}]}
  - {id: cy, side: red}
steps:
  - {by: ana, use: final-flash, mode: charge}
  - {by: ana, use: bolt, at: bo}
  - {by: ana, do: flee}
  - {by: ana, do: end}
  - {by: bo, use: clash, using: quake, dice: {damage: 6, status: 10}, expect: {bo: {ki: 60}, ana: {hp: 84, statuses: []}, cy: {hp: 100, incoming: []}}}
  - {by: bo, do: end}
  - {by: cy, do: end}
  - {by: ana, use: final-flash, at: bo, expect: {ana: {ki: 45}, bo: {incoming: [{damage: 15}]}}}
---
name: A won Clash can kill outright (R170)
fighters:
  - {id: ana, hp: 10, techniques: [{id: bolt, core: signature}]}
  - {id: bo, techniques: [big-bang-attack]}
steps:
  - {by: ana, use: bolt, at: bo}
  - {by: ana, do: end}
  - {by: bo, use: clash, using: big-bang-attack, expect: {result: bo, ana: {state: dead}}}
---
name: A lost Clash passes Iron Body, but not League DR (R56, R170)
fighters:
  - {id: ana}
  - {id: bo, power_level: 1500, techniques: [iron-body]}
steps:
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 20, damage: 4}}
  - {by: ana, do: end}
  - {by: bo, use: iron-body}
  - {by: bo, use: clash, using: physical-strikes}
  - {by: bo, do: resolve, expect: {bo: {hp: 84}}}  # 18-2
---
name: Last Stand holds against 39 over, tests each later hit against 1 HP, and not a lost Clash (R56, R73, E9)
fighters:
  - {id: ana, techniques: [{id: nova, core: finisher, main: damaging}]}
  - {id: bo, side: blue, hp: 11, techniques: [last-stand]}
  - {id: cy, side: blue, hp: 5, techniques: [last-stand]}
steps:
  - {by: ana, use: nova, at: bo, dice: {attack: 10, damage: 10}}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 10}}
  - {by: ana, use: physical-strikes, at: cy, with: [free], dice: {attack: 10, damage: 4}}
  - {by: ana, do: end}
  - {by: bo, use: last-stand}
  - {by: bo, do: resolve, expect: {bo: {hp: 1, state: fighting}}}
  - {by: bo, do: flee, refused: true}
  - {by: bo, do: end}
  - {by: cy, use: last-stand}
  - {by: cy, use: clash, using: physical-strikes}
  - {by: cy, do: resolve, expect: {result: ana}}
---
name: An absorber's 20 is no sure thing, and absorbed Ki stops at the maximum (R171)
fighters:
  - {id: ana, skills: {combat: Z}}
  - {id: bo, ki: 98, techniques: [energy-absorption-reaction]}
steps:
  - {by: ana, use: energy-blasts, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, use: energy-absorption-reaction, dice: {attack: 20}, expect: {bo: {incoming: [{roll: 20}]}}}
  - {by: bo, do: resolve}
  - {by: bo, do: end}
  - {by: ana, use: energy-blasts, at: bo, dice: {attack: 2}}
  - {by: ana, do: end}
  - {by: bo, use: energy-absorption-reaction, dice: {attack: 13}, expect: {bo: {ki: 100, incoming: []}}}
---
name: Repel gives back only what it stopped of a Piercing hit, and nothing of an Overwhelming one (R71, R171)
fighters:
  - {id: ana, techniques: [{id: drill, core: signature, main: piercing}, {id: burst, core: signature, main: overwhelming}]}
  - {id: bo, techniques: [repel]}
steps:
  - {by: ana, use: drill, at: bo, dice: {attack: 10, damage: 8}}
  - {by: ana, use: burst, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, use: repel, dice: {effect: 3}}
  - {by: bo, do: resolve, expect: {bo: {hp: 76}, ana: {hp: 53}}}  # (20-7)+11; 100-40-7
---
name: Repel never gives back an automatic hit, which a Homing rescue can earn (R77, R171)
fighters:
  - {id: ana, techniques: [predators-eye, {id: seeker, core: signature, main: homing}]}
  - {id: bo, techniques: [repel]}
steps:
  - {by: ana, use: predators-eye}
  - {by: ana, use: seeker, at: bo, dice: {attack: 2}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, dice: {attack: 10}}
  - {by: bo, do: end}
  - {by: ana, use: physical-strikes, at: bo, expect: {bo: {incoming: [{roll: null}]}}}
  - {by: ana, do: end}
  - {by: bo, use: repel}
  - {by: bo, do: resolve, expect: {ana: {hp: 100}}}
---
name: Unmodified Defense counts items and the E perk, but not Flight or a form (R40, R81)
fighters:
  - {id: ana}
  - id: bo
    skills: {combat: E, mobility: E, ki_control: E, constitution: E, intelligence: E}
    techniques: [punish, flight]
    items: [{id: cloak, defense: 1}]
    forms: [{id: blur, defense: 5}]
steps:
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 11}}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, use: flight}
  - {by: bo, use: blur}
  - {by: bo, use: punish, against: 2, using: physical-strikes, refused: true}
  - {by: bo, use: perk-e}  # 10+1+4
  - {by: bo, use: punish, against: 1, using: physical-strikes, refused: true}
  - {by: bo, use: punish, against: 2, using: physical-strikes, expect: {ana: {incoming: [{by: bo}]}}}
---
name: A bonus Multi or Area needs one opponent whom no other bonus Action has targeted (R18)
fighters:
  - {id: ana, power_level: 2000, techniques: [{id: fan, core: signature, targeting: multi}, {id: quake, core: signature, targeting: area}]}
  - {id: bo, side: blue}
  - {id: cy, side: blue}
  - {id: di, side: blue}
  - {id: ed, side: blue}
steps:
  - {by: ana, use: fan, at: [bo, cy], with: [league]}
  - {by: ana, use: fan, at: [cy, bo], with: [league], refused: true}
  - {by: ana, use: fan, at: [bo, di, ed], with: [league], expect: {ana: {ki: 100}}}
  - {by: ana, use: quake, with: [league], refused: true}
---
name: A Death Ball at the planet waits for each enemy, one of whom may Intercept it (R141, E12)
fighters:
  - {id: ana, techniques: [death-ball]}
  - {id: bo, side: blue}
  - {id: cy, side: blue}
steps:
  - {by: ana, use: death-ball, mode: charge}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: cy, do: end}
  - {by: ana, use: death-ball, mode: planet, dice: {attack: 10}, expect: {bo: {incoming: []}}}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: cy, use: intercept, mode: planet, expect: {cy: {hp: 79}}}
---
name: Whoever loses a Clash with a Death Ball at the planet becomes its target (R141)
fighters:
  - {id: ana, techniques: [death-ball]}
  - {id: bo, techniques: [{id: nova, core: finisher}]}
steps:
  - {by: ana, use: death-ball, mode: charge}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: ana, use: death-ball, mode: planet, dice: {attack: 2}}
  - {by: ana, do: end}
  - {by: bo, use: clash, using: nova, expect: {bo: {incoming: [{technique: death-ball}]}}}
  - {by: bo, do: resolve, expect: {bo: {hp: 79}}}
---
name: A Death Ball that every enemy has let pass can no longer be stopped (R141)
fighters:
  - {id: ana, techniques: [death-ball]}
  - {id: bo}
steps:
  - {by: ana, use: death-ball, mode: charge}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: ana, use: death-ball, mode: planet}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: ana, do: end}
  - {by: bo, use: intercept, mode: planet, refused: true, expect: {result: null}}
