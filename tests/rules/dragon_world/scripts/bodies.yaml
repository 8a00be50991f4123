# Holds, copies and fusions.
name: A hold exists as soon as it lands, and a release comes after the upkeep (R172, E17)
fighters:
  - {id: ana, side: red}
  - {id: cy, side: red, techniques: [{id: bolt, core: signature}]}
  - {id: bo}
steps:
  - {by: ana, use: grapple, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: cy, use: bolt, at: bo, dice: {attack: 10}}
  - {by: cy, do: end}
  - {by: bo, do: resolve, expect: {bo: {hp: 94}, ana: {hp: 94}}}
  - {by: bo, use: grapple, mode: escape, at: cy, refused: true}
  - {by: bo, use: grapple, mode: escape, at: ana, dice: {attack: 2}, expect: {bo: {ki: 100}}}
  - {by: bo, do: end}
  - {by: ana, do: resolve}
  - {by: ana, use: grapple, mode: release, expect: {ana: {ki: 90}, bo: {statuses: []}}}
  - {by: ana, use: physical-strikes, at: bo, refused: true}
---
name: Dropping a hold in step 1 saves its upkeep, and a target can be in only one (R59, R172)
fighters:
  - {id: ana, side: red}
  - {id: bo}
  - {id: cy, side: red}
steps:
  - {by: ana, use: grapple, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: resolve}
  - {by: bo, do: end}
  - {by: cy, use: grapple, at: bo, refused: true}
  - {by: cy, do: end}
  - {by: ana, do: start, drop: [grapple], expect: {ana: {ki: 95}, bo: {statuses: []}}}
  - {by: ana, use: physical-strikes, at: bo}
---
name: Paralysis ends a hold and Unleash, but not Flight or a stored charge (R119)
fighters:
  - {id: ana, side: red, techniques: [flight, unleash]}
  - {id: cy, side: red, techniques: [final-flash]}
  - {id: bo, side: blue}
  - {id: di, side: blue}
steps:
  - {by: ana, use: flight}
  - {by: ana, use: unleash}
  - {by: ana, use: grapple, at: bo, dice: {attack: 15}, expect: {ana: {ki: 67}}}
  - {by: ana, do: end}
  - {by: cy, use: final-flash, mode: charge}
  - {by: cy, do: end}
  - {by: bo, do: resolve, expect: {bo: {statuses: [grappled]}}}
  - {by: bo, do: end}
  - {by: gm, do: status, at: ana, status: paralyzed}
  - {by: gm, do: status, at: cy, status: paralyzed}
  - {by: di, do: end}
  - {by: ana, do: start, expect: {ana: {ki: 64}, bo: {statuses: []}}}
  - {by: ana, use: physical-strikes, at: di, with: [free], dice: {attack: 5}, expect: {di: {incoming: [{roll: 6, damage: 4}]}}}
  - {by: ana, do: end}
  - {by: cy, do: end}
  - {by: bo, do: end}
  - {by: di, do: resolve}
  - {by: di, do: end}
  - {by: ana, do: end}
  - {by: cy, use: final-flash, at: bo, expect: {cy: {ki: 80}, bo: {incoming: [{damage: 17}]}}}
---
name: Copies get forms and sustains and each pays its own, and they share limited uses (R84, R160, R173)
fighters:
  - {id: ana, ki: 83, forms: [{id: blaze, multiplier: 3, sustain: 5}], techniques: [multi-form, flight, solar-flare-x100]}
  - {id: bo, power_level: 1500}
steps:
  - {by: ana, use: blaze}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: ana, use: flight}
  - {by: ana, use: solar-flare-x100}
  - {by: ana, use: multi-form, expect: {ana: {ki: 14}, ana-2: {ki: 12, power_level: 1500}}}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: ana, do: end}
  - {by: ana-2, use: power-up, dice: {effect: 6}, expect: {ana-2: {ki: 48}, ana-3: {ki: 12}}}  # 12-5-3+44
  - {by: ana-2, use: solar-flare-x100, refused: true}
  - {by: ana-2, use: physical-strikes, at: bo, dice: {attack: 5}, expect: {bo: {incoming: [{roll: 6}]}}}
---
name: A merged fighter has the worst statuses, and inherited attacks wait for the next turn (R85, R173)
fighters:
  - {id: ana, techniques: [multi-form]}
  - {id: bo, techniques: [{id: jolt, core: signature, status: stunning}]}
steps:
  - {by: ana, use: multi-form}
  - {by: ana, do: end}
  - {by: bo, use: jolt, at: ana, dice: {attack: 10}}
  - {by: bo, use: physical-strikes, at: ana-4, dice: {attack: 10}}
  - {by: bo, do: end}
  - {by: ana, do: resolve, dice: {status: 10}}
  - {by: ana, do: end}
  - {by: ana-2, use: multi-form, mode: merge, expect: {turn: ana, ana: {hp: 92, statuses: [stunned], incoming: [{damage: 6}]}}}
  - {by: ana, use: physical-strikes, at: bo}
  - {by: ana, use: physical-strikes, at: bo}
  - {by: ana, do: end, expect: {turn: bo}}
  - {by: bo, do: resolve}
  - {by: bo, do: end}
  - {by: ana, do: resolve, expect: {ana: {hp: 86}}}
  - {by: ana, use: physical-strikes, at: bo}
  - {by: ana, use: physical-strikes, at: bo, refused: true}
---
name: The last body stays at half power until it merges, and copies never outnumber (R85, R173)
fighters:
  - {id: ana, hp: 4, techniques: [multi-form]}
  - {id: bo}
steps:
  - {by: ana, use: multi-form}
  - {by: ana, do: end}
  - {by: bo, use: physical-strikes, at: ana, with: [league], refused: true}
  - {by: bo, use: physical-strikes, at: ana, dice: {attack: 10}}
  - {by: bo, use: physical-strikes, at: ana-2, dice: {attack: 10}}
  - {by: bo, use: physical-strikes, at: ana-3, with: [free], dice: {attack: 10}}
  - {by: bo, do: end}
  - {by: ana, do: resolve}
  - {by: ana-2, do: resolve}
  - {by: ana-3, do: resolve, expect: {turn: ana-4, ana-4: {power_level: 500}}}
  - {by: ana-4, use: multi-form, mode: merge, expect: {ana: {hp: 1, ki: 25, power_level: 1000, state: fighting}}}
---
name: Tests of HP go by all the bodies, who cannot use a Spirit Bomb or a sacrifice (R85, R109, R121)
fighters:
  - {id: ana, techniques: [multi-form, galick-gun, spirit-bomb, {id: farewell, core: finisher, main: sacrificing}]}
  - {id: bo}
steps:
  - {by: ana, use: multi-form}
  - {by: ana, use: farewell, at: bo, refused: true}
  - {by: ana, use: spirit-bomb, mode: charge, refused: true}
  - {by: ana, use: galick-gun, at: bo, expect: {bo: {incoming: [{damage: 9}]}}}
---
name: A fusion inherits queues, wounds and use counts, and drops forms and sustains (R129, R174, E13)
fighters:
  - {id: ana, side: red, crippled: [left-arm], techniques: [fusion-dance, flight, solar-flare-x100]}
  - {id: cy, side: blue, power_level: 3600}
  - {id: bo, side: red, techniques: [fusion-dance], forms: [{id: blaze, multiplier: 5}]}
steps:
  - {by: ana, use: solar-flare-x100}
  - {by: ana, do: end}
  - {by: cy, do: end}
  - {by: bo, use: blaze}
  - {by: bo, do: end}
  - {by: ana, use: flight}
  - {by: ana, use: fusion-dance, at: bo}
  - {by: ana, do: end}
  - {by: cy, use: physical-strikes, at: ana, dice: {attack: 10}}
  - {by: cy, do: end}
  - {by: bo, use: fusion-dance, at: ana}
  - {by: bo, do: end, expect: {ana+bo: {power_level: 3600, statuses: [crippled], incoming: [{by: cy}]}}}
  - {by: ana+bo, do: resolve, expect: {ana+bo: {hp: 92, ki: 100}}}
  - {by: ana+bo, use: solar-flare-x100, refused: true}
  - {by: ana+bo, use: blaze, expect: {ana+bo: {power_level: 18000}}}
---
name: Both halves of a fusion must come in one round, and an unanswered one is not used up (R128, R174)
fighters:
  - {id: ana, side: red, techniques: [fusion-dance]}
  - {id: bo, side: red, techniques: [fusion-dance]}
  - {id: cy}
steps:
  - {by: ana, do: end}
  - {by: bo, use: fusion-dance, at: ana}
  - {by: bo, do: end}
  - {by: cy, do: end}
  - {by: ana, use: fusion-dance, at: bo}
  - {by: ana, do: end, expect: {turn: bo}}
  - {by: bo, use: fusion-dance, at: ana}
  - {by: bo, do: end, expect: {ana+bo: {power_level: 4000}}}
  - {by: ana+bo, do: concede, expect: {result: cy}}
---
name: After the split both partners have the fusion's statuses, and the later one acts that round (R174)
fighters:
  - {id: ana, side: red, techniques: [fusion-dance]}
  - {id: bo, side: red, techniques: [fusion-dance]}
  - {id: cy, techniques: [solar-flare]}
steps:
  - {by: ana, use: fusion-dance, at: bo}
  - {by: ana, do: end}
  - {by: bo, use: fusion-dance, at: ana}
  - {by: bo, do: end}
  - {by: cy, do: end}
  - {by: ana+bo, do: end}
  - {by: cy, do: end}
  - {by: ana+bo, do: end}
  - {by: cy, do: end}
  - {by: ana+bo, do: end}
  - {by: cy, do: end}
  - {by: ana+bo, do: end}
  - {by: cy, use: solar-flare, dice: {status: 5}}
  - {by: cy, do: end}
  - {by: ana+bo, use: physical-strikes, at: cy, dice: {attack: 10}}
  - {by: ana+bo, do: end, expect: {turn: bo, ana: {statuses: [stunned]}, bo: {statuses: [stunned]}}}
  - {by: bo, use: fusion-dance, at: ana, refused: true}
  - {by: bo, use: physical-strikes, at: cy}
  - {by: bo, use: physical-strikes, at: cy, refused: true}
  - {by: bo, do: end, expect: {bo: {statuses: []}}}
  - {by: cy, do: resolve, expect: {cy: {hp: 92}}}
---
name: Several Feints add, restore a Stunned fighter's Action, and lapse after a turn (R57, R116)
fighters:
  - {id: ana, side: red}
  - {id: bo, side: red}
  - {id: cy, side: red, techniques: [gather]}
  - {id: di}
steps:
  - {by: gm, do: status, at: cy, status: stunned}
  - {by: ana, use: feint, at: cy}
  - {by: ana, do: end}
  - {by: bo, use: feint, at: cy}
  - {by: bo, do: end}
  - {by: cy, use: gather}
  - {by: cy, use: physical-strikes, at: di}
  - {by: cy, use: physical-strikes, at: di, refused: true}
  - {by: cy, do: end}
  - {by: di, do: resolve}
  - {by: di, do: end}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: cy, use: gather, refused: true}
---
name: Two telepaths each get the other's +1, and a third ally gets it once (R94)
fighters:
  - {id: ana, side: red, tags: [mystic], techniques: [telepathy]}
  - {id: bo, side: red, tags: [mystic], techniques: [telepathy]}
  - {id: cy, side: red}
  - {id: di}
steps:
  - {by: ana, use: physical-strikes, at: di, dice: {attack: 5}}
  - {by: ana, do: end}
  - {by: bo, do: end}
  - {by: cy, use: physical-strikes, at: di, dice: {attack: 5}, expect: {di: {incoming: [{roll: 6}, {roll: 6}]}}}
---
name: Instant Transmission carries the fallen by its tier, and needs somewhere to go (R123)
fighters:
  - {id: ana, side: red, techniques: [instant-transmission], enhanced: [instant-transmission]}
  - {id: bo, side: red}
  - {id: cy, side: red}
  - {id: di}
steps:
  - {by: bo, do: concede}
  - {by: cy, do: concede}
  - {by: gm, do: nowhere-to-go}
  - {by: ana, use: instant-transmission, mode: flee, refused: true}
  - {by: gm, do: nowhere-to-go, nowhere: false}
  - {by: ana, use: instant-transmission, mode: flee, carrying: [bo, cy], refused: true}
  - {by: ana, use: instant-transmission, mode: flee, carrying: [bo], expect: {result: di, bo: {state: knocked-out}}}
