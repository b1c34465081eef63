// Asking the server for what a finger points at, while the finger keeps moving.

/**
 * Returns a function that calls `show`. While one call is on its way, only the newest value waits.
 * @param {(value: string) => Promise<void>} show
 * @returns {(value: string) => Promise<void>}
 */
export function newestOnly(show) {
  let newest = "";
  let isShowing = false;
  return async (value) => {
    newest = value;
    if (isShowing) return;
    isShowing = true;
    let shown = "";
    while (shown !== newest) {
      shown = newest;
      await show(shown);
    }
    isShowing = false;
  };
}
