// Where a chart's values fall in pixels, and each layer's outline. Nothing here touches the page.

/** @import { Chart, Layer, Scales, Tick } from "./types.d.ts" */

/**
 * Turns a value into pixels. What is out of range stays out, for the frame to cut off.
 * @param {number[]} range @param {boolean} log @param {number} from @param {number} to
 */
export function scaleOf([low, high], log, from, to) {
  /** @param {number} value */
  const level = (value) => (log ? Math.log10(Math.max(value, low / 1e9)) : value);
  return (/** @type {number} */ value) => {
    const share = (level(value) - level(low)) / (level(high) - level(low));
    return from + (to - from) * Math.min(1000, Math.max(-1000, share));
  };
}

/** The number of letters in the longest label. @param {Tick[]} ticks */
export function longest(ticks) {
  return Math.max(0, ...ticks.map(([, text]) => text.length));
}

/**
 * Leaves room for the labels, and gives the rest to the data.
 * @param {Chart} chart @param {number} width @param {number} height @param {number} em
 * @returns {Scales}
 */
export function scalesOf(chart, width, height, em) {
  const box = {
    left: ((chart.y_label ? 2.2 : 0.5) + 0.54 * longest(chart.y_ticks)) * em,
    right: width - (0.8 + 0.25 * longest(chart.x_ticks)) * em,
    top: 0.6 * em,
    bottom: height - (chart.x_label ? 2.7 : 0.5) * em,
  };
  const X = scaleOf(chart.x_range, false, box.left, box.right);
  const Y = scaleOf(chart.y_range, chart.log, box.bottom, box.top);
  return { X, Y, box, em };
}

/** Every second tick, if not all have `room`. @param {Tick[]} ticks @param {number} room */
export function thinned(ticks, room) {
  return ticks.length <= room ? ticks : ticks.filter((_, place) => place % 2 === 0);
}

/** @param {number} x @param {number} y @param {number} r */
export function dot(x, y, r) {
  return `M${x - r},${y}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
}

/**
 * For each kind of layer, the piece of an SVG path for its item i.
 * @param {Layer} layer @param {Scales} scales @returns {Record<string, (i: number) => string>}
 */
function pieces({ x, y, x2, y2 }, { X, Y, box, em }) {
  const unit = X(2) - X(1);
  const half = unit > 4 ? 0.42 * unit : Math.max(0.5 * unit, 0.6);
  /** @param {number} i */
  const line = (i) => `${i ? "L" : "M"}${X(x[i])},${Y(y[i])}`;
  /** @param {number} i */
  const link = (i) => `M${X(x[i])},${Y(y[i])}L${X(x2[i])},${Y(y2[i])}`;
  /** @param {number} i */
  function bar(i) {
    const base = y2[i] ?? 0;
    if (y[i] <= base) return "";
    const foot = Math.min(Y(base), box.bottom);
    const top = Math.min(Y(y[i]), foot - 1.5); // one walk in a million still shows
    return `M${X(x[i]) - half},${foot}V${top}h${2 * half}V${foot}z`;
  }
  const triangle = `m${-0.35 * em},${-0.3 * em}h${0.7 * em}l${-0.35 * em},${0.6 * em}z`;
  return {
    bars: bar,
    line,
    dashes: line,
    links: link,
    trail: link,
    outline: (i) => `${i ? "L" : "M"}${X(x[i] - 0.5)},${Y(y[i])}H${X(x[i] + 0.5)}`,
    dots: (i) => dot(X(x[i]), Y(y[i]), 0.25 * em),
    limits: (i) => `M${X(x[i])},${Y(y[i])}${triangle}`,
    pin: (i) => `M${X(x[i])},${box.bottom}v${y[i] * (box.top - box.bottom)}`,
    level: (i) => `M${box.left},${Y(y[i])}H${box.right}`,
  };
}

/**
 * A whole layer at this step, as one SVG path.
 * @param {Layer} layer @param {Scales} scales @param {number} step
 */
export function outlineOf(layer, scales, step) {
  const piece = pieces(layer, scales)[layer.kind];
  /** @param {number} i */
  const isShown = (i) => step >= (layer.since[i] ?? 0) && step < (layer.until[i] ?? Infinity);
  return layer.x.map((_, i) => (isShown(i) ? piece(i) : "")).join("");
}
