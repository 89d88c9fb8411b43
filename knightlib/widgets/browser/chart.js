// Draws a chart (see plots/chart_layers.py) as SVG, at whatever size it is given.

const DROP = 550; // milliseconds for a walk to fall into its bar

// Turns a value into pixels. What is out of range goes to the edge.
function scaleOf([low, high], log, from, to) {
  const f = log ? (value) => Math.log10(Math.max(value, low)) : (value) => value;
  return (value) => from + (to - from) * Math.min(1, Math.max(0, (f(value) - f(low)) / (f(high) - f(low))));
}

const dot = (x, y, r) => `M${x - r},${y}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;

// For each kind of layer, the piece of an SVG path for its item i. A whole layer is one path.
function pieces({ x, y, x2, y2 }, X, Y, box, em) {
  const unit = X(2) - X(1), half = unit > 4 ? 0.42 * unit : Math.max(0.5 * unit, 0.6);
  const line = (i) => `${i ? "L" : "M"}${X(x[i])},${Y(y[i])}`;
  const link = (i) => `M${X(x[i])},${Y(y[i])}L${X(x2[i])},${Y(y2[i])}`;
  const bar = (i) => {
    const foot = Y(y2[i] ?? 0), top = Math.min(Y(y[i]), foot - 1.5); // one walk in a million still shows
    return y[i] > (y2[i] ?? 0) ? `M${X(x[i]) - half},${foot}V${top}h${2 * half}V${foot}z` : "";
  };
  return {
    bars: bar, line, dashes: line, links: link, trail: link,
    outline: (i) => `${i ? "L" : "M"}${X(x[i] - 0.5)},${Y(y[i])}H${X(x[i] + 0.5)}`,
    dots: (i) => dot(X(x[i]), Y(y[i]), 0.25 * em),
    limits: (i) => `M${X(x[i]) - 0.35 * em},${Y(y[i]) - 0.3 * em}h${0.7 * em}l${-0.35 * em},${0.6 * em}z`,
    pin: (i) => `M${X(x[i])},${box.bottom}V${box.bottom + y[i] * (box.top - box.bottom)}`,
    level: (i) => `M${box.left},${Y(y[i])}H${box.right}`,
  };
}

function drawAxes(layer, chart, width, height, em) {
  const widest = Math.max(0, ...chart.y_ticks.map(([, text]) => text.length));
  const box = {
    left: (chart.y_label ? 2.2 : 0.5) * em + 0.54 * em * widest, right: width - (0.8 + 0.25 * (chart.x_ticks.at(-1)?.[1].length ?? 0)) * em,
    top: 0.6 * em, bottom: height - (chart.x_label ? 2.7 : 0.5) * em,
  };
  const X = scaleOf(chart.x_range, false, box.left, box.right), Y = scaleOf(chart.y_range, chart.log, box.bottom, box.top);
  const write = (text, x, y, more) => add(layer, "text", { class: "kl-tick", x, y, ...more }, text);
  const crowded = (ticks, room) => ticks.filter((_, i) => ticks.length <= room || i % 2 === 0);
  for (const [value, text] of crowded(chart.y_ticks, (box.bottom - box.top) / (1.2 * em))) {
    add(layer, "path", { class: "kl-grid", d: `M${box.left},${Y(value)}H${box.right}` });
    write(text, box.left - 0.4 * em, Y(value), { "text-anchor": "end" });
  }
  for (const [value, text] of crowded(chart.x_ticks, (box.right - box.left) / (0.65 * em * (chart.x_ticks.at(-1)?.[1].length + 1))))
    write(text, X(value), box.bottom + 0.8 * em, { "text-anchor": "middle" });
  if (chart.x_label) add(layer, "path", { class: "kl-axis", d: `M${box.left},${box.bottom}H${box.right}` });
  write(chart.x_label, (box.left + box.right) / 2, height - 0.7 * em, { "text-anchor": "middle" });
  write(chart.y_label, -(box.top + box.bottom) / 2, 0.7 * em, { "text-anchor": "middle", transform: "rotate(-90)" });
  return { X, Y, box, em };
}

function render({ model, el }) {
  el.classList.add("kl-chart");
  const words = model.get("words"), title = addBlock(el, "kl-status");
  const frame = addBlock(el, "kl-frame"), svg = add(frame, "svg");
  const [axes, marker, layers, falling] = Array.from({ length: 4 }, () => add(svg, "g"));
  const legend = addBlock(el, "kl-legend"), detail = addBlock(el, "kl-detail", "status");
  let chart, scales, size, pointed, waiting, timers = [];

  function drawChart() {
    if (!chart?.layers) return;
    title.textContent = chart.title;
    svg.setAttribute("role", chart.picks.length ? "application" : "img");
    svg.setAttribute("aria-label", chart.picks.length ? `${chart.description} ${words.chart_keys}` : chart.description);
    if (chart.picks.length) svg.setAttribute("tabindex", 0);
    legend.replaceChildren();
    for (const { kind, colour, label } of chart.layers.filter((layer) => layer.label && layer.kind !== "pin")) {
      const entry = addBlock(legend, "kl-entry");
      const d = { bars: "M3,1h12v10H3z", dots: dot(9, 6, 4), limits: "M4,2h10l-5,8z" }[kind] ?? "M0,6H18";
      add(add(entry, "svg", { viewBox: "0 0 18 12" }), "path", { class: `kl-as-${kind} kl-in-${colour}`, d });
      entry.append(label);
    }
    point(pointed);
    fit();
  }

  function fit() {
    if (!chart?.layers || !size?.width) return;
    axes.replaceChildren();
    scales = drawAxes(axes, chart, size.width, size.height, size.em);
    drawStep();
  }

  function drawStep() {
    if (!scales) return;
    const { X, Y, box, em } = scales, step = model.get("step");
    layers.replaceChildren();
    for (const layer of chart.layers) {
      const piece = pieces(layer, X, Y, box, em)[layer.kind];
      const shown = (i) => !(step < layer.since[i] || step >= layer.until[i]);
      const d = layer.x.map((_, i) => (shown(i) ? piece(i) : "")).join("");
      add(layers, "path", { class: `kl-as-${layer.kind} kl-in-${layer.colour}`, d });
      if (layer.kind === "pin") {
        const x = X(layer.x[0]), y = box.bottom + layer.y[0] * (box.top - box.bottom), side = x > (box.left + box.right) / 2 ? -1 : 1;
        const place = { x: x + 4 * side, y, "text-anchor": side < 0 ? "end" : "start" };
        add(layers, "text", { class: `kl-flag kl-in-${layer.colour}`, ...place }, layer.label);
      }
    }
    point(pointed);
  }

  function point(x) {
    const pick = chart.picks.find(([at]) => at === x);
    pointed = pick?.[0];
    detail.textContent = pick?.[1] ?? chart.notes[Math.min(model.get("step"), chart.notes.length - 1)] ?? "";
    marker.replaceChildren();
    if (!pick || !scales) return;
    const { X, box } = scales, width = Math.max(4, X(2) - X(1));
    add(marker, "rect", { class: "kl-pointed", x: X(x) - width / 2, y: box.top, width, height: box.bottom - box.top });
  }

  // The nearest bar counts as pointed at, so a finger need not land on a thin one.
  function pointAt({ clientX }) {
    const distance = ([x]) => Math.abs(scales.X(x) - (clientX - svg.getBoundingClientRect().left));
    if (chart?.picks?.length) point(chart.picks.reduce((a, b) => (distance(b) < distance(a) ? b : a))[0]);
  }

  function pointTo(place) {
    const here = chart.picks.findIndex(([at]) => at === pointed);
    point(chart.picks[Math.max(0, Math.min(chart.picks.length - 1, place(here)))]?.[0]);
  }

  // New walks fall first, and only then do their bars grow.
  function receive() {
    timers.splice(0).forEach(clearTimeout);
    falling.replaceChildren();
    if (waiting) { chart = waiting; drawChart(); }
    const next = (waiting = model.get("chart")), later = (action, delay) => timers.push(setTimeout(action, delay));
    const settle = () => { [chart, waiting] = [next, null]; falling.replaceChildren(); drawChart(); };
    if (!next.drops?.length || !scales) return settle();
    const { X, Y, box, em } = scales;
    next.drops.forEach(([x, y], i) => later(() => {
      const fall = [box.top, Y(y)].map((height) => ({ transform: `translate(${X(x)}px, ${height}px)` }));
      add(falling, "circle", { class: "kl-drop", r: 0.45 * em }).animate(fall, { duration: DROP, easing: "ease-in", fill: "forwards" });
    }, next.delay + 70 * i));
    later(settle, next.delay + 70 * next.drops.length + DROP);
  }

  const choose = () => pointed && model.send({ pick: pointed });
  svg.addEventListener("pointermove", pointAt);
  svg.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && chart?.picks && point());
  svg.addEventListener("click", (event) => { pointAt(event); choose(); });
  const releaseKeys = ownKeys(svg, {
    ArrowLeft: () => pointTo((here) => here - 1), ArrowRight: () => pointTo((here) => here + 1),
    Home: () => pointTo(() => 0), End: () => pointTo(() => Infinity), Enter: choose, " ": choose,
  });
  const resizes = new ResizeObserver(([{ contentRect: { width, height } }]) => {
    size = { width, height, em: parseFloat(getComputedStyle(el).fontSize) };
    fit();
  });
  resizes.observe(frame);
  model.on("change:chart", receive);
  model.on("change:step", drawStep);
  receive();
  askForMore(model);
  setTimeout(() => nameControls(el, words), 500);
  return () => { releaseKeys(); resizes.disconnect(); timers.forEach(clearTimeout); };
}

export default { render };
