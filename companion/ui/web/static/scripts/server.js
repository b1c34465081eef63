// Asking the server for something.

const REPLY_MS = 15000;
const LARGEST_FILE = 1024 * 1024;

/**
 * Empty if the request simply counted.
 * @typedef {object} Reply
 * @property {string} [error] Why nothing was done.
 * @property {string} [code] That reason, for scripts.
 * @property {string} [sheet] The HTML of a sheet to open.
 * @property {string} [go] The path of the page to go to.
 * @property {string} [html] A form, drawn again.
 * @property {string} [draft] That form's state.
 * @property {string} [upload] The id of a file that was sent.
 * @property {{heading: string, texts: string[], buttons: Answer[]}} [question] To be answered first.
 * @property {boolean} [isDeclined] The person said no to that question.
 * @property {string[]} [said] What was done, and then what else there is to know.
 * @property {string} [print] The path of the changes to print.
 * @property {SeenDie[]} [dice] What the camera sees.
 * @property {string} [advice] On its aim and light.
 */

/**
 * A button of a question, with what it adds to the request.
 * @typedef {{label: string, agreed?: string[], meant?: Record<string, string>}} Answer
 */

/**
 * Lengths are in 320ths of the picture's longer side. A face of 0 cannot be read.
 * @typedef {{x: number, y: number, width: number, face: number, is_sure: boolean}} SeenDie
 */

/**
 * The secret that this phone is known by. It is made up on the first visit.
 * @returns {string}
 */
export const phoneSecret = () => (localStorage.phone ??= crypto.getRandomValues(new Uint32Array(4)).join("-"));

/**
 * @param {string} path
 * @param {object | Blob} [body] With one, the request is a POST.
 * @param {number} [patienceMs]
 * @returns {Promise<Reply>}
 */
export async function ask(path, body, patienceMs = REPLY_MS) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patienceMs);
  const post = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  try {
    return await (await fetch(path, { ...post, signal: abort.signal })).json();
  } catch {
    return { error: `No answer came from the companion.${body ? " Look whether that counted." : ""}` };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {string} path
 * @param {File} file
 * @returns {Promise<Reply>}
 */
export async function sendFile(path, file) {
  if (file.size > LARGEST_FILE) return { error: `${file.name} is over 1 MB, so it is not read: choose a smaller file.` };
  return ask(`${path}?${new URLSearchParams({ name: file.name })}`, file);
}

/**
 * @param {string} path
 * @returns {Promise<string | null>} Null if it cannot be had.
 */
export async function htmlAt(path) {
  try {
    const response = await fetch(path);
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}
