// Draws a scene (see scenes.py) as SVG. Stepping happens here, with no trip to Python.

import { MARGIN, pathDrawer, Shapes } from "./board_shapes.js";
import { add, addBlock, askForMore, hideStillPicture, keepControlsTidy, ownKeys } from "./page.js";
import { showWhenRun } from "./scrolling.js";
import { detailOf, fill, frameAt, movesFrom, nameOf } from "./steps.js";

/** @import { Frame, Model, Scene } from "./types.d.ts" */

/** @param {{ model: Model, el: HTMLElement }} view */
function render({ model, el }) {
  el.classList.add("kl-board");
  const words = model.get("words");
  el.lang = words.language;
  const svg = add(el, "svg", { preserveAspectRatio: "xMinYMin" });
  const layers = Array.from({ length: 7 }, () => add(svg, "g"));
  const [squares, under, lines, over, stops, pieces, pointer] = layers;
  const caption = addBlock(el, "kl-caption");
  const spoken = addBlock(el, "kl-spoken", "status");
  const status = addBlock(caption, "kl-status", "status");
  const detail = addBlock(caption, "kl-detail");

  /** @type {Scene} */ let scene;
  /** @type {Shapes} */ let shapes;
  /** @type {ReturnType<typeof pathDrawer>} */ let drawPath;
  let playing = 0;
  let cursor = [0, 0];

  function drawScene() {
    cancelAnimationFrame(playing);
    const next = model.get("scene");
    if (!next.rows) return;
    const isResized = next.rows !== scene?.rows || next.cols !== scene?.cols;
    scene = next;
    shapes = new Shapes(scene);
    if (isResized) drawEmptyBoard();
    const outOf = scene.frames.length ? scene.rows * scene.cols : scene.path.length;
    drawPath = pathDrawer(lines, stops, outOf, shapes);
    moveCursor(0, 0);
    drawStep(model.get("step"));
  }

  function drawEmptyBoard() {
    const { rows, cols, pixels, scale, takes_clicks } = scene;
    const width = cols * shapes.side + 2 * MARGIN;
    const height = rows * shapes.side + 2 * MARGIN;
    svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    const label = takes_clicks ? words.board_keys : words.board;
    svg.setAttribute("aria-label", fill(label, { rows, cols }));
    svg.setAttribute("role", takes_clicks ? "application" : "img");
    if (takes_clicks) svg.setAttribute("tabindex", "0");
    svg.style.width = `${width * scale}px`;
    // A variable, because ipywidgets clears any width set directly on this element.
    el.style.setProperty("--width", `${(pixels + 2 * MARGIN) * scale}px`);
    squares.replaceChildren();
    shapes.squares(squares).addEventListener("click", onClick);
    shapes.edges(squares);
  }

  /** @param {number} step */
  function drawStep(step) {
    if (!scene) return;
    const frame = frameAt(scene, step, words);
    for (const layer of [under, over, pieces]) layer.replaceChildren();
    svg.classList.toggle("kl-plain", frame.plain);
    for (const [square, symbol, tone] of frame.marks) {
      shapes.box(under, square, `kl-tint kl-${tone}`, 1);
      shapes.write(pieces, square, `kl-mark kl-${tone}`, /\w/.test(symbol) ? 0.46 : 0.58, symbol);
    }
    for (const [a, b, kind] of frame.jumps) shapes.line(over, [a, b], `kl-${kind}-jump`);
    status.textContent = frame.status;
    detail.textContent = "";
    drawPath(frame.path);
    if (frame.path.length) drawKnightAndMoves(frame);
    for (const square of frame.outlined) shapes.box(pieces, square, "kl-outline", 1.5);
  }

  /** @param {Frame} frame */
  function drawKnightAndMoves(frame) {
    const knight = frame.path[frame.path.length - 1];
    const visited = new Set(frame.path.map(String));
    const marked = new Set(frame.marks.map(([square]) => `${square}`));
    const moves = movesFrom(knight, scene, visited);
    shapes.knight(pieces, knight);
    for (const move of moves.filter((square) => !marked.has(`${square}`))) {
      shapes.disc(pieces, move, "kl-open", frame.onward ? 0.38 : 0.22);
      const onward = movesFrom(move, scene, visited).length;
      if (frame.onward) shapes.write(pieces, move, "kl-onward", 0.52, `${onward}`);
    }
    detail.textContent = detailOf(frame, scene, moves.length, words);
  }

  /** @param {number} milliseconds */
  function play(milliseconds, began = performance.now()) {
    cancelAnimationFrame(playing);
    const share = (performance.now() - began) / milliseconds;
    drawStep(1 + Math.floor(share * (scene.path.length - 1)));
    if (share < 1) playing = requestAnimationFrame(() => play(milliseconds, began));
  }

  /** @param {number} down @param {number} right */
  function moveCursor(down, right) {
    const row = Math.max(0, Math.min(scene.rows - 1, cursor[0] + down));
    const col = Math.max(0, Math.min(scene.cols - 1, cursor[1] + right));
    cursor = [row, col];
    pointer.replaceChildren();
    shapes.box(pointer, cursor, "kl-cursor", 2);
    if (down || right) spoken.textContent = nameOf(cursor, scene);
  }

  const choose = () => model.send({ square: cursor });
  const undo = () => model.send({ undo: true });

  /** @param {MouseEvent} event */
  function onClick({ target, clientX, clientY }) {
    if (!scene.takes_clicks || !(target instanceof Element)) return;
    const { left, top, width } = target.getBoundingClientRect();
    const side = width / scene.cols;
    cursor = [Math.floor((clientY - top) / side), Math.floor((clientX - left) / side)];
    moveCursor(0, 0);
    choose();
  }

  const releaseKeys = ownKeys(svg, {
    ArrowUp: () => moveCursor(-1, 0),
    ArrowDown: () => moveCursor(1, 0),
    ArrowLeft: () => moveCursor(0, -1),
    ArrowRight: () => moveCursor(0, 1),
    Enter: choose,
    " ": choose,
    Backspace: undo,
    u: undo,
  });
  model.on("msg:custom", ({ play_in, focus }) => {
    if (play_in) play(play_in);
    if (focus) svg.focus({ preventScroll: true });
  });
  model.on("change:scene", drawScene);
  model.on("change:step", () => drawStep(model.get("step")));
  drawScene();
  hideStillPicture(el, model);
  askForMore(model);
  const stopTidying = keepControlsTidy(el, words);
  const stopShowing = showWhenRun(el);
  return () => {
    releaseKeys();
    stopShowing();
    stopTidying();
  };
}

export default { render };
