// A WebSocket that notices a dead line and mends itself.

const LOST_AFTER_MS = 1300;
const GIVE_UP_AFTER_MS = 5000;
const FINAL_CLOSE_CODES = [4401, 4404];

export class Connection {
  #socket = null;
  #heardAt = 0;
  #askedAt = null;
  #failures = 0;
  #retry = 0;
  #watch = setInterval(() => this.#check(), 200);

  /** Calls message(content) for each message, and online(isOnline) as the line comes and goes. */
  constructor(path, { message, online, pingAfterMs = 1000 }) {
    this.pingAfterMs = pingAfterMs;
    this.url = `${location.origin.replace(/^http/, "ws")}${path}`;
    this.message = message;
    this.online = online;
    addEventListener("offline", () => this.#socket && this.#reopenLater());
    addEventListener("online", () => this.#watch && !this.#socket && this.#open());
    this.#open();
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  get hasEnded() {
    return !this.#watch;
  }

  /** Returns false if the line is down. */
  send(content) {
    if (this.isOpen) this.#socket.send(JSON.stringify(content));
    return this.isOpen;
  }

  close() {
    clearInterval(this.#watch);
    this.#watch = 0;
    this.#drop();
  }

  #open() {
    this.#drop();
    this.#askedAt = performance.now();
    this.#socket = Object.assign(new WebSocket(this.url), {
      binaryType: "arraybuffer",
      onmessage: ({ data }) => this.#hear(data),
      onclose: ({ code }) => (FINAL_CLOSE_CODES.includes(code) ? this.close() : this.#reopenLater()),
    });
  }

  #drop() {
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #reopenLater() {
    this.#drop();
    this.online(false);
    // Spread out, so that a restarted server is not met by everyone at once.
    const delayMs = Math.min(2000, 200 * 2 ** this.#failures++) * (0.6 + 0.4 * Math.random());
    this.#retry = setTimeout(() => this.#open(), delayMs);
  }

  #hear(data) {
    const content = typeof data === "string" ? JSON.parse(data) : unpack(data);
    this.#heardAt = performance.now();
    this.#askedAt = null;
    if (content.type !== "refused") this.#failures = 0;
    this.online(true);
    this.message(content);
  }

  // Silence counts from a ping, not from the last message: a hidden tab's timers barely run.
  #check() {
    if (!this.#socket) return;
    const now = performance.now();
    if (this.#askedAt === null) {
      if (now - this.#heardAt < this.pingAfterMs) return;
      this.#askedAt = now;
      this.send({ type: "ping" });
    } else if (now - this.#askedAt > GIVE_UP_AFTER_MS) {
      this.#reopenLater();
    } else if (now - this.#askedAt > LOST_AFTER_MS) {
      this.online(false);
    }
  }
}

function unpack(frame) {
  let offset = 4 + new DataView(frame).getUint32(0);
  const content = JSON.parse(new TextDecoder().decode(new Uint8Array(frame, 4, offset - 4)));
  // Not blob addresses: each of those is a round trip to another of the browser's processes, 5 ms a card.
  content.images = content.sizes.map((size) => {
    const bytes = new Uint8Array(frame.slice(offset, (offset += size)));
    return `data:image/webp;base64,${btoa(String.fromCharCode.apply(null, bytes))}`;
  });
  return content;
}
