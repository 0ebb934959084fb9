// Sentences that scripts put together, from the `djangojs` catalogues. They are English until a catalogue is loaded.

/** @type {Map<string, string>} */
let catalogue = new Map();

/** @param {Record<string, string>} translations By their English. */
export function setCatalogue(translations) {
  catalogue = new Map(Object.entries(translations));
}

/**
 * The text's translation, with a value in place of each `{name}`.
 * @param {string} text
 * @param {Record<string, unknown>} [values]
 */
export const gettext = (text, values = {}) =>
  (catalogue.get(text) ?? text).replace(/\{(\w+)\}/g, (mark, name) => (name in values ? String(values[name]) : mark));
