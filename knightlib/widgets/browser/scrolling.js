// After Shift+Enter, JupyterLab keeps the next cell in view, and an output grows upwards from it.

const OWN_MOVES = ["wheel", "keydown", "pointerdown"];

/**
 * Whether the student has just run this cell, and is still there. Run All selects the last cell.
 * @param {Element} cell
 */
function isBeingWatched(cell) {
  return [cell, cell.nextElementSibling].some((each) => {
    if (!each?.matches(".jp-mod-active")) return false;
    return (
      cell.getBoundingClientRect().bottom > 0 && cell.getBoundingClientRect().top < innerHeight
    );
  });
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
    for (const part of [widget.parentElement, widget]) part?.scrollIntoView({ block: "nearest" });
  }

  function stop() {
    resizes.disconnect();
    for (const move of OWN_MOVES) window.removeEventListener(move, stop, true);
  }

  resizes.observe(el);
  for (const move of OWN_MOVES) window.addEventListener(move, stop, true);
  return stop;
}
