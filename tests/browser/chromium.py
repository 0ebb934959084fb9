# The headless shell is the same engine without the windows, and takes far less CPU.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
PHONE = {
    "viewport": {"width": 360, "height": 640},
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 2,
}
LANDSCAPE = PHONE | {"viewport": {"width": 844, "height": 390}}
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
# Without a GPU, one endless animation takes a whole core. So those stand still, and scripts get the 30 frames
# a second of a phone that is saving power.
SPARING = """{
  addEventListener("animationstart", ({ target }) => {
    for (const each of target.getAnimations({ subtree: true })) {
      if (each.effect.getTiming().iterations === Infinity) each.pause();
    }
  }, true);
  const [nextFrame, waiting] = [requestAnimationFrame, new Map()];
  let [count, isAsked] = [0, false];
  const draw = (time) => {
    isAsked = false;
    for (const [id, callback] of [...waiting]) {
      try { if (waiting.delete(id)) callback(time); } catch (error) { reportError(error); }
    }
  };
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.requestAnimationFrame = (callback) => {
    if (!isAsked) setTimeout(() => nextFrame(draw), 20);
    isAsked = true;
    waiting.set(++count, callback);
    return count;
  };
}"""
