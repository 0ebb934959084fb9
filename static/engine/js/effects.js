// Flourishes that need a script. The rest are in the stylesheets.

const { motion, graphics } = document.documentElement.dataset;
const COLOURS = ["--yellow", "--green", "--teal", "--pink"];
const SPARKS = 14;

export function calm() {
  return motion === "reduced" || matchMedia("(prefers-reduced-motion: reduce)").matches;
}

const flashes = new WeakMap();

/** Gives the element a class for a while, starting its animation again if it has it already. */
export function flash(element, name, ms) {
  const pending = flashes.get(element);
  clearTimeout(pending?.timer);
  element.classList.remove(pending?.name ?? name);
  if (pending) void element.offsetWidth;
  element.classList.add(name);
  const timer = setTimeout(() => {
    element.classList.remove(name);
    flashes.delete(element);
  }, ms);
  flashes.set(element, { name, timer });
}

export function celebrate(layer, slot) {
  if (calm()) return;
  const { left, top, width } = slot.getBoundingClientRect();
  const ring = { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${width}px` };
  launch(layer, "ring", ring, { scale: 1.35, opacity: 0 }, 350);
  if (graphics === "plain") return;
  for (let n = 0; n < SPARKS; n++) {
    const angle = (2 * Math.PI * n) / SPARKS;
    const reach = width * (0.7 + 0.5 * Math.random());
    const style = { left: `${left + width / 2}px`, top: `${top + width / 2}px`, background: `var(${COLOURS[n % 4]})` };
    const translate = `${Math.cos(angle) * reach}px ${Math.sin(angle) * reach}px`;
    launch(layer, "spark", style, { translate, rotate: "200deg", scale: 0.2 }, 450);
  }
}

function launch(layer, className, style, end, duration) {
  const piece = Object.assign(document.createElement("i"), { className });
  Object.assign(piece.style, style);
  layer.append(piece);
  piece.animate([end], { duration, easing: "cubic-bezier(0.1, 0.8, 0.3, 1)" }).onfinish = () => piece.remove();
}
