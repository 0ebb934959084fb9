// Draws all that the rooms hold, and decides how the figures feel and where they look.

import { at } from "./brush.js";
import { drawBall, drawImp, drawOgre } from "./dangers.js";
import { drawHero } from "./hero.js";
import { drawCoin, drawLiquid, drawShine, drawStone } from "./matter.js";
import { BALL, DANGERS, GOLD, HERO, IMP, LAVA, OGRE, STONE, WATER } from "./tower.js";

/** @import { Body } from "./bodies.js" */
/** @import { Pen } from "./brush.js" */
/** @import { Mood } from "./hero.js" */
/** @typedef {{ bodies: Body[], outcome: string, hasSack: boolean, isHurried: boolean }} Cast */

/** @type {Record<string, Mood>} */
const MOODS = { won: "cheering", burnt: "burnt", spiked: "dazed", caught: "dazed" };
const ALARM_DISTANCE = 125;
const FIGURE_SCALE = 1.08;

/**
 * @param {Pen} pen
 * @param {Cast} cast
 * @param {Path2D} hollow
 * @param {number} timeS
 */
export function drawCast(pen, cast, hollow, timeS) {
  /** @param {number} kinds */
  const all = (kinds) => cast.bodies.filter(({ kind }) => kind & kinds);
  const [hero] = all(HERO);
  pen.save();
  pen.clip(hollow);
  drawShine(pen, all(LAVA), "#ff6a1f80");
  drawShine(pen, all(GOLD), "#ffd23f59");
  drawLiquid(pen, all(WATER), timeS);
  drawLiquid(pen, all(LAVA), timeS);
  for (const stone of all(STONE)) drawStone(pen, stone);
  for (const coin of all(GOLD)) drawCoin(pen, coin, timeS);
  pen.restore();
  for (const ball of all(BALL)) at(pen, ball.x, ball.y - 6, ball.angle, () => drawBall(pen));
  for (const monster of all(OGRE | IMP)) {
    const isTogether = monster.room === hero.room;
    const temper = { gaze: gazeOf(monster, hero), isExcited: isTogether || isMoving(monster) };
    const other = isTogether ? hero : all((OGRE | IMP) - monster.kind).find(({ room }) => room === monster.room);
    const aside = other
      ? monster.kind === OGRE || isTogether
        ? -11 * sideOf(monster, other)
        : 11 * sideOf(other, monster)
      : 0;
    const draw = monster.kind === OGRE ? drawOgre : drawImp;
    standing(pen, monster, aside, () => draw(pen, temper, timeS + 9 * monster.quirk));
  }
  const threat = all(DANGERS).find(
    (body) => isMoving(body) && Math.hypot(body.x - hero.x, body.y - hero.y) < ALARM_DISTANCE,
  );
  const gaze = gazeOf(hero, threat ?? all(timeS % 6 < 4 ? GOLD : DANGERS)[0] ?? hero);
  const captor = all(OGRE | IMP).find(({ room }) => room === hero.room);
  const mood = moodOf(hero, cast.outcome, cast.isHurried || Boolean(threat));
  standing(pen, hero, captor ? 8 * sideOf(captor, hero) : 0, () =>
    drawHero(pen, { mood, gaze, hasSack: cast.hasSack }, timeS),
  );
}

/**
 * A beaten monster spins away and fades.
 * @param {Pen} pen
 * @param {Body} monster
 * @param {number} ageS
 */
export function drawBeaten(pen, { kind, x, y }, ageS) {
  if (ageS > 0.7) return;
  at(pen, x, y - 10 - 150 * ageS * (1 - ageS), ageS * 5, () => {
    pen.globalAlpha = Math.min(1, 3 * (0.7 - ageS));
    pen.scale(1 - ageS, 1 - ageS);
    pen.translate(0, 25);
    (kind === OGRE ? drawOgre : drawImp)(pen, { gaze: { x: 0, y: 0 }, isExcited: false, isHurt: true }, 0);
  });
}

/**
 * Which way two figures in one room step apart, so that both can be seen. It fades with their distance.
 * @param {Body} first
 * @param {Body} second
 */
function sideOf(first, second) {
  const nearness = Math.max(0, 1 - Math.hypot(second.x - first.x, second.y - first.y) / 45);
  return 1.6 * nearness * (second.x < first.x - 3 ? -1 : 1);
}

/** @param {Body} body */
const isMoving = ({ vx, vy }) => Math.hypot(vx, vy) > 120;

/**
 * @param {Pen} pen
 * @param {Body} body
 * @param {number} aside
 * @param {() => void} draw
 */
function standing(pen, body, aside, draw) {
  at(pen, body.x + aside, body.y + body.radius, body.vx / 1600, () => {
    pen.scale(FIGURE_SCALE, FIGURE_SCALE);
    draw();
  });
}

/**
 * @param {Body} from
 * @param {Body} to
 */
function gazeOf(from, to) {
  const distance = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  return { x: Math.round(to.x - from.x) / distance, y: (to.y - from.y) / distance };
}

/**
 * @param {Body} hero
 * @param {string} outcome
 * @param {boolean} isAlarmed
 * @returns {Mood}
 */
function moodOf(hero, outcome, isAlarmed) {
  if (outcome) return MOODS[outcome] ?? "sad";
  if (hero.route.length || hero.vy > 120) return "falling";
  if (isMoving(hero)) return "running";
  return isAlarmed ? "worried" : "calm";
}
