// Finding elements.

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`This page has no #${id}.`);
  return element;
}

/**
 * @template {Element} [Found=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {Found[]}
 */
export const all = (root, selector) => /** @type {Found[]} */ (Array.from(root.querySelectorAll(selector)));

/**
 * Handles an event for every element that matches, also for those that are added later.
 * @template {Element} [Found=HTMLElement]
 * @template {keyof DocumentEventMap} [Type=keyof DocumentEventMap]
 * @param {Type} type
 * @param {string} selector
 * @param {(element: Found, event: DocumentEventMap[Type]) => unknown} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) handle(/** @type {Found} */ (element), event);
  });
}

/**
 * The value of a data attribute that holds JSON.
 * @param {HTMLElement} element
 * @param {string} name
 */
export const jsonOf = (element, name) => JSON.parse(element.dataset[name] ?? "null");
