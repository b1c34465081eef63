// Changing a part of the page to new HTML. Elements that are in both stay, with their focus and
// what has been entered into them. An element is known by its `data-key`, or else by its place.

const MOST_KEPT = 8;

/**
 * By their parent: elements with `data-keep` that have left the page, in case they come back.
 * @type {WeakMap<Node, Map<string, Node>>}
 */
const kept = new WeakMap();

/**
 * @param {Element} element
 * @param {string} html From the server, which has escaped every name in it.
 */
export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
}

/** @param {Node} node */
function keyOf(node) {
  const key = node instanceof Element && node.getAttribute("data-key");
  return key ? `${node.nodeName} ${key}` : "";
}

/**
 * @param {Element} parent
 * @param {Node} model
 */
export function morphChildren(parent, model) {
  const unused = Array.from(parent.childNodes);
  const children = Array.from(model.childNodes, (wanted) => {
    const key = keyOf(wanted);
    const index = unused.findIndex((node) => node.nodeName === wanted.nodeName && keyOf(node) === key);
    const node = index < 0 ? kept.get(parent)?.get(key) : unused.splice(index, 1)[0];
    if (node) morphNode(node, wanted);
    return node ?? wanted;
  });
  unused.forEach((node) => remove(parent, node));
  children.forEach((node, index) => putAt(index, node, parent));
}

/**
 * Makes `node` the parent's child at `index`. Moving an element makes it lose the focus, so if the
 * focus is in `node`, the children in its way are moved instead.
 * @param {number} index The children before it are already in their places.
 * @param {Node} node
 * @param {Element} parent
 */
function putAt(index, node, parent) {
  while (parent.childNodes[index] !== node) {
    const inTheWay = parent.childNodes[index] ?? null;
    if (node.contains(document.activeElement)) parent.append(inTheWay);
    else parent.insertBefore(node, inTheWay);
  }
}

/**
 * @param {Node} node
 * @param {Node} model
 */
function morphNode(node, model) {
  if (!(node instanceof Element && model instanceof Element)) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (!model.hasAttribute(name) && name !== "open") node.removeAttribute(name);
  }
  for (const { name, value } of Array.from(model.attributes)) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  morphChildren(node, model);
}

/**
 * @param {Element} parent
 * @param {ChildNode} node
 */
function remove(parent, node) {
  node.remove();
  if (!(node instanceof Element && node.hasAttribute("data-keep"))) return;
  const others = Array.from(kept.get(parent) ?? []).slice(1 - MOST_KEPT);
  kept.set(parent, new Map([...others, [keyOf(node), node]]));
}
