// It draws nothing. It stands above sliders made with `interact`, to bring them into view.

import { showWhenRun } from "./scrolling.js";

/** @param {{ el: HTMLElement }} view */
function render({ el }) {
  return showWhenRun(el);
}

export default { render };
