// Lets a player see and hear a setting before saving it.

const PREVIEWED = ["theme", "graphics", "motion"];
const { dataset } = document.documentElement;
const saved = Object.fromEntries(PREVIEWED.map((name) => [name, dataset[name]]));
const loadSound = () => import("../../engine/js/sound.js");

// Loaded ahead, so that the gesture which moves the volume also opens the audio.
document.addEventListener("htmx:load", () => document.querySelector("form.settings") && loadSound());

document.addEventListener("change", async ({ target: { form, name, value } }) => {
  if (!form?.matches(".settings")) return;
  if (PREVIEWED.includes(name)) dataset[name] = value;
  if (name === "volume" || (name === "sound" && form.elements.sound.checked)) {
    (await loadSound()).play("find", form.elements.volume.valueAsNumber);
  }
});

document.getElementById("modal")?.addEventListener("close", () => Object.assign(dataset, saved));
