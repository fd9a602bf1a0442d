// A few quiet notes, made as they are needed.

import { preference } from "../ui/preferences.js";

/** The pitches of each sound, in hertz. */
const TUNES = { tick: [587], start: [880], rivalWon: [784, 587], rivalOut: [392], won: [523, 659, 784, 1047] };
const VOLUME = 0.07;
const NOTE_SECONDS = 0.11;
const RING_SECONDS = 0.35;

/** @type {AudioContext | null} */
let audio = null;

/** A browser allows sound only once the player has pressed something. */
function wake() {
  if (!preference("sounds") || !navigator.userActivation?.hasBeenActive || !window.AudioContext) return null;
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume().catch(() => {});
  return audio;
}

// Some allow it only if it began during a press. Beginning is slow, so not on a press that plays a card.
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("button") && !target.closest(".table, .tools")) setTimeout(wake);
});

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  const context = wake();
  if (!context) return;
  for (const [index, frequency] of TUNES[name].entries()) {
    const at = context.currentTime + index * NOTE_SECONDS;
    const [tone, loudness] = [new OscillatorNode(context, { frequency }), new GainNode(context, { gain: 0 })];
    loudness.gain.setValueAtTime(0, at).linearRampToValueAtTime(VOLUME, at + 0.01);
    loudness.gain.exponentialRampToValueAtTime(0.0001, at + RING_SECONDS);
    tone.connect(loudness).connect(context.destination);
    tone.start(at);
    tone.stop(at + RING_SECONDS);
  }
}
