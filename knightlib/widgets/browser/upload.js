// A button that sends a file to Python. A file that is too large is refused before it is read.

/** @import { UploadModel } from "./types.d.ts" */

/** @param {{ model: UploadModel, el: HTMLElement }} view */
function render({ model, el }) {
  const chooser = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = document.createElement("button");
  button.className = "jupyter-widgets jupyter-button widget-button";
  button.textContent = model.get("label");
  el.append(button, chooser);

  button.addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    chooser.value = ""; // so that the same file counts as new
    if (!file) return;
    const content = file.size > model.get("most_bytes") ? [] : [await file.arrayBuffer()];
    model.send({ size: file.size }, undefined, content);
  });

  // A long text would freeze the box beside this button, so it takes the same road as a file.
  /** @param {ClipboardEvent} event */
  function onPaste(event) {
    const isOurs = event.target instanceof Node && el.closest(".kl-live")?.contains(event.target);
    const text = isOurs ? (event.clipboardData?.getData("text") ?? "") : "";
    if (text.length <= model.get("most_in_box")) return;
    event.preventDefault();
    const bytes = new TextEncoder().encode(text);
    const content = bytes.length > model.get("most_bytes") ? [] : [bytes.buffer];
    model.send({ size: bytes.length }, undefined, content);
  }
  window.addEventListener("paste", onPaste, true);
  return () => window.removeEventListener("paste", onPaste, true);
}

export default { render };
