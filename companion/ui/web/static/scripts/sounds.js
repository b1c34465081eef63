// The sounds. They are made here from plain tones, so there is no file to load.

/** @typedef {[start: number, length: number, fromHertz: number, toHertz: number]} Tone Times are in seconds. */

/** @type {Record<string, {wave: OscillatorType, tones: Tone[]} | undefined>} */
const SOUNDS = {
  dice: { wave: "triangle", tones: [[0, 0.04, 900, 300], [0.07, 0.04, 700, 250], [0.16, 0.05, 800, 200]] },
  boost: { wave: "sawtooth", tones: [[0.2, 0.6, 110, 880]] },
  harm: { wave: "square", tones: [[0.2, 0.12, 180, 60], [0.36, 0.12, 150, 50], [0.52, 0.4, 120, 30]] },
  undo: { wave: "sine", tones: [[0, 0.2, 660, 330]] },
  win: { wave: "triangle", tones: [[0.5, 0.15, 523, 523], [0.66, 0.15, 659, 659], [0.82, 0.15, 784, 784], [0.98, 0.7, 1047, 1047]] },
};
const LOUDNESS = 0.2;

/** @type {AudioContext | undefined} */
let audio;

/**
 * A browser stays silent unless the first call is made inside a tap.
 * @param {string} name
 */
export function playSound(name) {
  const sound = SOUNDS[name];
  if (!sound) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [delay, length, fromHertz, toHertz] of sound.tones) {
    const [tone, volume, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime + delay];
    tone.type = sound.wave;
    tone.frequency.setValueAtTime(fromHertz, start).exponentialRampToValueAtTime(toHertz, start + length);
    volume.gain.setValueAtTime(LOUDNESS, start).exponentialRampToValueAtTime(0.01, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
