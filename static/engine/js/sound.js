// Every sound is synthesised. Play goes on in silence where the browser blocks audio.

// Each note: [start in s, length in s, Hz, Hz at its end, waveform]
const SOUNDS = {
  pick: [[0, 0.05, 520, 660, "sine"]],
  shuffle: [0, 1, 2].map((n) => [n * 0.035, 0.04, 300 + 70 * n, 220, "triangle"]),
  find: [523, 659, 784, 1047].map((hz, n) => [n * 0.055, 0.16, hz, hz, "triangle"]),
  wrong: [[0, 0.12, 170, 140, "square"], [0.13, 0.18, 130, 100, "square"]],
  life: [[0, 0.55, 440, 110, "sawtooth"]],
  boost: [[0, 0.3, 330, 990, "triangle"]],
  hint: [880, 1175].map((hz, n) => [n * 0.08, 0.12, hz, hz, "sine"]),
  tick: [[0, 0.05, 1200, 1200, "sine"]],
  over: [392, 330, 262, 196].map((hz, n) => [n * 0.15, 0.25, hz, hz, "triangle"]),
};
const LOUDNESS = { sine: 0.5, triangle: 0.5, square: 0.14, sawtooth: 0.18 };

let context;

/** Opening audio takes long enough to be felt, so a board does it before its first deal. */
export function wake() {
  if (chosenVolume()) open();
}

function open() {
  context ??= globalThis.AudioContext && new AudioContext();
  if (context?.state === "suspended") context.resume().catch(() => {});
}

// Browsers let audio start only with a gesture.
for (const gesture of ["pointerdown", "pointerup", "keydown"]) addEventListener(gesture, wake, { capture: true });

function chosenVolume() {
  return Number(document.documentElement.dataset.volume);
}

/** `sound` is a name from the list above, or notes. */
export function play(sound, volume = chosenVolume()) {
  if (!Number(volume)) return;
  // Notes given to a blocked context would all sound at once when it opens. During a gesture it is opening.
  if (navigator.userActivation?.isActive) open();
  else if (context?.state !== "running") return;
  if (!context) return;
  for (const [delay, length, from, to, type] of SOUNDS[sound] ?? sound) {
    const start = context.currentTime + delay;
    const note = new OscillatorNode(context, { type });
    const envelope = new GainNode(context, { gain: 0 });
    note.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime((LOUDNESS[type] * volume) / 100, start + 0.008)
      .exponentialRampToValueAtTime(0.0005, start + length);
    note.connect(envelope).connect(context.destination);
    note.start(start);
    note.stop(start + length);
  }
}
