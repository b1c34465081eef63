// Reading the game aloud with the browser's voice.

let waitingPrompt = "";

/**
 * A prompt waits until the moves have been said, and is dropped if another comes meanwhile.
 * @param {{moves: string[], prompt: string}} news
 */
export function speak({ moves, prompt }) {
  waitingPrompt = prompt || waitingPrompt;
  moves.forEach(say);
  if (!speechSynthesis.speaking && !moves.length) sayPrompt();
}

/** @param {string} text */
function say(text) {
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { lang: "en" });
  utterance.onend = () => speechSynthesis.pending || sayPrompt();
  speechSynthesis.speak(utterance);
}

function sayPrompt() {
  const text = waitingPrompt;
  waitingPrompt = "";
  if (text) say(text);
}
