# Forms, items and traits, and the house rules.
name: Base multipliers add, one of 1 adds nothing, and a form multiplies their sum (R12, E19)
fighters:
  - {id: ana, items: [{id: sword, multiplier: 2}, {id: boots}], traits: [{id: star, multiplier: 3}], forms: [{id: blaze, multiplier: 3/2}]}
  - {id: bo, power_level: 1000000000000000000000000000001}
steps:
  - {by: ana, do: start, expect: {ana: {power_level: 5000}}}
  - {by: ana, use: blaze, expect: {ana: {power_level: 7500}, bo: {league: {ana: 133333333333333333333333333}}}}
---
name: A permanent form is always held, under any plain form taken later (R12, R13)
fighters:
  - {id: ana, forms: [{id: true-form, multiplier: 2, permanent: true}, {id: gold, multiplier: 5}, {id: god, multiplier: 9, least_power: 1001}]}
  - {id: bo}
steps:
  - {by: ana, use: god, refused: true, expect: {ana: {power_level: 2000}}}
  - {by: ana, use: gold, expect: {ana: {power_level: 5000}}}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: ana, do: start, drop: [gold], expect: {ana: {power_level: 2000}}}
---
name: A weapon's dice and Main Effect reach only its own kind of attack, and Telekinesis stops them (R92)
fighters:
  - {id: ana, items: [{id: blade, tags: [weapon, slashing], effect: slashing, damage: 2, damage_dice: 1d6, applies_to: physical-strikes}]}
  - {id: bo, tags: [mystic], techniques: [telekinesis]}
steps:
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 20, damage: 6}}  # 4x4+2+6+2
  - {by: ana, use: energy-blasts, at: bo, dice: {attack: 10}, expect: {bo: {incoming: [{damage: 26}, {damage: 4}]}}}
  - {by: ana, do: end}
  - {by: bo, do: resolve}
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 5}, expect: {ana: {incoming: [{roll: 4}]}}}
  - {by: bo, use: telekinesis, at: ana}
  - {by: bo, do: end}
  - {by: ana, do: resolve}
  - {by: ana, use: physical-strikes, at: bo, expect: {bo: {incoming: [{damage: 4}]}}}
---
name: A consumable takes the Extra Action in step 3 or 5, and runs out (R26)
fighters:
  - {id: ana, hp: 10, ki: 0, crippled: [left-arm], items: [{id: bean, activated: true, consumable: true, heal: 50%, restore_ki: 2d6+1, cures: true}]}
  - {id: bo}
steps:
  - {by: ana, use: bean, dice: {effect: 3}, expect: {ana: {hp: 60, ki: 7, statuses: []}}}
  - {by: ana, use: power-up, refused: true}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: ana, use: bean, refused: true}
---
name: An item that is used lasts its turns, within its uses
fighters:
  - {id: ana, items: [{id: stimulant, activated: true, ki: 5, turns: 2, uses: 1, attack: 3, power_percent: 20}]}
  - {id: bo}
steps:
  - {by: ana, use: stimulant, expect: {ana: {ki: 95, power_level: 1200}}}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 2}, expect: {bo: {incoming: [{roll: 5}]}}}
  - {by: ana, do: end, expect: {ana: {power_level: 1000}}}
  - {by: bo, do: resolve}
  - {by: bo, do: end}
  - {by: ana, use: stimulant, refused: true}
---
name: Passive gains come before sustains, and Temp HP keeps the larger pool (R25, R30)
fighters:
  - {id: ana, hp: 90, ki: 3, techniques: [flight], traits: [{id: reactor, ki_per_turn: 2, hp_per_turn: 1, temp_hp: 8}]}
  - {id: bo}
steps:
  - {by: ana, use: flight, expect: {ana: {hp: 91, ki: 2, temp_hp: 8}}}
  - {by: ana, do: end}
  - {by: bo, use: physical-strikes, at: ana}
  - {by: bo, do: end}
  - {by: ana, do: start, expect: {ana: {ki: 1}}}
  - {by: gm, do: set, at: ana, value: ki, amount: 10}
  - {by: ana, use: guard, expect: {ana: {temp_hp: 8}}}
---
name: An item's DR holds against a Clash but not against Overwhelming (R56, R108)
fighters:
  - {id: ana, techniques: [{id: burst, core: signature, main: overwhelming}]}
  - {id: bo, items: [{id: armor, dr: 3}]}
steps:
  - {by: ana, use: physical-strikes, at: bo, dice: {damage: 4}}
  - {by: ana, use: burst, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, use: clash, using: physical-strikes}
  - {by: bo, do: resolve, expect: {bo: {hp: 82}}}  # (10-3)+11
---
name: House rules can change the bonuses per League and the price of a tail (R14, R112)
house: {league_attack: 2, league_defense: 0, league_dr: 1, league_damage: 3, severed_tail_penalty: 50}
fighters:
  - {id: ana}
  - {id: bo, tags: [tail], severed: [tail]}
steps:
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 2}, expect: {bo: {power_level: 500, incoming: [{roll: 6, damage: 10}]}}}
  - {by: ana, do: end}
  - {by: bo, do: resolve}
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 8}}
  - {by: bo, do: end}
  - {by: ana, do: resolve, expect: {ana: {hp: 98}}}
---
name: By house rule Paralysis starts at once and takes the free attack too (R115, R118)
house: {statuses_start_at_once: true, paralysis_leaves_free_attack: false}
fighters:
  - {id: ana, techniques: [{id: bind, core: signature, status: paralyzing}]}
  - {id: bo}
steps:
  - {by: ana, use: bind, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve, dice: {status: 9}}
  - {by: bo, use: physical-strikes, at: ana, refused: true}
  - {by: bo, use: physical-strikes, at: ana, with: [free], refused: true}
  - {by: bo, do: end, expect: {bo: {statuses: []}}}
---
name: By house rule a crit repeats outside dice, which the A perk still does not maximise (R37, R47)
house: {crits_repeat_outside_dice: true}
fighters:
  - {id: ana, skills: {combat: A, mobility: A, ki_control: A, constitution: A, intelligence: A}, techniques: [{id: nova, core: finisher}]}
  - {id: bo}
steps:
  - {by: ana, use: charge-attack}
  - {by: ana, use: nova, at: bo, with: [perk-a], dice: {attack: 20, damage: 3}, expect: {bo: {incoming: [{damage: 64}]}}}  # 4x12+10+3+3
