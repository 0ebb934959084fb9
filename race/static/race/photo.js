// The photo finish: the first three from the side, at the moment that the winner's broom touches the line.

import { COLOURS, INK, oval, WHITE } from "./art/paths.js";
import { RIDERS } from "./art/riders.js";
import { inSeconds } from "./hud.js";
import { noise, range } from "./maths.js";
import { fade, Picture } from "./picture.js";
import { AI, SORCERER, WARLOCK } from "./rules/spells.js";
import { THEMES } from "./scene.js";
import { write } from "./writing.js";

const [WIDTH, HEIGHT, LINE] = [900, 380, 820];
// The photo is to scale for a close finish, and squeezes a wide one in.
const [PIXELS_PER_MS, MAX_GAP] = [1.2, 480];

/**
 * A wizard flying to the right, with the tip of its broom at 0.
 * @param {number} kind
 */
function profileOf(kind) {
  const { cloak, straw, skin, hair } = RIDERS[kind];
  /** @type {import("./picture.js").Shape[]} */
  const face =
    kind === AI
      ? [
          ["#161a4d", "M-78-92H-54V-70H-78Z"],
          ["#7dfcff", oval(-64, -82, 4, 5), 0],
        ]
      : [
          [WHITE, oval(-66, -80, 5, 6)],
          [INK, oval(-64, -80, 2.6, 3.4), 0],
          [INK, "M-72-66Q-66-63-61-67", 2.5],
        ];
  if (kind === WARLOCK || kind === SORCERER) face.push([hair, "M-100-74Q-80-64-56-70Q-58-44-96-40Z"]);
  return new Picture(
    [300, -130, 50],
    [
      ["#b8703a", "M-200 2-8-9 0-14 1-4-6-1-200 11Z"],
      [straw[1], "M-186 0Q-226-26-276-18L-256-6-282 4-256 12-272 28Q-224 34-186 13Z"],
      [COLOURS[kind], "M-194-4H-183V17H-194Z"],
      [cloak[1], "M-94-66Q-160-96-232-74L-208-60-238-44-204-38-218-20Q-160-16-120-30Z"],
      [cloak[1], "M-146-12-100-8-108 20-130 34-148 28-126 12Z"],
      [cloak[0], "M-156 2Q-156-52-100-68L-80-52Q-102-28-112 2Z"],
      [cloak[0], "M-106-52-92-60-54-18-64-8Z"],
      [skin, oval(-56, -9, 9)],
      [hair, "M-84-102Q-120-100-134-72L-114-72-120-58-88-58Z"],
      [skin, oval(-80, -80, 25, 24)],
      ...face,
    ],
    { outline: 4 },
  );
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./rules/state.js").Race} race
 * @param {number[]} seats Those who have finished, in order.
 * @param {string} seconds The words for a time.
 */
export function takePhoto(canvas, race, seats, seconds) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const theme = THEMES[race.course.map];
  [canvas.width, canvas.height] = [WIDTH, HEIGHT];
  pen.fillStyle = fade(pen, 0, HEIGHT, [...theme.sky.slice(1, 4), ...theme.ground.slice(1, 4)]);
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  pen.fillStyle = "#ffffff30";
  for (const n of range(40)) pen.fillRect(WIDTH * noise(n, 1) - 100, HEIGHT * noise(n, 2), 80 + 220 * noise(n, 3), 3);
  for (const n of range(2 * (HEIGHT / 20))) {
    pen.fillStyle = (n + (n >> 1)) % 2 ? INK : WHITE;
    pen.fillRect(LINE + 20 * (n % 2), 20 * (n >> 1), 20, 20);
  }
  const gaps = seats.map((seat) => race.wizards[seat].timeMs - race.wizards[seats[0]].timeMs);
  const perMs = Math.min(PIXELS_PER_MS, MAX_GAP / Math.max(1, ...gaps));
  seats.forEach((seat, n) => {
    const [kind, x, y] = [race.gear[seat].wizard, LINE - perMs * gaps[n], 236 + 108 * (n - (seats.length - 1) / 2)];
    pen.fillStyle = `${COLOURS[kind]}77`;
    pen.fill(new Path2D(`M${x - 190} ${y - 10}v28L-200 ${y + 4}Z`));
    pen.save();
    pen.transform(0.74, 0, 0, 0.74, x, y);
    profileOf(kind).paint(pen);
    pen.translate(-84, -88);
    pen.rotate(-0.35);
    RIDERS[kind].hat.paint(pen);
    pen.restore();
    const time = n ? `+${inSeconds(gaps[n], gaps[n] < 100 ? 3 : 2)}` : inSeconds(race.wizards[seat].timeMs);
    write(pen, seconds.replace("{n}", time), x - 290 > 90 ? x - 290 : x + 90, y - 30, 38, WHITE);
  });
}
