name: 5 on the die, Melee +2 and 12 ranks make 8, which misses Dodge 15
game: martial-styles
fighters: [{id: john, melee: 2, ranks: 12}, {id: edward, dodge: 15}]
steps:
  - {by: john, do: attack, at: edward, dice: {attack: 5}, expect: {turn: edward, edward: {hp: 30}}}
  - {by: gm, do: set, at: edward, dodge: 9}
  - {by: edward, do: pass}
  - {by: john, do: attack, dice: {attack: 5}, expect: {turn: edward}}
  - {by: gm, do: set, at: edward, dodge: 8}
  - {by: edward, do: pass}
  - {by: john, do: attack, dice: {attack: 5}, expect: {turn: john}}
---
name: A 9 from the range 4 to 11 takes 2 HP to -7, dying
game: martial-styles
fighters: [{id: edward, str_modifier: 3, ranks: 15}, {id: john, hp: 2}]
steps:
  - {by: edward, do: attack, dice: {attack: 15}}
  - {by: edward, do: damage, dice: {damage: [6]}, expect: {result: edward, john: {hp: -7, dying: true, state: knocked-out}}}
---
name: The same 9 on a natural 20 takes 2 HP to -16, dead
game: martial-styles
fighters: [{id: edward, str_modifier: 3, ranks: 15}, {id: john, hp: 2, dodge: 99}]
steps:
  - {by: edward, do: attack, dice: {attack: 20}}
  - {by: edward, do: damage, dice: {damage: [6]}, expect: {john: {hp: -16, state: dead}}}
---
name: Red grapples Blue, and Black and Green join in
game: martial-styles
fighters:
  - {id: red, side: gang, strength: 26, grapple: 25, max_stamina: 500}
  - {id: blue, dex: 30, escape_artist: 40, stamina: 100, max_stamina: 10000, max_hp: 1000}
steps:
  - {by: red, do: attack, dice: {attack: 15}}
  - {by: red, do: grapple, stamina: 300, expect: {red: {dc: 351, stamina: 200}, blue: {dodge: 0}}}
  - {by: blue, do: escape, stamina: 50, expect: {blue: {escape: 120, stamina: 50, held_at: 351}, red: {stamina: 170}}}
  - {by: red, do: squeeze, stamina: 50, expect: {red: {stamina: 120, dc: 401}, blue: {stamina: 45}}}
  - {by: blue, do: rest, refused: true}
  # The text has 80 here, but 120 less 35 is 85.
  - {by: blue, do: pass, expect: {red: {stamina: 85}}}
  - {by: red, do: hold}
  - {by: gm, do: join, fighter: {id: black, side: gang, strength: 50, grapple: 100, max_stamina: 1000}}
  - {by: gm, do: join, fighter: {id: green, side: gang, str_modifier: 159}}
  - {by: blue, do: rest, expect: {blue: {stamina: 245}}}
  - {by: black, do: attack, dice: {attack: 2}}
  - {by: black, do: grapple, stamina: 500, expect: {black: {dc: 650}, blue: {held_at: 1051}}}
  - {by: gm, do: reorder, order: [black, green, blue, red]}
  - {by: green, do: attack, dice: {attack: 2}}
  - {by: green, do: damage, expect: {blue: {hp: 840}, red: {stamina: 45}, black: {stamina: 460}, green: {stamina: 500}}}
  - {by: blue, do: rest, refused: true}
  - {by: blue, do: pass, expect: {red: {stamina: 10, dc: 401}}}
  - {by: red, do: hold, expect: {black: {stamina: 410}}}
  - {by: black, do: hold}
  - {by: green, do: pass}
  - {by: blue, do: rest, expect: {blue: {stamina: 445}, red: {stamina: 0, dc: 376}}}
  - {by: red, do: hold, expect: {black: {stamina: 360}, blue: {held_at: 1026, escape: 120}}}
---
name: Blue's 245 stamina reaches only 365 of the 401 needed
game: martial-styles
fighters:
  - {id: red, strength: 26, grapple: 25, max_stamina: 500}
  - {id: blue, dex: 30, escape_artist: 40, stamina: 295, max_stamina: 10000}
steps:
  - {by: red, do: attack, dice: {attack: 15}}
  - {by: red, do: grapple, stamina: 350}
  - {by: blue, do: escape, stamina: 50}
  - {by: red, do: hold}
  - {by: blue, do: escape, stamina: 246, refused: true}
  - {by: blue, do: escape, stamina: 245, expect: {blue: {escape: 365, held_at: 401}}}
---
name: With the text's own figures the DC slips to 981, and the splash hits all three in full
game: martial-styles
fighters:
  - {id: red, side: gang, strength: 26, grapple: 25, max_stamina: 350, max_hp: 400}
  - {id: black, side: gang, strength: 50, grapple: 100, max_stamina: 1000, max_hp: 400}
  - {id: green, side: gang, techniques: [{id: maki-dama, kind: splash, charge: 1}]}
  - {id: blue, max_hp: 400}
steps:
  - {by: red, do: attack, dice: {attack: 15}}
  - {by: red, do: grapple, stamina: 350, expect: {red: {stamina: 0, dc: 401}}}
  - {by: black, do: attack, dice: {attack: 2}}
  - {by: black, do: grapple, stamina: 500}
  - {by: green, do: pass}
  - {by: blue, do: pass, expect: {red: {dc: 366}, blue: {held_at: 1016}}}
  - {by: red, do: hold, expect: {black: {stamina: 450}}}
  - {by: black, do: hold}
  - {by: green, do: technique, using: maki-dama}
  - {by: blue, do: pass, expect: {red: {dc: 331, dodge: 0}, blue: {held_at: 981, dodge: 0}}}
  - {by: red, do: hold, expect: {black: {stamina: 400, dodge: 0}}}
  - {by: black, do: hold}
  - {by: green, do: unleash, at: [blue, red], expect: {turn: gm}}
  - by: gm
    do: rule
    amount: 500
    expect: {result: gang, blue: {hp: -100, state: dead}, red: {hp: -100}, black: {hp: -100}, green: {hp: 30}}
