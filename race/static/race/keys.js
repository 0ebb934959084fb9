// Which key does what.

export const ACTIONS = ["left", "right", "jump", "dive", "cast1", "cast2", "reflect", "boost", "ability"];
const DEFAULT_KEYS = "adwsjkefq";
/** @type {Map<string, string>} */
const ALWAYS = new Map(
  Object.entries({
    arrowleft: "left",
    arrowright: "right",
    arrowup: "jump",
    arrowdown: "dive",
    " ": "jump",
    control: "dive",
  }),
);

/** @param {string} keys */
const listOf = (keys) => [...([...keys].length === ACTIONS.length ? keys : DEFAULT_KEYS)];

/**
 * Empty for a key that does nothing. In a layout without Latin letters, a key also goes by its place.
 * @param {{ key: string, code?: string }} event
 * @param {string} keys One character for each action.
 */
export function actionOf({ key, code = "" }, keys = "") {
  const [list, pressed] = [listOf(keys), key.toLowerCase()];
  const byPlace = /^[^ -~]$/u.test(pressed) && /^Key.$/.test(code) ? code[3].toLowerCase() : "";
  return ACTIONS[list.indexOf(pressed)] ?? ALWAYS.get(pressed) ?? ACTIONS[list.indexOf(byPlace)] ?? "";
}

/** @type {(action: string, keys: string | undefined, space: string) => string} */
export function labelOf(action, keys, space) {
  const key = listOf(keys ?? "")[ACTIONS.indexOf(action)];
  return key === " " ? space : key.toUpperCase();
}
