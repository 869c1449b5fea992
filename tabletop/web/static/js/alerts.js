// Getting somebody's attention: the tab's icon, and a sound that can be muted.

const MUTED = "tabletop-muted";
const icon = document.querySelector("link[rel=icon]");
const plain = icon.href;
const calling = new Set();
let audio;

// Storage may be switched off, and the sound then stays on.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** The icon is marked for as long as any source is calling. */
export function markIcon(source, isCalling) {
  calling[isCalling ? "add" : "delete"](source);
  const wanted = calling.size ? new URL(icon.dataset.calling, location).href : plain;
  if (icon.href !== wanted) icon.href = wanted;
}

export function chime() {
  if (!audio || stored((storage) => storage.getItem(MUTED))) return;
  const now = audio.currentTime;
  const tone = new OscillatorNode(audio, { frequency: 660 });
  const gain = new GainNode(audio, { gain: 0.12 });
  tone.frequency.setValueAtTime(880, now + 0.09);
  gain.gain.exponentialRampToValueAtTime(0.001, now + 0.4);
  tone.connect(gain).connect(audio.destination);
  tone.start();
  tone.stop(now + 0.4);
}

// A browser lets a page make sounds only once it has been touched.
addEventListener("click", () => (audio ??= new AudioContext()), { capture: true, once: true });

const choice = document.getElementById("sound");
if (choice) {
  choice.checked = !stored((storage) => storage.getItem(MUTED));
  choice.addEventListener("change", () => {
    stored((storage) => (choice.checked ? storage.removeItem(MUTED) : storage.setItem(MUTED, 1)));
    chime();
  });
}
