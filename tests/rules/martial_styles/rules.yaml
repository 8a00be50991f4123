name: A natural 1 misses whatever the bonus, and a hit deals at least 1
game: martial-styles
fighters: [{id: ana, melee: 50, str_modifier: -9}, {id: bo}]
steps:
  - {by: ana, do: attack, dice: {attack: 1}, expect: {turn: bo}}
  - {by: bo, do: pass}
  - {by: ana, do: attack, dice: {attack: 2}}
  - {by: ana, do: damage, expect: {bo: {hp: 29}}}
---
name: The house may give ties to Dodge and to the hold
game: martial-styles
house: {tie_hits: false, tie_escapes: false, effort_stays: false}
fighters: [{id: ana, melee: 0, ranks: 0}, {id: bo, dodge: 10}]
steps:
  - {by: ana, do: attack, dice: {attack: 10}, expect: {turn: bo}}
  - {by: bo, do: pass}
  - {by: ana, do: attack, dice: {attack: 11}}
  - {by: ana, do: grapple, stamina: 10}
  - {by: bo, do: escape, stamina: 10, expect: {bo: {held_at: 24, escape: 14}}}
---
name: An ally's effort pools with the victim's, and a tie escapes
game: martial-styles
fighters: [{id: ana}, {id: bo, side: b, escape_artist: 6}, {id: cy, side: b, strength: 30}]
steps:
  - {by: ana, do: attack, at: bo, dice: {attack: 19}}
  - {by: ana, do: grapple, stamina: 86, expect: {bo: {held_at: 100}}}
  - {by: bo, do: attack, refused: true}
  - {by: bo, do: escape, stamina: 20, expect: {bo: {escape: 40}}}
  - {by: cy, do: free, at: bo, stamina: 30, expect: {bo: {held_at: null, escape: 0, dodge: 12}, ana: {holding: null}}}
---
name: Energy damage to the victim costs the holder half
game: martial-styles
fighters: [{id: ana, side: a}, {id: cy, side: a}, {id: bo}]
steps:
  - {by: ana, do: attack, dice: {attack: 19}}
  - {by: ana, do: grapple, stamina: 10}
  - {by: cy, do: improvise, at: bo}
  - {by: gm, do: rule, amount: 15, kind: energy, expect: {bo: {hp: 15}, ana: {hp: 23}}}
---
name: An exhausted grappler who rests twice recovers
game: martial-styles
fighters: [{id: ana}, {id: bo, max_stamina: 900}]
steps:
  - {by: ana, do: attack, dice: {attack: 19}}
  - {by: ana, do: grapple, stamina: 500}
  - {by: bo, do: escape, stamina: 500, expect: {ana: {rests_owed: 2}}}
  - {by: ana, do: rest}
  - {by: bo, do: pass}
  - {by: ana, do: rest, expect: {ana: {rests_owed: 0, stamina: 20}}}
  - {by: bo, do: pass}
  - {by: ana, do: attack, expect: {ana: {statuses: []}}}
---
name: An exhausted grappler who acts passes out for two posts
game: martial-styles
fighters: [{id: ana}, {id: bo, max_stamina: 900}]
steps:
  - {by: ana, do: attack, dice: {attack: 19}}
  - {by: ana, do: grapple, stamina: 500}
  - {by: bo, do: escape, stamina: 500}
  - {by: ana, do: attack, dice: {attack: 19}}
  - {by: ana, do: damage, expect: {bo: {hp: 27}, ana: {statuses: [passed-out], dodge: 0}}}
  - {by: bo, do: pass}
  - {by: ana, do: attack, refused: true}
  - {by: ana, do: pass, expect: {ana: {dodge: 0}}}
  - {by: bo, do: pass}
  - {by: ana, do: pass, expect: {ana: {statuses: [], dodge: 12}}}
---
name: A Tumble of 15 avoids the attack of opportunity
game: martial-styles
fighters: [{id: ana, tumble: 4}, {id: bo}]
steps:
  - {by: ana, do: retreat, expect: {turn: bo}}
  - {by: bo, do: attack, expect: {turn: ana}}
  - {by: ana, do: tumble, dice: {tumble: 11, attack: 20}, expect: {result: bo, ana: {state: fled, hp: 30}}}
---
name: A Tumble of 14 does not, and a grapple stops the retreat
game: martial-styles
fighters: [{id: ana, tumble: 4}, {id: bo}]
steps:
  - {by: ana, do: retreat}
  - {by: bo, do: attack}
  - {by: ana, do: tumble, dice: {tumble: 10, attack: 15}}
  - {by: bo, do: grapple, stamina: 0, expect: {result: null, ana: {state: fighting, held_at: 14}}}
---
name: The GM calls an attack of opportunity, and the turn stays where it was
game: martial-styles
fighters: [{id: ana}, {id: bo}]
steps:
  - {by: gm, do: provoke, at: ana}
  - {by: bo, do: attack}
  - {by: ana, do: stand, dice: {attack: 2}, expect: {turn: ana}}
  - {by: ana, do: rest}
---
name: The GM rules on bleeding each round, and on healing
game: martial-styles
fighters: [{id: ana}, {id: bo, side: b, hp: 1}, {id: cy, side: b}]
steps:
  - {by: ana, do: attack, at: bo, dice: {attack: 19}}
  - {by: ana, do: damage, expect: {bo: {hp: -2, dying: true}}}
  - {by: cy, do: pass, expect: {turn: gm}}
  - {by: gm, do: bleed, amount: 3, expect: {turn: ana, bo: {hp: -5}}}
  - {by: ana, do: pass}
  - {by: cy, do: improvise, at: bo}
  - {by: gm, do: rule, kind: healing, amount: 9, expect: {turn: ana, bo: {hp: 4, state: fighting}}}
---
name: The GM makes an improvised technique take two posts
game: martial-styles
fighters: [{id: ana}, {id: bo}]
steps:
  - {by: ana, do: improvise}
  - {by: gm, do: delay, posts: 2}
  - {by: bo, do: pass}
  - {by: ana, do: unleash, refused: true}
  - {by: ana, do: charge}
  - {by: bo, do: pass}
  - {by: ana, do: unleash}
  - {by: gm, do: delay, refused: true}
  - {by: gm, do: rule, amount: 7, expect: {bo: {hp: 23}}}
---
name: By default neither side of a hold attacks, and a holder does not rest
game: martial-styles
fighters: [{id: ana}, {id: bo}]
steps:
  - {by: ana, do: attack, dice: {attack: 15}}
  - {by: ana, do: grapple, stamina: 100}
  - {by: bo, do: attack, refused: true}
  - {by: bo, do: pass}
  - {by: ana, do: attack, refused: true}
  - {by: ana, do: rest, refused: true}
---
name: The house may let both attack, and a holder's own blow is no outside damage
game: martial-styles
house: {holding_takes_post: false, held_cannot_attack: false}
fighters: [{id: ana}, {id: bo}]
steps:
  - {by: ana, do: attack, dice: {attack: 15}}
  - {by: ana, do: grapple, stamina: 100}
  - {by: bo, do: attack, dice: {attack: 2}}
  - {by: bo, do: damage, expect: {ana: {hp: 27, stamina: 390}}}
  - {by: ana, do: attack, dice: {attack: 2}}
  - {by: ana, do: grapple, refused: true}
  - {by: ana, do: damage, dice: {damage: 6}, expect: {bo: {hp: 22}, ana: {stamina: 390, holding: bo}}}
---
name: The house may count stat and skill at every try to escape
game: martial-styles
house: {skill_once: false}
fighters: [{id: ana}, {id: bo, dex: 20, escape_artist: 5}]
steps:
  - {by: ana, do: attack, dice: {attack: 15}}
  - {by: ana, do: grapple, stamina: 100}
  - {by: bo, do: escape, stamina: 10, expect: {bo: {escape: 35}}}
  - {by: ana, do: hold}
  - {by: bo, do: escape, stamina: 10, expect: {bo: {escape: 70}}}
