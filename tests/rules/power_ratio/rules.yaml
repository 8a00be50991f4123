name: At 2 to 1 only a Parry works, and an Attack power adds to the multiplier
game: power-ratio
fighters: [{id: ana, techniques: [{id: beam, amount: 1}]}, {id: bo}]
steps:
  - {by: ana, do: power, using: beam}
  - {by: bo, do: parry, expect: {bo: {power: 100}}}
  - {by: bo, do: pass}
  - {by: ana, do: power, using: beam}
  - {by: bo, do: block, expect: {bo: {power: 50}, ana: {power: 100}}}
---
name: Fast and Armor-Piercing each shift the defence row, not the damage
game: power-ratio
fighters: [{id: ana, techniques: [{id: drill, amount: 0, variations: [fast, armor-piercing]}]}, {id: bo, base_power: 90}]
steps:
  - {by: ana, do: power, using: drill}
  - {by: bo, do: parry, expect: {bo: {power: 60}}}
---
name: Shifts are summed before they are kept within the table
game: power-ratio
fighters: [{id: ana, base_power: 50, traits: [strong]}, {id: bo, base_power: 120, traits: [tough]}]
steps:
  - {by: ana, do: attack}
  - {by: bo, do: take, expect: {bo: {power: 100}}}
---
name: The GM says who is in an area, which hinders only Dodges
game: power-ratio
fighters:
  - {id: ana, techniques: [{id: bomb, amount: 0, area: car}]}
  - {id: bo, base_power: 90}
  - {id: cy, base_power: 90}
steps:
  - {by: ana, do: power, using: bomb, at: bo}
  - {by: gm, do: spread, at: cy}
  - {by: bo, do: dodge, expect: {bo: {power: 60}}}
  - {by: cy, do: block, expect: {cy: {power: 90}}}
---
name: Karma buys a sure hit or a sure defence, and the two cancel
game: power-ratio
fighters: [{id: ana, karma: 2}, {id: bo, base_power: 90, karma: 1}]
steps:
  - {by: ana, do: attack, spend: sure}
  - {by: bo, do: block, spend: sure, expect: {bo: {power: 90, karma: 0}}}
  - {by: bo, do: attack, spend: sure, refused: true}
  - {by: bo, do: pass}
  - {by: ana, do: attack, spend: sure}
  - {by: bo, do: block, expect: {bo: {power: 60}, ana: {karma: 0}}}
---
name: A Karma shift lasts until the GM ends the sitting
game: power-ratio
fighters: [{id: ana, karma: 1}, {id: bo, base_power: 3600}]
steps:
  - {by: ana, do: attack, spend: shift}
  - {by: bo, do: take, expect: {bo: {power: 2400}}}
  - {by: bo, do: pass}
  - {by: ana, do: attack}
  - {by: bo, do: take, expect: {bo: {power: 1600}}}
  - {by: gm, do: end-sitting}
  - {by: bo, do: pass}
  - {by: ana, do: attack}
  - {by: bo, do: take, expect: {bo: {power: 4000/3}}}
---
name: Karma escapes death once, and then 5 to 1 vaporizes
game: power-ratio
fighters: [{id: ana, base_power: 500}, {id: bo, karma: 1}]
steps:
  - {by: ana, do: attack}
  - {by: bo, do: take, expect: {turn: bo}}
  - {by: bo, do: escape, expect: {bo: {power: 100, karma: 0}}}
  - {by: bo, do: pass}
  - {by: ana, do: attack}
  - {by: bo, do: parry, expect: {result: ana, bo: {state: dead}}}
---
name: The GM times a slow kill
game: power-ratio
fighters: [{id: ana, base_power: 400}, {id: bo, side: b}, {id: cy, side: b}]
steps:
  - {by: ana, do: attack, at: bo}
  - {by: bo, do: take, expect: {turn: gm}}
  - {by: gm, do: linger, rounds: 1, expect: {bo: {state: knocked-out}}}
  - {by: cy, do: pass, expect: {bo: {state: dead}}}
---
name: A Nigh Immortal survives if the GM says so, and regenerates by itself
game: power-ratio
fighters:
  - {id: ana, base_power: 900}
  - {id: cell, techniques: [{id: core, power: regeneration, amount: 3, immortal: cell, variations: [automatic]}]}
steps:
  - {by: ana, do: attack}
  - {by: cell, do: take}
  - {by: gm, do: survive, left: 1/10, expect: {turn: cell, cell: {power: 30}}}
---
name: Remote Control takes the next turn to try again, and only the next
game: power-ratio
fighters: [{id: ana, techniques: [{id: disc, amount: 0, variations: [remote-control]}]}, {id: bo, base_power: 90}]
steps:
  - {by: ana, do: power, using: disc}
  - {by: bo, do: dodge}
  - {by: bo, do: pass}
  - {by: ana, do: steer}
  - {by: bo, do: dodge, expect: {turn: bo}}
  - {by: bo, do: pass}
  - {by: ana, do: pass}
  - {by: bo, do: pass}
  - {by: ana, do: steer, refused: true}
---
name: A Seeking attack tries again without using the turn
game: power-ratio
fighters: [{id: ana, techniques: [{id: ghost, amount: 0, variations: [seeking]}]}, {id: bo, base_power: 90}]
steps:
  - {by: ana, do: power, using: ghost}
  - {by: bo, do: dodge}
  - {by: bo, do: pass, expect: {turn: bo}}
  - {by: bo, do: take, expect: {turn: ana, bo: {power: 60}}}
---
name: Karma 3 bounces a Good attack, and Karma 2 does not
game: power-ratio
fighters: [{id: goku, techniques: [{id: bomb, amount: 1, aligned: good}]}, {id: gohan, karma: 3}]
steps:
  - {by: goku, do: power, using: bomb}
  - {by: gohan, do: bounce, at: goku}
  - {by: goku, do: take, expect: {goku: {power: 50}, gohan: {power: 100}}}
  - {by: gohan, do: attack, spend: shift}
  - {by: goku, do: parry}
  - {by: goku, do: power, using: bomb}
  - {by: gohan, do: bounce, refused: true}
---
name: Annoying distracts unless the d10 reaches Cool, and Incapacitating needs 1 to 1
game: power-ratio
fighters:
  - {id: ana, techniques: [{id: slap, amount: 0, nonlethal: annoying}, {id: bind, amount: 0, nonlethal: incapacitating}]}
  - {id: bo, base_power: 101, cool: 6}
steps:
  - {by: ana, do: power, using: slap, dice: {cool: 6}, expect: {turn: bo}}
  - {by: bo, do: pass}
  - {by: ana, do: power, using: slap, dice: {cool: 5}, expect: {turn: gm}}
  - {by: gm, do: distract, loses: no-attack}
  - {by: bo, do: attack, refused: true}
  - {by: bo, do: pass}
  - {by: ana, do: power, using: bind, expect: {bo: {incapacitated: false}}}
  - {by: gm, do: set-power, at: bo, power: 100}
  - {by: bo, do: pass}
  - {by: ana, do: power, using: bind, expect: {bo: {incapacitated: true}}}
---
name: With roll-under, a Mode needs its skill and what provokes it
game: power-ratio
house: {roll_under: true}
fighters: [{id: ana, techniques: [{id: fury, power: mode, amount: 1.5, training: 2}]}, {id: bo}]
steps:
  - {by: ana, do: power, using: fury, dice: {mode: 1}, expect: {ana: {power: 100}}}
  - {by: bo, do: pass}
  - {by: ana, do: power, using: fury, provoked: true}
  - {by: gm, do: provoke, bonus: 3, dice: {mode: 3}, expect: {ana: {power: 150}}}
---
name: Short Time lasts four rounds, and Awaken works once on each
game: power-ratio
fighters:
  - {id: ana, techniques: [{id: burst, power: power-up, amount: 1, variations: [short-time]}]}
  - {id: guru, techniques: [{id: touch, power: power-up, amount: 2, variations: [awaken]}]}
steps:
  - {by: ana, do: power, using: burst, expect: {ana: {power: 200}}}
  - {by: guru, do: power, using: touch, at: ana, expect: {ana: {power: 400}}}
  - {by: ana, do: pass}
  - {by: guru, do: power, using: touch, at: ana, refused: true}
  - {by: guru, do: pass}
  - {by: ana, do: pass}
  - {by: guru, do: pass}
  - {by: ana, do: pass}
  - {by: guru, do: pass, expect: {ana: {power: 400}}}
  - {by: ana, do: pass, expect: {ana: {power: 300}}}
  - {by: gm, do: end-scene, expect: {ana: {power: 300}}}
---
name: The GM rules on an Infinite Power-Up that is pushed
game: power-ratio
fighters: [{id: goku, techniques: [{id: kaioken, power: power-up, amount: 1, variations: [infinite]}]}, {id: bo}]
steps:
  - {by: goku, do: power, using: kaioken, expect: {turn: bo, goku: {power: 200}}}
  - {by: bo, do: pass}
  - {by: goku, do: power, using: kaioken, push: 9, expect: {turn: gm}}
  - {by: gm, do: risk, loss: 25, expect: {goku: {power: 750}}}
---
name: A Long Start is ready when a Scene has passed
game: power-ratio
house: {scene: 2}
fighters: [{id: ana, techniques: [{id: cannon, variations: [long-start]}]}, {id: bo}]
steps:
  - {by: ana, do: prepare, using: cannon}
  - {by: gm, do: deny}
  - {by: bo, do: pass}
  - {by: ana, do: power, using: cannon, refused: true}
  - {by: ana, do: pass}
  - {by: bo, do: pass}
  - {by: ana, do: power, using: cannon}
---
name: The GM may deny a defence
game: power-ratio
house: {ask_defences: true}
fighters: [{id: ana, base_power: 90}, {id: bo, base_power: 90}]
steps:
  - {by: ana, do: attack}
  - {by: bo, do: block}
  - {by: gm, do: deny, expect: {bo: {power: 60}}}
---
name: Powers of 10^30 stay exact
game: power-ratio
fighters:
  - {id: ana, base_power: 2999999999999999999999999999999}
  - {id: bo, base_power: 1000000000000000000000000000000}
steps:
  - {by: ana, do: attack}
  - {by: bo, do: take, expect: {bo: {power: 500000000000000000000000000000}}}
---
name: Awakenings whose names end alike are different ones
game: power-ratio
fighters:
  - {id: ana, techniques: [{id: touch, name: Touch, power: power-up, variations: [awaken]}]}
  - {id: bo, awakenings: "Deep Touch from ana;"}
steps:
  - {by: ana, do: power, using: touch, at: bo, expect: {bo: {power: 300}}}
  - {by: bo, do: pass}
  - {by: ana, do: power, using: touch, at: bo, refused: true}
---
name: Resisting a Nonlethal attack takes Karma, and it may be taken for nothing
game: power-ratio
fighters:
  - {id: ana, techniques: [{id: flare, nonlethal: stunning}]}
  - {id: bo, karma: 2}
steps:
  - {by: ana, do: power, using: flare}
  - {by: bo, do: resist, expect: {bo: {karma: 1, statuses: []}}}
  - {by: bo, do: pass}
  - {by: ana, do: power, using: flare}
  - {by: bo, do: take, expect: {bo: {karma: 1, statuses: [stunned]}}}
---
name: The GM powers one fighter down, and sets Karma on the original of a copy
game: power-ratio
fighters:
  - {id: ana, techniques: [{id: surge, power: power-up}, {id: twin, power: multiform}]}
  - {id: bo, techniques: [{id: rage, power: mode, amount: 3}]}
steps:
  - {by: ana, do: power, using: surge}
  - {by: bo, do: power, using: rage}
  - {by: gm, do: power-down, at: bo, expect: {ana: {power: 300}, bo: {power: 100}}}
  - {by: ana, do: power, using: twin}
  - {by: gm, do: set, at: ana-2, karma: 5, refused: true}
  - {by: gm, do: set, at: ana, karma: 5, expect: {ana-2: {karma: 5}}}
---
name: Summed, Strong and Tough cancel at the top of the table
game: power-ratio
fighters: [{id: ana, base_power: 500, traits: [strong]}, {id: bo, traits: [tough]}]
steps:
  - {by: ana, do: attack}
  - {by: bo, do: take, expect: {bo: {state: dead}}}
---
name: Taken in turn, Strong is lost at the top of the table and Tough still counts
game: power-ratio
house: {sum_shifts: false}
fighters: [{id: ana, base_power: 500, traits: [strong]}, {id: bo, traits: [tough]}]
steps:
  - {by: ana, do: attack}
  - {by: bo, do: take}
  - {by: gm, do: linger, expect: {bo: {state: knocked-out}}}
---
name: Flat damage leaves a Mode its full worth, and fells a fighter when the Mode ends
game: power-ratio
house: {damage_scales: false}
fighters: [{id: ana, base_power: 250}, {id: bo, techniques: [{id: fury, power: mode, amount: 3}]}]
steps:
  - {by: ana, do: attack}
  - {by: bo, do: take, expect: {bo: {power: 50}}}
  - {by: bo, do: power, using: fury, dice: {mode: 5}, expect: {bo: {power: 250}}}
  - {by: gm, do: set-power, at: bo, power: 150, expect: {bo: {power: 150}}}
  - {by: gm, do: end-scene, expect: {result: ana, bo: {power: 0}}}
---
name: Copies share flat damage, and Regeneration mends it
game: power-ratio
house: {damage_scales: false}
fighters:
  - {id: ana, techniques: [{id: twin, power: multiform, amount: 2}, {id: mend, power: regeneration, amount: 2}]}
  - {id: bo}
steps:
  - {by: gm, do: set-power, at: ana, power: 40}
  - {by: ana, do: power, using: twin, expect: {ana: {power: 20}, ana-2: {power: 20}}}
  - {by: ana-2, do: power, using: mend, expect: {ana: {power: 20}, ana-2: {power: 40}}}
---
name: Where a side yields at its first knockout, one fallen copy is not the character
game: power-ratio
house: {last_standing: false}
fighters: [{id: ana, techniques: [{id: twin, power: multiform, amount: 2}]}, {id: bo}]
steps:
  - {by: ana, do: power, using: twin}
  - {by: gm, do: set-power, at: ana, power: 0, expect: {turn: ana-2}}
