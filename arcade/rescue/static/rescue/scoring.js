// Hearts, time and points, as rules.py has them.

export const HEARTS = 3;
export const LAST_LEVEL = 40;
export const PAUSE_MS = 2200;

/** @param {number} level */
export const timeLimitMs = (level) => Math.max(20_000, 61_000 - 1500 * level);
/** @param {number} level */
export const basePoints = (level) => 80 + 20 * level;

/**
 * @param {{ level: number, is_retry: boolean }} attempt
 * @param {number} spentMs
 */
export function bonus({ level, is_retry }, spentMs) {
  const limitMs = timeLimitMs(level);
  return is_retry ? 0 : Math.floor((basePoints(level) * Math.max(0, limitMs - spentMs)) / limitMs);
}
