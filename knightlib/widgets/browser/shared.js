// What board.js and chart.js both need. views.py puts this file in front of each.

function add(parent, tag, attributes = {}, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text; // never innerHTML: what a student wrote stays text
  return parent.appendChild(node);
}

function addBlock(parent, className, role) {
  return parent.appendChild(Object.assign(document.createElement("div"), { className, role }));
}

// Runs actions[key] for keys pressed on `target`, and leaves every other key to the editor.
// It listens on the window, to be ahead of the editor's shortcuts. Returns how to stop.
function ownKeys(target, actions) {
  const onKey = (event) => {
    const chord = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
    if (event.target !== target || chord || !(event.key in actions)) return;
    event.preventDefault();
    event.stopPropagation();
    target.classList.add("kl-keyboard");
    actions[event.key]();
  };
  window.addEventListener("keydown", onKey, true);
  return () => window.removeEventListener("keydown", onKey, true);
}

// A long job goes on only when its last slice has been painted, so sliders never queue behind it.
function askForMore(model) {
  const ask = () => {
    const ticket = model.get("ticket");
    if (ticket) requestAnimationFrame(() => setTimeout(() => model.send({ more: ticket })));
  };
  model.on("change:ticket", ask);
  ask();
}

// ipywidgets leaves its sliders and play buttons nameless for screen readers.
function nameControls(el, words) {
  const panel = el.closest(".kl-live") ?? el;
  for (const slider of panel.querySelectorAll(".widget-slider"))
    slider.querySelector(".noUi-handle")?.setAttribute("aria-label", slider.querySelector("label").textContent);
  panel.querySelectorAll(".widget-play button").forEach((button, place) => (button.title = words.buttons[place]));
}
