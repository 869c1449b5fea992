// Getting somebody's attention: the tab's icon and title, a sound that can be muted, and word of trouble.

import { stored } from "./stored.js";

const muted = stored("localStorage", "tabletop-muted");
const icon = document.querySelector("link[rel=icon]");
const plain = icon.href;
const calling = new Set();
let audio;

/** The icon is marked for as long as any source is calling. */
export function markIcon(source, isCalling) {
  calling[isCalling ? "add" : "delete"](source);
  const wanted = calling.size ? new URL(icon.dataset.calling, location).href : plain;
  if (icon.href !== wanted) icon.href = wanted;
}

let [title, count] = [document.title, 0];

/** The page's own title, and how many other things wait for the viewer. */
export function retitle(change) {
  ({ title = title, count = count } = change);
  document.title = count ? `(${count}) ${title}` : title;
}

/** By their source. */
const troubles = new Map();

export function reportTrouble(source, text) {
  if (text) troubles.set(source, text);
  else troubles.delete(source);
  const [place, said] = [document.getElementById("connection"), troubles.get("stream") ?? [...troubles.values()].at(-1) ?? ""];
  if (place.textContent !== said) place.textContent = said;
}

export function chime() {
  if (!audio || muted.get()) return;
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
  choice.checked = !muted.get();
  choice.addEventListener("change", () => {
    muted.set(!choice.checked);
    chime();
  });
}
