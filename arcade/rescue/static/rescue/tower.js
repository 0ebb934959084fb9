// A tower of rooms joined by pins, and what a pull does. The same as tower.py, which explains the numbers.

/** @typedef {{ things: number[], pins: number[], gaps: number[] }} Tower */
/** @typedef {{ needs: number, removes?: number, adds?: number, outcome?: string }} Reaction */
/**
 * @typedef {object} Fall What a pull set off.
 * @property {number} source The room that was emptied.
 * @property {number[]} route The gaps that its things went through.
 * @property {number} room Where they came to rest.
 * @property {Reaction[]} reactions
 * @property {string} outcome
 */

export const FLOOR = 8;
export const ROOMS = 5 * FLOOR;
export const [LEFT, RIGHT, DOOR] = [0, 1, 2];
export const [HERO, GOLD, LAVA, WATER, STONE, OGRE, BALL, IMP] = [1, 2, 4, 8, 16, 32, 64, 128];
export const KINDS = [HERO, GOLD, LAVA, WATER, STONE, OGRE, BALL, IMP];
export const DANGERS = LAVA | OGRE | BALL | IMP;
export const WON = "won";

/** @type {Reaction[]} */
const REACTIONS = [
  { needs: WATER | LAVA, removes: WATER | LAVA, adds: STONE },
  { needs: WATER | IMP, removes: WATER | IMP },
  { needs: LAVA | OGRE, removes: OGRE },
  { needs: BALL | OGRE, removes: BALL | OGRE },
  { needs: BALL | IMP, removes: BALL | IMP },
  { needs: LAVA | HERO, outcome: "burnt" },
  { needs: BALL | HERO, outcome: "spiked" },
  { needs: OGRE | HERO, outcome: "caught" },
  { needs: IMP | HERO, outcome: "burnt" },
  { needs: LAVA | GOLD, removes: GOLD, outcome: "melted" },
  { needs: HERO | GOLD, removes: GOLD },
];

/** @param {number} pin */
export const roomOf = (pin) => Math.floor(pin / 3);
/** @param {number} pin */
export const behind = (pin) => roomOf(pin) + [-FLOOR - 1, -FLOOR + 1, 2][pin % 3];
/** @param {number} room */
export const floorOf = (room) => Math.floor(room / FLOOR);
/** @param {Iterable<number>} numbers */
export const sorted = (numbers) => [...numbers].sort((a, b) => a - b);
/** @param {number[]} pins */
export const roomsOf = (pins) => sorted(new Set(pins.flatMap((pin) => [roomOf(pin), behind(pin)])));
/** @param {number[]} pins */
export const inReadingOrder = (pins) => pins.toSorted((a, b) => floorOf(roomOf(b)) - floorOf(roomOf(a)) || a - b);

/**
 * @param {Tower} before
 * @param {number} pin
 * @returns {Fall & { tower: Tower }}
 */
export function pull(before, pin) {
  const pins = before.pins.filter((each) => each !== pin);
  const tower = { things: [...before.things], pins, gaps: sorted([...before.gaps, pin]) };
  const fall = release(tower.things, tower.gaps, pin);
  return { ...fall, tower, outcome: fall.outcome || (isGoldCutOff(tower) ? "stuck" : "") };
}

/**
 * The tower and the outcome after some pulls.
 * @param {Tower} first
 * @param {number[]} pins
 */
export function afterPulls(first, pins) {
  return pins.reduce(({ tower }, pin) => pull(tower, pin), { tower: first, outcome: "" });
}

/**
 * Moves what the pin held, in place. `gaps` includes the pin.
 * @param {number[]} things
 * @param {number[]} gaps
 * @param {number} pin
 * @returns {Fall}
 */
export function release(things, gaps, pin) {
  let [room, side] = [roomOf(pin), pin % 3];
  const source = side === DOOR ? room + 2 : room;
  const [moving, route] = [things[source], /** @type {number[]} */ ([])];
  if (!moving) return { source, route, room: source, reactions: [], outcome: "" };
  while (room >= FLOOR) {
    route.push(3 * room + side);
    room += 2 * side - FLOOR - 1;
    if (gaps.includes(3 * room + 1 - side)) side = 1 - side;
    else if (!gaps.includes(3 * room + side)) break;
  }
  while (gaps.includes(3 * (room - 2) + DOOR)) room -= 2;
  things[source] = 0;
  const { held, reactions } = meet(things[room] | moving);
  things[room] = held;
  const isWon = held & HERO && !things.some((each) => each & GOLD);
  return { source, route, room, reactions, outcome: reactions.at(-1)?.outcome ?? (isWon ? WON : "") };
}

/** @param {number} held */
function meet(held) {
  const reactions = [];
  for (const reaction of REACTIONS) {
    const { needs, removes = 0, adds = 0, outcome } = reaction;
    if ((held & needs) !== needs) continue;
    held = (held & ~removes) | adds;
    reactions.push(reaction);
    if (outcome) break;
  }
  return { held, reactions };
}

/** @param {Tower} tower */
export function isGoldCutOff({ things, pins, gaps }) {
  const reach = things.map((_, room) => [room]);
  for (const way of sorted([...pins, ...gaps])) {
    if (way % 3 === DOOR) reach[behind(way)].push(...reach[roomOf(way)]);
    else reach[roomOf(way)].push(...reach[behind(way)]);
  }
  const hero = reach[things.findIndex((held) => held & HERO)];
  return things.some((held, room) => held & GOLD && !reach[room].some((each) => hero.includes(each)));
}
