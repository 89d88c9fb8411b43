import assert from "node:assert/strict";
import test from "node:test";

import { detailOf, fill, frameAt, movesFrom } from "../../../knightlib/widgets/browser/steps.js";

const START = [0, 0];
const NEXT = [1, 2];
const SCENE = {
  rows: 3,
  cols: 4,
  files: [..."abcd"],
  path: [START, NEXT],
  marks: [[[2, 0], "!", "warning"]],
  jumps: [],
  frames: [],
  heading: "Mine:",
  status: "Stuck!",
  rolls: [1, 200],
};
const WORDS = {
  language: "en",
  so_far: "{step} of {area}.",
  standing: { 1: "{square}, one move.", 2: "{square}, {count} moves." },
  rolls: { 1: "One roll.", 2: "{count} rolls." },
  misses: { 1: "One miss.", 2: "{count} misses." },
};

test("moves stay on the board and off the path, in clockwise order", () => {
  assert.deepEqual(movesFrom(START, SCENE, new Set()).map(String), ["1,2", "2,1"]);
  assert.deepEqual(movesFrom(NEXT, SCENE, new Set(["0,0"])), [[2, 0]]);
  assert.equal(new Set(movesFrom([2, 2], { rows: 5, cols: 5 }, new Set()).map(String)).size, 8);
});

test("the status and the marks wait for the last step, which 0 and any larger number also mean", () => {
  assert.deepEqual(frameAt(SCENE, 1, WORDS).path, [START]);
  assert.deepEqual(frameAt(SCENE, 1, WORDS).marks, []);
  assert.equal(frameAt(SCENE, 1, WORDS).status, "Mine: 1 of 12.");
  for (const step of [0, 2, 99]) assert.deepEqual(frameAt(SCENE, step, WORDS), SCENE);
});

test("a scene with frames shows one at each step", () => {
  const scene = { ...SCENE, frames: ["first", "second", "third"] };
  assert.deepEqual(
    [1, 2, 0].map((step) => frameAt(scene, step, WORDS)),
    scene.frames,
  );
});

test("the caption names the square, and counts one apart from many", () => {
  assert.equal(
    detailOf(frameAt(SCENE, 1, WORDS), SCENE, 2, WORDS),
    "(0, 0) = a3, 2 moves. One roll.",
  );
  assert.equal(detailOf(SCENE, SCENE, 1, WORDS), "(1, 2) = c2, one move. 200 misses.");
});

test("a count takes its language's own plural form, or else that of the largest sample", () => {
  const standing = { 1: "{count} one", 2: "{count} few", 5: "{count} many" };
  const said = (language, count) =>
    detailOf({ ...SCENE, rolls: [] }, SCENE, count, { language, standing });
  assert.deepEqual(
    [0, 3, 21].map((count) => said("ru", count)),
    ["0 many", "3 few", "21 one"],
  );
  assert.equal(said("es", 1_000_000), "1000000 many");
});

test("a value goes into a sentence as it is", () => {
  assert.equal(fill("{a} and {b}", { a: "$&", b: "{a}" }), "$& and {a}");
});
