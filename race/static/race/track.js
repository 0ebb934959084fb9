// The lanes, and the gates of the start, the last stretch and the finish.

import { COLOURS, GOLD, INK, oval, pair, polygon, star, WHITE } from "./art/paths.js";
import { FAR, HALF_TRACK, LANE_WIDTH, NEAR } from "./camera.js";
import { clamp, range } from "./maths.js";
import { fade, Picture } from "./picture.js";
import { LANES } from "./rules/course.js";
import { write } from "./writing.js";

/** @import { Frame } from "./scene.js" */

/** In metres. */
export const LAST_STRETCH = 300;
const [DASH, DASH_EVERY, DASHES] = [2.6, 7, 15];
const STEPS = [0, 4, 9, 15, 22, 30, 40, 52, 66, 82, 100, 125, 155, 190, 230, 270];

/**
 * Adds a strip of ground, which bends with the track, to the pen's path.
 * @type {(frame: Frame, x: number, half: number, from: number, to: number) => void}
 */
export function strip({ pen, camera }, x, half, from, to) {
  const start = Math.max(from, camera.z + NEAR);
  if (start >= to) return;
  const steps = to - start < STEPS[1] ? [start] : STEPS.map((step) => start + step).filter((z) => z < to);
  const spots = [...steps, to].map((z) => camera.project(x, 0, z));
  pen.moveTo(spots[0].x - half * spots[0].scale, spots[0].y);
  for (const spot of spots) pen.lineTo(spot.x + half * spot.scale, spot.y);
  for (const spot of spots.reverse()) pen.lineTo(spot.x - half * spot.scale, spot.y);
  pen.closePath();
}

/** @param {Frame} frame */
export function drawLanes(frame) {
  const { pen, camera, theme, followed, climax } = frame;
  const [end, lines] = [camera.focusZ + FAR, climax ? GOLD : theme.lines];
  /** @type {(colours: string[], add: () => void) => void} */
  const fill = (colours, add) => {
    pen.fillStyle = fade(pen, camera.horizon, camera.horizon + 0.3 * camera.height, colours);
    pen.beginPath();
    add();
    pen.fill();
  };
  fill([`${theme.road.slice(0, 7)}00`, theme.road, theme.road], () => strip(frame, 0, HALF_TRACK, -Infinity, end));
  fill([`${lines}00`, `${lines}30`, `${lines}22`], () =>
    strip(frame, followed.x, LANE_WIDTH / 2, -Infinity, camera.focusZ + 110),
  );
  for (const side of [-1, 1])
    fill([`${lines}10`, `${lines}dd`, lines], () => strip(frame, side * HALF_TRACK, 0.11, -Infinity, end));
  pen.fillStyle = lines;
  const first = Math.floor((camera.z + 5) / DASH_EVERY);
  for (let n = 0; n < DASHES; n++) {
    const z = (first + n) * DASH_EVERY;
    pen.globalAlpha = 0.5 * clamp(1.1 - (z - camera.z) / (0.9 * DASHES * DASH_EVERY));
    pen.beginPath();
    for (let lane = 1; lane < LANES; lane++) strip(frame, lane * LANE_WIDTH - HALF_TRACK, 0.04, z, z + DASH);
    pen.fill();
  }
  pen.globalAlpha = 1;
  for (const z of [6, frame.race.course.length / 1000]) if (z > camera.z && z < end) drawLine(frame, z);
}

/** @type {(frame: Frame, z: number) => void} */
function drawLine(frame, z) {
  const half = LANE_WIDTH / 4;
  for (const [tone, colour] of [WHITE, INK].entries()) {
    frame.pen.fillStyle = colour;
    frame.pen.beginPath();
    for (const n of range(2 * LANES)) {
      const from = z + ((n + tone) % 2) * 1.5;
      strip(frame, (2 * n + 1) * half - HALF_TRACK, half, from - 1.5, from);
    }
    frame.pen.fill();
  }
}

/** @type {import("./picture.js").Shape[]} */
const POSTS = [
  ["#6a45c8", pair("M104 0V-122H112V0Z")],
  [GOLD, pair(`M101 0V-9H115V0Z${star(108, -130, 12, 6)}`)],
];
/** @type {(n: number) => number[]} */
const onRope = (n) => [n * 13 - 104, -100 - 0.3 * (n - 8) ** 2];
const BUNTING = new Picture(
  [124, -146, 4],
  [
    ...POSTS,
    ...range(16).map(
      (n) =>
        /** @type {[string, string]} */ ([
          COLOURS[n % 5],
          polygon([onRope(n), onRope(n + 1), [onRope(n + 0.5)[0], onRope(n + 0.5)[1] + 14]]),
        ]),
    ),
    ["#6a45c8", oval(0, -104, 27, 13)],
  ],
  { outline: 1.2 },
);
const BANNER = new Picture(
  [124, -146, 4],
  [
    ...POSTS,
    [WHITE, "M-104-120H104V-94H-104Z"],
    [
      INK,
      range(24)
        .map((n) =>
          range(3)
            .map((row) => ((n + row) % 2 ? `M${(n * 26) / 3 - 104} ${(row * 26) / 3 - 120}h8.670v8.670h-8.670Z` : ""))
            .join(""),
        )
        .join(""),
      0,
    ],
    ["#ff4d8d", "M-50-126H50L58-107 50-88H-50L-58-107Z"],
  ],
  { outline: 1.2 },
);

/** Stands beside the last stretch. */
const BALLOONS = range(COLOURS.length).map(
  (first) =>
    new Picture(
      [18, -76, 2],
      [
        [WHITE, "M0 0-8-40M0 0 9-44M0 0V-56", 0.5],
        ...[
          [0, -64],
          [-8, -48],
          [9, -52],
        ].flatMap(
          ([x, y], n) =>
            /** @type {import("./picture.js").Shape[]} */ ([
              [COLOURS[(first + 2 * n) % COLOURS.length], oval(x, y, 7.5, 9)],
              ["#ffffffaa", oval(x - 2.5, y - 3.5, 1.8, 2.6), 0],
            ]),
        ),
      ],
      { outline: 0.8 },
    ),
);
const BALLOONS_EVERY = 12.5;

/** @param {Frame} frame */
export function placeBalloons({ pen, camera, race, time, place }) {
  const end = race.course.length / 1000;
  for (let n = -4; n <= LAST_STRETCH / BALLOONS_EVERY; n++) {
    const z = end - (n - 0.5) * BALLOONS_EVERY;
    if (z < camera.z + NEAR || z > camera.focusZ + FAR / 2) continue;
    place(z, () => {
      pen.globalAlpha = clamp((camera.focusZ + FAR / 2 - z) / 30);
      for (const side of [-1, 1]) {
        const { x, y, scale } = camera.project(side * (HALF_TRACK + 0.9), 0.2 * Math.sin(2 * time + n), z);
        BALLOONS[(n + 6 + side) % BALLOONS.length].draw(pen, x, y, scale / 10);
      }
    });
  }
}

/** @param {Frame} frame */
export function placeGates({ pen, camera, race, words, place }) {
  for (const toGo of [0, LAST_STRETCH / 3, (2 * LAST_STRETCH) / 3, LAST_STRETCH]) {
    const z = race.course.length / 1000 - toGo;
    if (z < camera.z + NEAR || z > camera.focusZ + FAR) continue;
    place(z, () => {
      const { x, y, scale } = camera.project(0, 0, z);
      pen.globalAlpha = clamp((camera.focusZ + FAR - z) / 50);
      (toGo ? BUNTING : BANNER).draw(pen, x, y, scale / 10);
      pen.save();
      pen.transform(scale / 32, 0, 0, scale / 32, x, y - (toGo ? 10.4 : 10.7) * scale);
      write(pen, toGo ? String(toGo) : words.finish, 0, 0, toGo ? 56 : 80, WHITE, 320);
      pen.restore();
    });
  }
}
