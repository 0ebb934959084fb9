// Finding elements that the page must have.

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function required(root, selector) {
  const found = root.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return found;
}
