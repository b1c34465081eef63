// Makes this phone the table's camera: sends its pictures, and shows what was seen in them.

import { recallCamera, rememberCamera } from "./camera_memory.js";
import { byId } from "./dom.js";
import { closeLens, isLensOpen, nextLens, onEachPicture, openLens, takePicture } from "./lens.js";
import { isWholePicture, letMarkArea, WHOLE_PICTURE } from "./marked_area.js";
import "./remote.js";
import { ask, phoneSecret } from "./server.js";

const LEAST_GAP_MS = 62;
const RETRY_MS = 1000;
const REPLY_MS = 2500;

const base = document.body.dataset.base;
let isCamera = false;
let isOpening = false;
let nextPictureAt = 0;

/** @param {string} action */
const pathOf = (action) => `${base}/camera/${action}?phone=${phoneSecret()}`;

/** @param {string} text */
function advise(text) {
  if (byId("advice").textContent !== text) byId("advice").textContent = text;
}

/** @param {boolean} isCounting */
function setCounting(isCounting) {
  rememberCamera({ isCounting });
  document.documentElement.classList.toggle("aiming", !isCounting);
  byId("area").tabIndex = isCounting ? -1 : 0;
  dispatchEvent(new Event("resize"));
}

/**
 * @param {import("./server.js").SeenDie[]} dice
 * @param {{width: number, height: number}} picture
 */
function drawRings(dice, { width, height }) {
  const percentAcross = Math.max(width, height) / 3.2 / width;
  const rings = dice.map((die) => {
    const ring = document.createElement("div");
    ring.className = `ring ${die.is_sure ? "sure" : die.face ? "unsure" : ""}`;
    ring.style.left = `${die.x * percentAcross}%`;
    ring.style.top = `${(die.y * percentAcross * width) / height}%`;
    ring.style.width = `${1.5 * die.width * percentAcross}%`;
    ring.appendChild(document.createElement("b")).textContent = String(die.face || "?");
    return ring;
  });
  byId("area").replaceChildren(...rings);
}

/** While one picture is on its way, later ones are dropped. */
async function sendPicture() {
  const began = performance.now();
  if (!isCamera || began < nextPictureAt) return;
  const { area = WHOLE_PICTURE, isCounting } = recallCamera();
  const picture = takePicture(area);
  nextPictureAt = Infinity;
  const { dice, advice, error, code } = await ask(`${pathOf("frame")}&aiming=${!isCounting}`, picture.jpeg, REPLY_MS);
  nextPictureAt = began + (error ? RETRY_MS : LEAST_GAP_MS);
  if (!isCamera) return;
  drawRings(dice ?? [], picture);
  if (code === "not_the_camera") giveUp(error ?? "");
  else advise(advice ?? (code ? error : undefined) ?? "The pictures do not reach the companion. Trying again…");
}

/** @param {string} reason */
function giveUp(reason) {
  isCamera = false;
  closeLens();
  advise(reason);
  byId("retry").hidden = false;
}

/** @param {boolean} takesOver False for a phone that only carries on, which displaces no other. */
async function becomeCamera(takesOver) {
  if (isOpening) return;
  isOpening = true;
  const reason = (await openLens(recallCamera().lens)) || (takesOver && (await ask(pathOf("start"), {})).error);
  isOpening = false;
  if (reason) return giveUp(reason);
  isCamera = true;
  byId("retry").hidden = true;
  byId("count").removeAttribute("disabled");
  byId("flip").hidden = !(await nextLens());
}

const setArea = letMarkArea(recallCamera().area ?? WHOLE_PICTURE, (area) => {
  rememberCamera({ area });
  byId("whole").hidden = isWholePicture(area);
});

byId("count").addEventListener("click", () => setCounting(true));
byId("aim").addEventListener("click", () => setCounting(false));
byId("whole").addEventListener("click", () => setArea(WHOLE_PICTURE));
byId("retry").addEventListener("click", () => {
  setCounting(false);
  becomeCamera(true);
});
byId("flip").addEventListener("click", async () => {
  rememberCamera({ lens: await nextLens() });
  becomeCamera(false);
});
byId("leave").addEventListener("click", async () => {
  isCamera = false;
  closeLens();
  await ask(pathOf("stop"), {});
  location.assign(base ?? "");
});

// A phone takes the camera away from a page while it sleeps, or while another app uses it.
setInterval(() => isCamera && !document.hidden && !isLensOpen() && becomeCamera(false), RETRY_MS);

const wasCounting = Boolean(recallCamera().isCounting);
setCounting(wasCounting);
onEachPicture(sendPicture);
becomeCamera(!wasCounting);
