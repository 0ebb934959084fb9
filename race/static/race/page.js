// Reading the field's template, and writing to it only what has changed.

import { required } from "../fifsite/js/elements.js";

/**
 * The template's words, by their names.
 * @type {(field: HTMLElement) => Record<string, string>}
 */
export const wordsIn = (field) =>
  Object.fromEntries(
    [...field.querySelectorAll("[data-word]")].map((each) => [each.getAttribute("data-word"), each.textContent]),
  );

/** @type {(element: Element, text: string) => void} */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {(element: HTMLElement, name: string, value: string | number) => void} */
export function setData(element, name, value) {
  if (element.dataset[name] !== String(value)) element.dataset[name] = String(value);
}

/** @type {(element: HTMLElement, name: string, value: string | number) => void} */
export function setStyle(element, name, value) {
  if (element.style.getPropertyValue(name) !== String(value)) element.style.setProperty(name, String(value));
}

/** @type {(element: HTMLElement, isShown: boolean) => void} */
export function setShown(element, isShown) {
  if (element.hidden === isShown) element.hidden = !isShown;
}

/**
 * A copy of one of the field's small templates.
 * @type {(field: HTMLElement, name: string) => HTMLElement}
 */
export function copyOf(field, name) {
  const { content } = /** @type {HTMLTemplateElement} */ (required(field, `template[data-for="${name}"]`));
  return /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
}

/**
 * Fills a canvas with an icon.
 * @type {(canvas: HTMLElement, icon: import("./picture.js").Picture) => void}
 */
export function paintIcon(canvas, icon) {
  if (!(canvas instanceof HTMLCanvasElement)) return;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(canvas.width / 100, 0, 0, canvas.height / 100, canvas.width / 2, canvas.height / 2);
  pen.clearRect(-50, -50, 100, 100);
  icon.paint(pen);
}
