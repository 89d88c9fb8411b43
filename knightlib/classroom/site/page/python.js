// Each kernel's worker loads this in place of Pyodide's own module, which it then loads with care.

import { FAILED, watchDownloads } from "./downloads.js";

const HOME = new URL("../..", import.meta.url);

/** @param {{ indexURL: string }} options `indexURL` is Pyodide's folder */
export async function loadPyodide(options) {
  let isWhole = true;
  function fail() {
    isWhole = false;
    postMessage(FAILED);
  }
  watchDownloads([HOME, new URL(options.indexURL)], fail);
  try {
    const pyodide = await import(`${options.indexURL}pyodide.mjs`);
    const python = await pyodide.loadPyodide(options);
    if (!isWhole) throw new Error("A part of Python could not be downloaded.");
    return python;
  } catch (error) {
    fail();
    throw error;
  }
}
