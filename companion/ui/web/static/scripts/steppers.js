// The buttons beside a number.

import { on } from "./dom.js";

on("click", "[data-step]", (button) => {
  const input = button.parentElement?.querySelector("input");
  if (!input) return;
  const wanted = Number(input.value) + Number(button.dataset.step);
  input.value = String(Math.min(Math.max(wanted, Number(input.min)), Number(input.max)));
  input.dispatchEvent(new Event("change", { bubbles: true }));
});
