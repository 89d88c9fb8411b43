import assert from "node:assert/strict";
import test from "node:test";

import {
  outlineOf,
  scaleOf,
  scalesOf,
  thinned,
} from "../../../knightlib/widgets/browser/chart_shapes.js";

const SCALES = { X: (x) => 100 * x, Y: (y) => 1000 - y, box: { bottom: 1000 }, em: 10 };
const LAYER = { x: [1, 2], x2: [], y2: [], since: [], until: [] };

test("a scale is even, or even in powers of ten, and goes on past its ends", () => {
  assert.deepEqual(
    [-5, 0, 5, 10, 20].map(scaleOf([0, 10], false, 100, 0)),
    [150, 100, 50, 0, -100],
  );
  assert.deepEqual([0.1, 1, 10, 100].map(scaleOf([1, 100], true, 0, 100)), [-50, 0, 50, 100]);
});

test("longer labels get more room", () => {
  const chart = { x_range: [0, 1], y_range: [0, 1], x_ticks: [] };
  const left = (text) => scalesOf({ ...chart, y_ticks: [[1, text]] }, 400, 300, 10).X(0);
  assert.ok(left("1,000,000") > left("1") + 40);
});

test("crowded ticks are thinned", () => {
  assert.deepEqual(thinned([1, 2, 3], 3), [1, 2, 3]);
  assert.deepEqual(thinned([1, 2, 3], 2), [1, 3]);
});

test("the smallest bar shows, and an empty one does not", () => {
  const bars = { ...LAYER, kind: "bars", y: [0.001, 0] };
  assert.equal(outlineOf(bars, SCALES, 0), "M58,1000V998.5h84V1000z");
});

test("an item shows from its first step, and is gone at its last", () => {
  const dots = { ...LAYER, kind: "dots", y: [1, 1], since: [0, 1], until: [2, 3] };
  const counts = [0, 1, 2, 3].map((step) => outlineOf(dots, SCALES, step).split("M").length - 1);
  assert.deepEqual(counts, [1, 2, 1, 0]);
});
