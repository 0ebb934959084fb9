/**
 * As the server writes numbers: with a decimal point, and the page's language's mark between thousands.
 * @param {number} number
 * @param {Intl.NumberFormatOptions} [options]
 */
export const figure = (number, options) =>
  number.toLocaleString("en", options).replaceAll(",", document.documentElement.dataset.thousands ?? ",");
