// What a board and a chart both need from the page.

/** @import { Attributes, Model, Words } from "./types.d.ts" */

/** @param {Element} parent @param {string} tag @param {Attributes} attributes */
export function add(parent, tag, attributes = {}, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
  node.textContent = text; // never innerHTML: what a student wrote stays text
  return parent.appendChild(node);
}

/** @param {Element} parent @param {string} className @param {string | null} role */
export function addBlock(parent, className, role = null) {
  return parent.appendChild(Object.assign(document.createElement("div"), { className, role }));
}

/**
 * Runs actions[key] for keys pressed on `target`, and leaves every other key to the editor.
 * It listens on the window, to be ahead of the editor's shortcuts. Returns how to stop.
 * @param {Element} target @param {Record<string, () => void>} actions
 */
export function ownKeys(target, actions) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const chord = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
    if (event.target !== target || chord || !(event.key in actions)) return;
    event.preventDefault();
    event.stopPropagation();
    target.classList.add("kl-keyboard");
    actions[event.key]();
  }
  window.addEventListener("keydown", onKey, true);
  return () => window.removeEventListener("keydown", onKey, true);
}

/**
 * A long job goes on only when its last slice has been painted, so sliders never queue behind it.
 * @param {Model} model
 */
export function askForMore(model) {
  function ask() {
    const ticket = model.get("ticket");
    if (ticket) requestAnimationFrame(() => setTimeout(() => model.send({ more: ticket })));
  }
  model.on("change:ticket", ask);
  ask();
}

/**
 * The style goes with the view, so the picture comes back if the view is removed.
 * @param {Element} el @param {Model} model
 */
export function hideStillPicture(el, model) {
  if (!model.get("still")) return;
  const style = el.appendChild(document.createElement("style"));
  style.textContent = `.${model.get("still")} { display: none }`;
}

/**
 * ipywidgets tells screen readers neither its controls' language nor the names of its sliders and
 * play buttons. It also lets a number be typed beside a slider of choices, and then ignores it.
 * @param {Element} el @param {Words} words
 */
function tidyControls(el, words) {
  const panel = el.closest(".kl-live") ?? el;
  panel.setAttribute("lang", words.language);
  for (const slider of panel.querySelectorAll(".widget-slider")) {
    const name = slider.querySelector("label")?.textContent ?? "";
    slider.querySelector(".noUi-handle")?.setAttribute("aria-label", name);
  }
  for (const readout of panel.querySelectorAll(".kl-choice .widget-readout")) {
    readout.setAttribute("contenteditable", "false");
  }
  const buttons = panel.querySelectorAll(".widget-play button");
  if (buttons.length !== words.buttons.length) return; // ipywidgets 7 has other buttons
  buttons.forEach((button, place) => {
    button.setAttribute("title", words.buttons[place]);
  });
}

/**
 * The controls may be drawn after this view, so they are tidied again whenever one gets the focus.
 * Returns how to stop.
 * @param {Element} el @param {Words} words
 */
export function keepControlsTidy(el, words) {
  /** @param {FocusEvent} event */
  function onFocus({ target }) {
    if (target instanceof Node && el.closest(".kl-live")?.contains(target)) tidyControls(el, words);
  }
  setTimeout(() => tidyControls(el, words), 500);
  // On a busy page, this view may take longer than that to get its place in the panel.
  const placing = new ResizeObserver(() => tidyControls(el, words));
  placing.observe(el);
  window.addEventListener("focusin", onFocus);
  // Its own function, so that removing one view does not remove another's listener.
  const onKey = (/** @type {KeyboardEvent} */ event) => keepArrowsOnSlider(event);
  window.addEventListener("keydown", onKey, true);
  return () => {
    placing.disconnect();
    window.removeEventListener("focusin", onFocus);
    window.removeEventListener("keydown", onKey, true);
  };
}

/**
 * Notebook 7 takes the arrow keys for its shortcuts before a slider gets them. Every other key,
 * such as Shift+Enter, must still reach the editor.
 * @param {KeyboardEvent} event
 */
function keepArrowsOnSlider({ target, key }) {
  if (target instanceof Element && target.matches(".kl-live .noUi-handle")) {
    target.toggleAttribute("data-lm-suppress-shortcuts", key.startsWith("Arrow"));
  }
}
