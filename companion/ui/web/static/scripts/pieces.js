// Letting pieces travel. The page is always changed at once, and a piece then catches up with it.
// So an undo moves a piece back, and a newer move simply gives it another goal.

import { all } from "./dom.js";

const MS_A_STEP = 170;
const SHORTEST_MS = 550;
const LONGEST_MS = 2000;

/**
 * @typedef {object} Pose
 * @property {number} x
 * @property {number} y
 * @property {number} distance Along the route.
 * @property {number} side To the right of the route.
 * @property {number} lap
 * @property {number} steps
 */

/**
 * @typedef {object} Journey
 * @property {Pose} from
 * @property {Pose} to
 * @property {Pose} now
 * @property {number} startedAt
 * @property {string | null} lastTurn The transform that turns the piece once it has arrived.
 */

/** @type {WeakMap<Element, Journey>} */
const journeys = new WeakMap();

export const prefersNoMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Call this after each change to a picture.
 * @param {Element} root
 */
export function movePieces(root) {
  for (const piece of /** @type {SVGGElement[]} */ (all(root, "[data-piece]"))) {
    const to = poseOf(piece);
    const earlier = journeys.get(piece);
    const lastTurn = piece.querySelector("[data-turns]")?.getAttribute("transform") ?? null;
    const from = earlier && !prefersNoMotion() ? earlier.now : to;
    const goesOn = earlier && isSame(earlier.to, to);
    const journey = goesOn ? { ...earlier, lastTurn } : { from, to, now: from, startedAt: performance.now(), lastTurn };
    journeys.set(piece, journey);
    if (!isSame(journey.now, to)) travel(piece, journey);
  }
}

/** @param {SVGGElement} piece */
function poseOf(piece) {
  const [x, y, distance, side] = (piece.dataset.pose ?? "").split(" ").map(Number);
  return { x, y, distance, side, lap: Number(piece.dataset.lap), steps: Number(piece.dataset.steps ?? 0) };
}

/**
 * @param {Pose} one
 * @param {Pose} other
 */
const isSame = (one, other) => one.x === other.x && one.y === other.y && one.distance === other.distance;

/**
 * Draws one frame, and asks for the next.
 * @param {SVGGElement} piece
 * @param {Journey} journey
 */
function travel(piece, journey) {
  if (journeys.get(piece) !== journey) return;
  const { from, to } = journey;
  const duration = Math.min(Math.max(Math.abs(to.steps - from.steps) * MS_A_STEP, SHORTEST_MS), LONGEST_MS);
  const time = Math.min((performance.now() - journey.startedAt) / duration, 1);
  const share = time * (1.4 - 0.4 * time); // It slows a little as it arrives.
  /** @param {keyof Pose} name */
  const between = (name) => from[name] + (to[name] - from[name]) * share;
  const pose = { ...to, x: between("x"), y: between("y"), distance: between("distance"), side: between("side"), steps: between("steps") };

  const route = piece.ownerSVGElement?.querySelector("[data-route]");
  const turning = piece.querySelector("[data-turns]");
  if (time < 1 && route instanceof SVGPathElement && from.lap === to.lap) {
    const { x, y, angle } = onRoute(route, pose);
    Object.assign(pose, { x, y });
    const mirrors = turning?.getAttribute("data-turns") === "mirror";
    turning?.setAttribute("transform", mirrors ? `scale(${Math.abs(angle) > 90 ? -1 : 1} 1)` : `rotate(${angle})`);
  } else if (journey.lastTurn) {
    turning?.setAttribute("transform", journey.lastTurn);
  }
  journey.now = time < 1 ? { ...pose, lap: from.lap } : to;
  piece.setAttribute("transform", `translate(${journey.now.x} ${journey.now.y})`);
  const counter = piece.querySelector("[data-count]");
  const count = Number(counter?.getAttribute("data-count"));
  if (counter) counter.textContent = String(Math.max(count - Math.round(Math.abs(to.steps - pose.steps)), 0));
  if (time < 1) requestAnimationFrame(() => travel(piece, journey));
}

/**
 * @param {SVGPathElement} route
 * @param {Pose} pose
 */
function onRoute(route, { distance, side }) {
  const length = route.getTotalLength();
  const isClosed = route.getAttribute("d")?.endsWith("Z");
  const [behind, here, ahead] = [-8, 0, 8].map((offset) =>
    route.getPointAtLength(isClosed ? (distance + offset + length) % length : distance + offset));
  const angle = Math.atan2(ahead.y - behind.y, ahead.x - behind.x);
  return { x: here.x - side * Math.sin(angle), y: here.y + side * Math.cos(angle), angle: (angle * 180) / Math.PI };
}
