// What a scene shows at each step, and what its caption says. Nothing here touches the page.

/** @import { Counted, Frame, Scene, Size, Square, Words } from "./types.d.ts" */

/**
 * The unvisited squares one jump away. `visited` holds squares as "row,col".
 * @param {Square} square @param {Size} size @param {Set<string>} visited
 */
export function movesFrom([row, col], { rows, cols }, visited) {
  const downs = [-2, -1, 1, 2, 2, 1, -1, -2];
  const rights = [1, 2, 2, 1, -1, -2, -2, -1];
  return downs
    .map((down, jump) => [row + down, col + rights[jump]])
    .filter(([r, c]) => r >= 0 && r < rows && c >= 0 && c < cols)
    .filter((square) => !visited.has(`${square}`));
}

/** @param {Scene} scene */
export function lastStep(scene) {
  return scene.frames.length || scene.path.length;
}

/**
 * Step 0 means the last one. The status and the marks describe the end, so they wait until then.
 * @param {Scene} scene @param {number} wanted @param {Words} words @returns {Frame}
 */
export function frameAt(scene, wanted, words) {
  const last = lastStep(scene);
  const step = Math.min(wanted || last, last);
  if (scene.frames.length) return scene.frames[step - 1];
  if (step === last) return scene;
  const soFar = fill(words.so_far, { step, area: scene.rows * scene.cols });
  const status = `${scene.heading} ${soFar}`.trim();
  return { ...scene, path: scene.path.slice(0, step), status, marks: [], jumps: [] };
}

/** @param {string} sentence @param {Record<string, unknown>} values */
export function fill(sentence, values) {
  return sentence.replace(/{(\w+)}/g, (_, name) => `${values[name]}`);
}

/**
 * The sentence for a sample count that takes the same plural form as `count`.
 * @param {Counted} sentences @param {number} count @param {string} language
 */
function counted(sentences, count, language, values = {}) {
  const plurals = new Intl.PluralRules(language);
  const samples = Object.keys(sentences).map(Number);
  const alike = samples.find((sample) => plurals.select(sample) === plurals.select(count));
  return fill(sentences[alike ?? Math.max(...samples)], { count, ...values });
}

/** @param {Square} square @param {Scene} scene */
export function nameOf([row, col], scene) {
  return `(${row}, ${col}) = ${scene.files[col]}${scene.rows - row}`;
}

/**
 * Where the knight stands, how many `moves` it has, and what the dice do next.
 * @param {Frame} frame @param {Scene} scene @param {number} moves @param {Words} words
 */
export function detailOf(frame, scene, moves, words) {
  const step = frame.path.length;
  const square = nameOf(frame.path[step - 1], scene);
  const standing = counted(words.standing, moves, words.language, { step, square });
  if (!frame.rolls.length) return standing;
  const dice = step < frame.rolls.length ? words.rolls : words.misses;
  return `${standing} ${counted(dice, frame.rolls[step - 1], words.language)}`;
}
