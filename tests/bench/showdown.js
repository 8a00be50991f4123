// Prints how many default choices Pokémon Showdown's simulator makes in a second of CPU time.
// Arguments: the folder that it is installed in, and how many battles to time.
const [folder, count] = process.argv.slice(2);
const { Battle, Teams } = require(`${folder}/node_modules/pokemon-showdown/dist/sim`);

const FORMAT = "gen9randombattle";
const WARM_UP = 30;

let decisions = 0;
let microseconds = 0;
for (let number = -WARM_UP; number < Number(count); number++) {
  const seed = (part) => [part, number + WARM_UP, 2, 3];
  const player = (part) => ({ team: Teams.generate(FORMAT, { seed: seed(part) }) });
  const battle = new Battle({ formatid: FORMAT, seed: seed(0), p1: player(1), p2: player(2) });
  let made = 0;
  const before = process.cpuUsage();
  while (!battle.ended) {
    made += battle.sides.filter((side) => !side.activeRequest.wait).length;
    battle.makeChoices();
  }
  const { user, system } = process.cpuUsage(before);
  if (number >= 0) {
    decisions += made;
    microseconds += user + system;
  }
}
console.log((decisions / microseconds) * 1e6);
