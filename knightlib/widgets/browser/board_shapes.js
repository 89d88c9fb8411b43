// The shapes on a board. Everything that measures a board in pixels is here.

import { add } from "./page.js";

/** @import { Scene, Square } from "./types.d.ts" */

export const MARGIN = 20; // pixels around the board, for the labels

export class Shapes {
  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.side = scene.pixels / Math.max(5, scene.rows, scene.cols); // of one square
  }

  /** @param {number} index a row or a column */
  centre(index) {
    return MARGIN + (index + 0.5) * this.side;
  }

  /** @param {Element} parent @param {Square} square @param {string} name */
  box(parent, [row, col], name, inset = 0) {
    const width = this.side - 2 * inset;
    const corner = { x: this.centre(col) - width / 2, y: this.centre(row) - width / 2 };
    const square = { "data-square": `${row},${col}` };
    return add(parent, "rect", { class: name, width, height: width, ...corner, ...square });
  }

  /** @param {Element} parent @param {Square} square @param {string} name @param {number} radius */
  disc(parent, [row, col], name, radius) {
    const place = { cx: this.centre(col), cy: this.centre(row) };
    return add(parent, "circle", { class: name, r: radius * this.side, ...place });
  }

  /** @param {Element} parent @param {Square} from @param {Square} to @param {string} name */
  line(parent, from, to, name) {
    const [y1, x1, y2, x2] = [...from, ...to].map((index) => this.centre(index));
    const width = Math.min(3, Math.max(1.4, this.side / 15));
    return add(parent, "line", { class: name, x1, y1, x2, y2, "stroke-width": width });
  }

  /** @param {Element} parent @param {Square} square @param {string} name @param {number} size */
  write(parent, [row, col], name, size, text = "") {
    const place = { x: this.centre(col), y: this.centre(row) };
    return add(parent, "text", { class: name, "font-size": size * this.side, ...place }, text);
  }

  /** @param {Element} layer @param {Square} square */
  knight(layer, square) {
    const radius = Math.max(0.42, 8 / this.side);
    this.disc(layer, square, "kl-knight-disc", radius);
    this.write(layer, square, "kl-knight", 1.7 * radius, "♞\uFE0E");
  }

  /** @param {Element} layer */
  squares(layer) {
    for (let row = 0; row < this.scene.rows; row++) {
      for (let col = 0; col < this.scene.cols; col++) {
        this.box(layer, [row, col], (row + col) % 2 ? "kl-dark" : "kl-light");
      }
    }
  }

  /** Indices along the top and the left, and chess names opposite. @param {Element} layer */
  edges(layer) {
    const { rows, cols, files, scale } = this.scene;
    const every = [1, 2].find((count) => count * this.side >= 18 * scale) ?? 5;
    /** @param {number} x @param {number} y @param {string | number} text */
    const label = (x, y, text) => add(layer, "text", { class: "kl-edge", x, y }, `${text}`);
    for (let col = 0; col < cols; col += every) {
      label(this.centre(col), MARGIN / 2, col);
      label(this.centre(col), 1.5 * MARGIN + rows * this.side, files[col]);
    }
    for (let row = 0; row < rows; row += every) {
      label(MARGIN / 2, this.centre(row), row);
      label(1.5 * MARGIN + cols * this.side, this.centre(row), rows - row);
    }
  }
}

/**
 * Returns a function that shows a path, shaded over `outOf` steps. It keeps whatever the last
 * path shares with the new one, so a step costs little even on a large board.
 * @param {Element} lines @param {Element} stops @param {number} outOf @param {Shapes} shapes
 */
export function pathDrawer(lines, stops, outOf, shapes) {
  const numbersFit = shapes.side >= (outOf < 100 ? 22 : 27);
  /** @type {{ square: string, nodes: SVGElement[] }[]} */
  const drawn = [];
  lines.replaceChildren();
  stops.replaceChildren();

  /** @param {Square[]} path @param {number} step */
  function extend(path, step) {
    const square = path[step];
    const size = step < 99 ? 0.38 : 0.32;
    const nodes = [];
    if (step > 0) nodes.push(shapes.line(lines, path[step - 1], square, "kl-jump"));
    if (numbersFit || step === 0) nodes.push(shapes.disc(stops, square, "kl-stop", 0.33));
    if (numbersFit) nodes.push(shapes.write(stops, square, "kl-number", size, `${step + 1}`));
    for (const node of nodes) node.style.setProperty("--hue", `${190 + (220 * step) / outOf}`);
    drawn.push({ square: `${square}`, nodes });
  }

  return (/** @type {Square[]} */ path) => {
    const differs = drawn.findIndex(({ square }, step) => square !== `${path[step]}`);
    const undone = differs < 0 ? [] : drawn.splice(differs);
    for (const node of undone.flatMap(({ nodes }) => nodes)) node.remove();
    for (let step = drawn.length; step < path.length; step++) extend(path, step);
  };
}
