// Draws a chart (see plots/chart_layers.py) as SVG, at whatever size it is given.

import { dot, longest, outlineOf, scalesOf, thinned } from "./chart_shapes.js";
import { add, addBlock, askForMore, hideStillPicture, keepControlsTidy, ownKeys } from "./page.js";
import { showWhenRun } from "./scrolling.js";

/** @import { Chart, Layer, Model, Scales } from "./types.d.ts" */

const DROP = 550; // milliseconds for a walk to fall into its bar
const DROP_GAP = 70; // between one walk's fall and the next

/** @param {Element} parent @param {Chart} chart @param {Scales} scales */
function drawAxes(parent, chart, { X, Y, box, em }) {
  /** @param {string} text @param {number} x @param {number} y */
  const write = (text, x, y, anchor = "middle") =>
    add(parent, "text", { class: "kl-tick", x, y, "text-anchor": anchor }, text);
  /** @param {string} name @param {number} y */
  const rule = (name, y) =>
    add(parent, "path", { class: name, d: `M${box.left},${y}H${box.right}` });

  for (const [value, text] of thinned(chart.y_ticks, (box.bottom - box.top) / (1.2 * em))) {
    rule("kl-grid", Y(value));
    write(text, box.left - 0.4 * em, Y(value), "end");
  }
  const labelWidth = 0.65 * em * (longest(chart.x_ticks) + 1);
  for (const [value, text] of thinned(chart.x_ticks, (box.right - box.left) / labelWidth)) {
    write(text, X(value), box.bottom + 0.8 * em);
  }
  if (chart.x_label) rule("kl-axis", box.bottom);
  write(chart.x_label, (box.left + box.right) / 2, box.bottom + 2 * em);
  const upright = write(chart.y_label, -(box.top + box.bottom) / 2, 0.7 * em);
  upright.setAttribute("transform", "rotate(-90)");
}

/** @param {Element} legend @param {Layer[]} layers */
function drawLegend(legend, layers) {
  /** @type {Record<string, string>} */
  const samples = { bars: "M3,1h12v10H3z", dots: dot(9, 6, 4), limits: "M4,2h10l-5,8z" };
  legend.replaceChildren();
  for (const { kind, colour, label } of layers) {
    if (!label || kind === "pin") continue;
    const entry = addBlock(legend, "kl-entry");
    const icon = add(entry, "svg", { viewBox: "0 0 18 12" });
    add(icon, "path", { class: `kl-as-${kind} kl-in-${colour}`, d: samples[kind] ?? "M0,6H18" });
    entry.append(label);
  }
}

/**
 * A pin's label, on the side with more room.
 * @param {Element} parent @param {Layer} pin @param {Scales} scales
 */
function drawFlag(parent, pin, { X, box }) {
  const x = X(pin.x[0]);
  const y = box.bottom + pin.y[0] * (box.top - box.bottom);
  const isOnRight = x > (box.left + box.right) / 2;
  const place = { x: isOnRight ? x - 4 : x + 4, y, "text-anchor": isOnRight ? "end" : "start" };
  add(parent, "text", { class: `kl-flag kl-in-${pin.colour}`, ...place }, pin.label);
}

/** @param {Element} parent @param {number[]} drop @param {Scales} scales */
function letFall(parent, [x, y], { X, Y, box, em }) {
  const fall = [box.top, Y(y)].map((top) => ({ transform: `translate(${X(x)}px, ${top}px)` }));
  const walk = add(parent, "circle", { class: "kl-drop", r: 0.45 * em });
  walk.animate(fall, { duration: DROP, easing: "ease-in", fill: "forwards" });
}

/** @param {{ model: Model, el: HTMLElement }} view */
function render({ model, el }) {
  el.classList.add("kl-chart");
  const words = model.get("words");
  el.lang = words.language;
  const title = addBlock(el, "kl-status");
  const frame = addBlock(el, "kl-frame");
  const svg = add(frame, "svg");
  const [axes, marker, layers, falling] = Array.from({ length: 4 }, () => add(svg, "g"));
  const clip = add(svg, "clipPath", { id: `kl-clip-${Math.random()}` });
  const legend = addBlock(el, "kl-legend");
  const detail = addBlock(el, "kl-detail", "status");

  /** @type {Chart} */ let chart;
  /** @type {Chart | null} */ let waiting = null;
  /** @type {Scales} */ let scales;
  /** @type {number | undefined} */ let pointed;
  /** @type {number[]} */ const timers = [];
  let size = { width: 0, height: 0, em: 0 };

  function drawWaitingChart() {
    falling.replaceChildren();
    if (!waiting?.layers) return;
    chart = waiting;
    waiting = null;
    title.textContent = chart.title;
    const canPick = chart.picks.length > 0;
    const label = canPick ? `${chart.description} ${words.chart_keys}` : chart.description;
    svg.setAttribute("role", canPick ? "application" : "img");
    svg.setAttribute("aria-label", label);
    if (canPick) svg.setAttribute("tabindex", "0");
    drawLegend(legend, chart.layers);
    point(pointed);
    fit();
  }

  function fit() {
    if (!chart || !size.width) return;
    scales = scalesOf(chart, size.width, size.height, size.em);
    axes.replaceChildren();
    drawAxes(axes, chart, scales);
    const { top, bottom } = scales.box;
    clip.replaceChildren();
    add(clip, "rect", { y: top - 2, width: size.width, height: bottom - top + 4 });
    drawStep();
  }

  function drawStep() {
    if (!scales) return;
    layers.replaceChildren();
    for (const layer of chart.layers) {
      const d = outlineOf(layer, scales, model.get("step"));
      const look = `kl-as-${layer.kind} kl-in-${layer.colour}`;
      add(layers, "path", { class: look, d, "clip-path": `url(#${clip.id})` });
      if (layer.kind === "pin") drawFlag(layers, layer, scales);
    }
    point(pointed);
  }

  /** @param {number | undefined} x */
  function point(x) {
    const pick = chart.picks.find(([at]) => at === x);
    const note = chart.notes[Math.min(model.get("step"), chart.notes.length - 1)];
    pointed = pick?.[0];
    detail.textContent = pick?.[1] ?? note ?? "";
    marker.replaceChildren();
    if (!pick || !scales) return;
    const { X, box } = scales;
    const width = Math.max(4, X(2) - X(1));
    const corner = { x: X(pick[0]) - width / 2, y: box.top };
    add(marker, "rect", { class: "kl-pointed", width, height: box.bottom - box.top, ...corner });
  }

  /** The nearest bar counts, so a finger need not land on a thin one. @param {MouseEvent} event */
  function pointAt({ clientX }) {
    if (!scales || !chart.picks.length) return;
    const across = clientX - svg.getBoundingClientRect().left;
    const distances = chart.picks.map(([x]) => Math.abs(scales.X(x) - across));
    pointTo(distances.indexOf(Math.min(...distances)));
  }

  /** @param {number} place among the bars */
  function pointTo(place) {
    point(chart.picks[Math.max(0, Math.min(chart.picks.length - 1, place))]?.[0]);
  }

  // New walks fall first, and only then do their bars grow.
  function receive() {
    timers.splice(0).forEach(clearTimeout);
    drawWaitingChart();
    waiting = model.get("chart");
    const { drops, delay } = waiting;
    if (!drops?.length || !scales) return drawWaitingChart();
    drops.forEach((drop, place) => {
      timers.push(setTimeout(() => letFall(falling, drop, scales), delay + DROP_GAP * place));
    });
    timers.push(setTimeout(drawWaitingChart, delay + DROP_GAP * drops.length + DROP));
  }

  const choose = () => pointed && model.send({ pick: pointed });
  const pointedPlace = () => chart.picks.findIndex(([at]) => at === pointed);
  svg.addEventListener("pointermove", pointAt);
  svg.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType === "mouse" && chart) point(undefined);
  });
  svg.addEventListener("click", (event) => {
    pointAt(event);
    choose();
  });
  const releaseKeys = ownKeys(svg, {
    ArrowLeft: () => pointTo(pointedPlace() - 1),
    ArrowRight: () => pointTo(pointedPlace() + 1),
    Home: () => pointTo(0),
    End: () => pointTo(Infinity),
    Enter: choose,
    " ": choose,
  });
  const resizes = new ResizeObserver(([{ contentRect }]) => {
    const em = Number.parseFloat(getComputedStyle(el).fontSize);
    size = { width: contentRect.width, height: contentRect.height, em };
    fit();
  });
  resizes.observe(frame);
  model.on("change:chart", receive);
  model.on("change:step", drawStep);
  receive();
  hideStillPicture(el, model);
  askForMore(model);
  const stopTidying = keepControlsTidy(el, words);
  const stopShowing = showWhenRun(el);
  return () => {
    releaseKeys();
    stopShowing();
    stopTidying();
    resizes.disconnect();
    timers.forEach(clearTimeout);
  };
}

export default { render };
