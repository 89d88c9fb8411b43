// After Shift+Enter, JupyterLab keeps the next cell in view, and an output grows upwards from it.

const OWN_MOVES = ["wheel", "keydown", "pointerdown"];

/**
 * Whether the student has just run this cell, and is still there. Run All selects the last cell.
 * @param {Element} cell
 */
function isBeingWatched(cell) {
  const isAtHand = [cell, cell.nextElementSibling].some((each) => each?.matches(".jp-mod-active"));
  const { top, bottom } = cell.getBoundingClientRect();
  return isAtHand && bottom > 0 && top < innerHeight;
}

/**
 * Where they do not all fit, a later one wins: a verdict below the widget matters most.
 * @param {Element} cell @param {Element} widget
 */
function partsToShow(cell, widget) {
  const outputs = [...cell.querySelectorAll(".jp-Cell-outputArea > .jp-OutputArea-child")];
  const last = outputs.findLast((output) => !output.querySelector(".kl-still"));
  return [widget, widget.querySelector(".widget-slider"), last === widget ? null : last];
}

/**
 * Keeps the output that holds `el` on the screen as it grows, until the student does something.
 * Returns how to stop.
 * @param {Element} el
 */
export function showWhenRun(el) {
  const resizes = new ResizeObserver(show);

  function show() {
    const cell = el.closest(".jp-Cell");
    const widget = el.closest(".jp-OutputArea-child");
    if (!cell || !widget) return; // it has no place yet, or this is another editor
    if (!isBeingWatched(cell)) return stop();
    resizes.observe(cell);
    for (const part of partsToShow(cell, widget)) part?.scrollIntoView({ block: "nearest" });
  }

  function stop() {
    resizes.disconnect();
    for (const move of OWN_MOVES) window.removeEventListener(move, stop, true);
  }

  resizes.observe(el);
  for (const move of OWN_MOVES) window.addEventListener(move, stop, true);
  return stop;
}
