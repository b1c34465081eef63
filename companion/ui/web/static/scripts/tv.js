// The page for a TV.

import { announce } from "./announcer.js";
import { byId } from "./dom.js";
import "./loading.js";
import { showPage } from "./paging.js";
import { showHtml } from "./showing.js";
import { followSnapshots } from "./stream.js";
import { drawSwitches, keepScreenAwake } from "./switches.js";

drawSwitches();
keepScreenAwake();
followSnapshots(`${document.body.dataset.base}/events`, (snapshot, isFirst) => {
  showHtml(byId("table"), snapshot.html);
  showPage();
  announce(snapshot, isFirst);
});
