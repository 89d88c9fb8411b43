// The shapes on a board. Everything that measures a board in pixels is here.

import { add } from "./page.js";

/** @import { Scene, Square } from "./types.d.ts" */

export const MARGIN = 20; // pixels around the board, for the labels
const SHADES = 32; // along a path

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
    return add(parent, "rect", { class: name, width, height: width, ...corner });
  }

  /** @param {Element} parent @param {Square} square @param {string} name @param {number} radius */
  disc(parent, [row, col], name, radius) {
    const place = { cx: this.centre(col), cy: this.centre(row) };
    return add(parent, "circle", { class: name, r: radius * this.side, ...place });
  }

  /** @param {Element} parent @param {Square[]} squares @param {string} name */
  line(parent, squares, name) {
    const points = squares.map(([row, col]) => `${this.centre(col)},${this.centre(row)}`).join(" ");
    const width = Math.min(3, Math.max(1.4, this.side / 15));
    return add(parent, "polyline", { class: name, points, "stroke-width": width });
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

  /**
   * Two shapes, however large the board. Returns the light one, which lies under every square.
   * @param {Element} layer
   */
  squares(layer) {
    const { rows, cols } = this.scene;
    let d = "";
    for (let row = 0; row < rows; row++) {
      for (let col = 1 - (row % 2); col < cols; col += 2) d += `M${col},${row}h1v1h-1z`;
    }
    const transform = `translate(${MARGIN} ${MARGIN}) scale(${this.side})`;
    const light = add(layer, "rect", { class: "kl-light", width: cols, height: rows, transform });
    add(layer, "path", { class: "kl-dark", d, transform });
    return light;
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
 * Returns a function that shows a path, shaded over `outOf` steps.
 * @param {Element} lines @param {Element} stops @param {number} outOf @param {Shapes} shapes
 */
export function pathDrawer(lines, stops, outOf, shapes) {
  const numbersFit = shapes.side >= (outOf < 100 ? 22 : 27);
  const perShade = Math.ceil(outOf / SHADES);
  /** @type {{ square: string, nodes: SVGElement[] }[]} */
  const drawn = [];
  stops.replaceChildren();

  /** @param {SVGElement} node @param {number} step */
  const shade = (node, step) => node.style.setProperty("--hue", `${190 + (220 * step) / outOf}`);

  /** One shape for each shade, as a browser is slow to style hundreds. @param {Square[]} path */
  function drawJumps(path) {
    lines.replaceChildren();
    for (let first = 0; first < path.length - 1; first += perShade) {
      shade(shapes.line(lines, path.slice(first, first + perShade + 1), "kl-jump"), first);
    }
  }

  /** @param {Square} square @param {number} step */
  function drawStop(square, step) {
    const size = step < 99 ? 0.38 : 0.32;
    const nodes = [shapes.disc(stops, square, "kl-stop", 0.33)];
    shade(nodes[0], step);
    if (numbersFit) nodes.push(shapes.write(stops, square, "kl-number", size, `${step + 1}`));
    drawn.push({ square: `${square}`, nodes });
  }

  /** It keeps the stops that the last path shares with this one. @param {Square[]} squares */
  function drawStops(squares) {
    const differs = drawn.findIndex(({ square }, step) => square !== `${squares[step]}`);
    const undone = differs < 0 ? [] : drawn.splice(differs);
    for (const node of undone.flatMap(({ nodes }) => nodes)) node.remove();
    for (let step = drawn.length; step < squares.length; step++) drawStop(squares[step], step);
  }

  return (/** @type {Square[]} */ path) => {
    drawJumps(path);
    drawStops(numbersFit ? path : path.slice(0, 1));
  };
}
