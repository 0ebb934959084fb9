import assert from "node:assert/strict";
import { test } from "node:test";
import { SPELL_ICONS, spellIcon } from "../../race/static/race/art/icons.js";
import { lessonsFor } from "../../race/static/race/coach.js";
import { Events } from "../../race/static/race/events.js";
import { statesOf } from "../../race/static/race/replay.js";
import { equipmentOf } from "../../race/static/race/roster.js";
import { RANGE_AHEAD, SHIELD_TICKS } from "../../race/static/race/rules/actions.js";
import { onLoan } from "../../race/static/race/rules/equipment.js";
import { rules } from "../../race/static/race/rules/log.js";
import { copy, TICK_MS } from "../../race/static/race/rules/state.js";
import { advantageOf, bestSlot, pointedAt, rivalsInRange, threatTo } from "../../race/static/race/targets.js";

const [ROCK, PAPER, SCISSORS] = [0, 1, 2];
const GEAR = onLoan(3, ROCK, PAPER);

/** A race under way. The first wizard is the player. */
function raceOf(...wizards) {
  const gear = wizards.map(({ kind = GEAR.wizard }) => ({ ...GEAR, wizard: kind }));
  const race = rules.setUp({ course: 0, gear, lanes: wizards.map(({ lane }) => lane), start: 0 });
  return { ...race, tick: 100, wizards: race.wizards.map((each, seat) => ({ ...each, ...wizards[seat] })) };
}

test("rivals in range are in the next lanes, the nearest first", () => {
  const race = raceOf(
    { lane: 4, z: 5000 },
    { lane: 3, z: 15_000 },
    { lane: 5, z: 2000 },
    { lane: 4, z: 8000 },
    { lane: 6, z: 5000 },
    { lane: 5, z: 5001 + RANGE_AHEAD },
  );
  assert.deepEqual(rivalsInRange(race, 0), [2, 1]);
});

test("a pointer picks the closest rival within its reach", () => {
  const marks = [
    { seat: 1, x: 0, y: 0 },
    { seat: 2, x: 100, y: 0 },
  ];
  assert.equal(pointedAt(marks, { x: 70, y: 0 }, 40), 2);
  assert.equal(pointedAt(marks, { x: 70, y: 90 }, 40), -1);
});

test("a tap casts the spell with the greater advantage", () => {
  const race = raceOf({ lane: 4 }, { lane: 3, kind: SCISSORS }, { lane: 5, kind: ROCK });
  assert.deepEqual([bestSlot(race, 0, 1), bestSlot(race, 0, 2)], [0, 1]);
});

test("a tap casts the weaker spell if only that is ready", () => {
  assert.equal(bestSlot(raceOf({ lane: 4, spell1Wait: 9 }, { lane: 3, kind: SCISSORS }), 0, 1), 1);
});

function under(ticksLeft, me = {}) {
  const race = raceOf({ lane: 4, ...me }, { lane: 3 });
  return {
    ...race,
    bolts: [{ caster: 1, target: 0, spell: ROCK, affinity: ROCK, lands: race.tick + ticksLeft, bounces: 0 }],
  };
}

test("the warning says to reflect exactly when Reflect would stop the spell", () => {
  for (const ticksLeft of [1, SHIELD_TICKS - 1, SHIELD_TICKS, SHIELD_TICKS + 3]) {
    const race = under(ticksLeft);
    const shielded = rules.apply(race, { kind: "reflect", seat: 0, at_ms: race.tick * TICK_MS });
    const { blocks } = rules.apply(shielded, { kind: "tick", at_ms: (race.tick + ticksLeft) * TICK_MS }).wizards[0];
    assert.equal(threatTo(race, 0).advice, blocks ? "now" : "wait");
  }
});

test("the warning does not ask for a Reflect that is up, or not ready in time", () => {
  assert.equal(threatTo(under(5, { shield: 9, shieldWait: 70 }), 0).advice, "safe");
  assert.equal(threatTo(under(5, { shieldWait: 30 }), 0).advice, "brace");
});

test("a crash that is predicted, taken back and predicted again is told once", () => {
  const [events, race] = [new Events(), raceOf({ lane: 4 })];
  const told = [
    [100, 0],
    [101, 1],
    [102, 0],
    [103, 1],
    [140, 2],
  ].map(([tick, crashes]) => {
    const next = { ...copy(race), tick };
    next.wizards[0].crashes = crashes;
    return events.since(next).length;
  });
  assert.deepEqual(told, [0, 1, 0, 0, 1]);
});

test("the first lessons are the jump and the dive", () => {
  const { rows } = raceOf({ lane: 4 }).course;
  const lessons = [0, 1].map((row) => lessonsFor(raceOf({ lane: 4, row, z: rows[row].z - 3000 }), 0));
  assert.deepEqual(lessons, [[{ lesson: "jump", isNow: true }], [{ lesson: "dive", isNow: true }]]);
});

test("a replay shows the bots flying home after the last player quits", () => {
  const moves = [{ kind: "quit", seat: 0, at_ms: 200 * TICK_MS }];
  const states = statesOf({ seed: "07".repeat(32), terms: {}, players: [GEAR, { ...GEAR, bot: 1 }], moves });
  const [before, last] = states.slice(-2);
  assert.ok([...states].every((race, tick) => race.tick === tick));
  assert.equal(last.ending, "over");
  assert.equal(last.wizards[1].z - before.wizards[1].z, last.wizards[1].speed);
});

test("a spell has the shape of its kind, and the colour and advantage of its affinity", () => {
  const race = raceOf({ lane: 4 }, { lane: 3, kind: SCISSORS });
  race.gear[0].affinity1 = PAPER;
  assert.equal(advantageOf(race, 0, 0, 1), -1);
  const [own, dyed] = [ROCK, PAPER].map((affinity) => spellIcon({ spell: ROCK, affinity }));
  assert.equal(own, SPELL_ICONS[ROCK]);
  assert.equal(dyed.shapes[0][1], own.shapes[0][1]);
  assert.notEqual(dyed.shapes[0][0], own.shapes[0][0]);
});

test("the list of rivals names only equipment that is better than the loan", () => {
  const words = { broomGain: "Speed +{n}%", powerGain: "Spell +{n}%" };
  assert.equal(equipmentOf(GEAR, words), "");
  assert.equal(equipmentOf({ ...GEAR, broom: 1012, power2: 108 }, words), "Speed +1.2% Spell +8%");
});
