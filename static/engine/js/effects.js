// Flourishes that need a script. The rest are in the stylesheets.

const COLOURS = ["--yellow", "--green", "--teal", "--pink"];
const SPARKS = 14;
const FLIGHT_MS = 200;

export function calm() {
  return document.documentElement.dataset.motion === "reduced" || matchMedia("(prefers-reduced-motion: reduce)").matches;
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

/** Calls `met` with the square in which the slots' pictures meet. */
export function flyTogether(layer, slots, met) {
  if (calm()) return;
  const boxes = slots.map((slot) => slot.getBoundingClientRect());
  const [x, y] = ["x", "y"].map((axis) => (boxes[0][axis] + boxes[1][axis]) / 2);
  const flights = boxes.map(({ left, top, width }, index) => {
    const copy = slots[index].querySelector("img")?.cloneNode() ?? new Image();
    const style = { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${width}px` };
    return launch(layer, "twin", style, { translate: `${x - left}px ${y - top}px`, scale: 0.45 }, FLIGHT_MS, copy);
  });
  const width = boxes[0].width / 2;
  flights[0].finished.then(() => met({ left: x + width / 2, top: y + width / 2, width }), () => {});
}

export function celebrate(layer, { left, top, width }) {
  const ring = { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${width}px` };
  launch(layer, "ring", ring, { scale: 1.35, opacity: 0 }, 350);
  if (document.documentElement.dataset.graphics === "plain") return;
  for (let n = 0; n < SPARKS; n++) {
    const angle = (2 * Math.PI * n) / SPARKS;
    const reach = width * (1.2 + 0.9 * Math.random());
    const style = { left: `${left + width / 2}px`, top: `${top + width / 2}px`, background: `var(${COLOURS[n % 4]})` };
    const translate = `${Math.cos(angle) * reach}px ${Math.sin(angle) * reach}px`;
    launch(layer, "spark", style, { translate, rotate: "200deg", scale: 0.2 }, 450);
  }
}

function launch(layer, className, style, end, duration, piece = document.createElement("i")) {
  piece.className = className;
  Object.assign(piece.style, style);
  layer.append(piece);
  const flight = piece.animate([end], { duration, easing: "cubic-bezier(0.1, 0.8, 0.3, 1)" });
  flight.onfinish = () => piece.remove();
  return flight;
}
