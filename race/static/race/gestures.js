// One finger's way across the screen, read as swipes or as a tap.

// In pixels. A long stroke goes on to the next lane, but must go further for it.
const [SWIPE, TURN, SAME_AGAIN] = [20, 36, 130];

export class Stroke {
  #last = "";

  /** @param {{ x: number, y: number }} start */
  constructor(start) {
    this.anchor = start;
  }

  /**
   * The swipe that this move completes: "left", "right", "jump", "dive", or "" for none.
   * @param {{ x: number, y: number }} point
   */
  moveTo(point) {
    const [across, down] = [point.x - this.anchor.x, point.y - this.anchor.y];
    const isSideways = Math.abs(across) > Math.abs(down);
    const swipe = isSideways ? (across > 0 ? "right" : "left") : down > 0 ? "dive" : "jump";
    const isSame = swipe === this.#last;
    if (isSame && !isSideways) this.anchor = point;
    if (Math.max(Math.abs(across), Math.abs(down)) < (isSame ? SAME_AGAIN : this.#last ? TURN : SWIPE)) return "";
    if (isSame && !isSideways) return "";
    [this.anchor, this.#last] = [point, swipe];
    return swipe;
  }

  get isTap() {
    return !this.#last;
  }
}
