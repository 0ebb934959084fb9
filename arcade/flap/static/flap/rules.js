// The same rules as rules.py.

/** @typedef {{ x: number, middle: number, gap: number, swing: number, born: number, is_passed: number }} Gate */
/**
 * @typedef {World & Record<"y" | "fall" | "flapped" | "distance" | "made" | "middle", number>
 *   & Record<"passed" | "caught" | "streak" | "bubble" | "safe", number>
 *   & { gates: Gate[], fish: { x: number, y: number }[] }} Flight
 */

export const [CAT_X, GROUND, ENTRANCE] = [11_000, 54_500, 44_000];
export const [LAST_HOVER_TICK, FISH_FOR_A_BUBBLE] = [80, 5];
const CAT_RADIUS = 1500;
const [GRAVITY, FLAP, MAX_FALL, FIRST_FLAP_TICK] = [90, -1060, 1500, 8];
const [GATE_REACH, SPACING, FIRST_MOVING_GATE, SWING_TICKS] = [3400, 25_000, 8, 160];
const [FISH_REACH, SAFE_TICKS] = [3200, 50];
const [GATE_POINTS, FISH_POINTS, GATES_A_LEVEL] = [10, 2, 10];
const { abs, floor, max, min } = Math;

/**
 * @param {Gate} gate
 * @param {number} tick
 */
export function heightOf(gate, tick) {
  const [half, age] = [SWING_TICKS / 2, (tick - gate.born) % SWING_TICKS];
  const step = age % half;
  const away = floor((gate.swing * 4 * step * (half - step)) / half ** 2);
  return gate.middle + (age >= half ? away : -away);
}

/** @type {ActionRules<Flight>} */
export const rules = {
  controlCount: 2,

  firstWorld: () => ({
    ...{ tick: 0, score: 0, level: 1, ending: "", y: 27_000, fall: 0, flapped: 0, distance: 0, made: 0 },
    ...{ middle: 28_000, gates: [], fish: [], passed: 0, caught: 0, streak: 0, bubble: 0, safe: 0 },
  }),

  tick(world, control, roll, emit) {
    fly(world, control, emit);
    const speed = 400 + min(130, world.made);
    world.distance += speed;
    if (world.distance >= ((world.made + 1) * SPACING) / 2) addNext(world, roll);
    passGates(world, speed, emit);
    catchFish(world, speed, emit);
    world.safe = max(0, world.safe - 1);
    if (world.y >= GROUND - CAT_RADIUS) {
      [world.y, world.fall] = [GROUND - CAT_RADIUS, (FLAP * 5) / 4];
      crash(world, "ground", emit);
    }
  },
};

/** @type {(world: Flight, control: number, emit: Emit) => void} */
function fly(world, control, emit) {
  if (control && world.tick >= FIRST_FLAP_TICK) {
    [world.fall, world.flapped] = [FLAP, world.tick];
    emit("flap", { y: world.y });
  } else if (world.flapped || world.tick > LAST_HOVER_TICK) {
    world.fall = min(MAX_FALL, world.fall + GRAVITY);
  }
  world.y = max(CAT_RADIUS, world.y + world.fall);
}

/** @type {(world: Flight, roll: Roll) => void} */
function addNext(world, roll) {
  const [number, isFish] = [floor(world.made / 2), world.made % 2];
  world.made++;
  if (isFish) {
    world.fish.push({ x: ENTRANCE, y: world.middle + roll(0, 12_001) - 6000 });
    return;
  }
  const gap = max(12_400, 17_600 - 50 * number, 20_600 - 200 * number);
  const isMoving = number >= FIRST_MOVING_GATE && (number === FIRST_MOVING_GATE || roll(1, 40) < 10 + number);
  const swing = isMoving ? min(4200, 1800 + 30 * number) : 0;
  const [step, edge] = [number ? min(15_000, 7000 + 250 * number) : 0, gap / 2 + swing + 4500];
  const [least, most] = [max(edge, world.middle - step), min(GROUND - edge, world.middle + step)];
  world.middle = least + roll(0, most - least + 1);
  world.gates.push({ x: ENTRANCE, middle: world.middle, gap, swing, born: world.tick, is_passed: 0 });
}

/** @type {(world: Flight, speed: number, emit: Emit) => void} */
function passGates(world, speed, emit) {
  for (const gate of world.gates) {
    gate.x -= speed;
    const across = max(0, abs(gate.x - CAT_X) - GATE_REACH);
    if (across < CAT_RADIUS) {
      const clearance = max(0, gate.gap / 2 - abs(world.y - heightOf(gate, world.tick)));
      if (across ** 2 + clearance ** 2 < CAT_RADIUS ** 2) crash(world, "pipe", emit);
    } else if (gate.x < CAT_X && !gate.is_passed) {
      gate.is_passed = 1;
      world.passed++;
      world.score += GATE_POINTS;
      world.level = 1 + floor(world.passed / GATES_A_LEVEL);
      emit(world.passed % GATES_A_LEVEL ? "gate" : "level", { y: world.y, passed: world.passed, level: world.level });
    }
  }
  world.gates = world.gates.filter((gate) => gate.x > -2 * SPACING);
}

/** @type {(world: Flight, speed: number, emit: Emit) => void} */
function catchFish(world, speed, emit) {
  world.fish = world.fish.filter((fish) => {
    fish.x -= speed;
    if ((fish.x - CAT_X) ** 2 + (fish.y - world.y) ** 2 < FISH_REACH ** 2) {
      world.caught++;
      world.streak++;
      const points = FISH_POINTS * min(FISH_FOR_A_BUBBLE, world.streak);
      world.score += points;
      emit("fish", { ...fish, points, streak: world.streak });
      if (world.streak % FISH_FOR_A_BUBBLE === 0 && !world.bubble) {
        world.bubble = 1;
        emit("bubble", { y: world.y });
      }
      return false;
    }
    if (fish.x >= CAT_X - 2 * FISH_REACH) return true;
    world.streak = 0;
    emit("miss", fish);
    return false;
  });
}

/** @type {(world: Flight, ending: string, emit: Emit) => void} */
function crash(world, ending, emit) {
  if (world.safe) return;
  emit(world.bubble ? "pop" : "crash", { y: world.y });
  if (world.bubble) [world.bubble, world.streak, world.safe] = [0, 0, SAFE_TICKS];
  else world.ending = ending;
}
