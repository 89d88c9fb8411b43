// Asks Python to look at the room's folder. It waits for each answer, so no requests pile up.

/**
 * @typedef {object} Model
 * @property {(message: object) => void} send
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 */

/** @param {{ model: Model }} context */
function render({ model }) {
  let timer = 0;
  function askSoon() {
    clearTimeout(timer);
    timer = setTimeout(() => model.send({}), 1000);
  }
  model.on("change:looks", askSoon);
  askSoon();
  return () => {
    clearTimeout(timer);
    model.off("change:looks", askSoon);
  };
}

export default { render };
