// Reading the game aloud with the browser's voice.

let waitingQuestion = "";

/**
 * The question waits until the moves have been said, and is dropped if another comes meanwhile.
 * @param {string[]} sentences
 * @param {string} question
 */
export function speak(sentences, question = "") {
  waitingQuestion = question || waitingQuestion;
  sentences.forEach(say);
  if (!speechSynthesis.speaking && !sentences.length) sayQuestion();
}

export function stopSpeaking() {
  waitingQuestion = "";
  speechSynthesis.cancel();
}

/** @param {string} text */
function say(text) {
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { lang: "en" });
  utterance.onend = () => speechSynthesis.pending || sayQuestion();
  speechSynthesis.speak(utterance);
}

function sayQuestion() {
  const text = waitingQuestion;
  waitingQuestion = "";
  if (text) say(text);
}
