// The work that JupyterLite keeps in this browser. It is read here before JupyterLite starts.

/** @typedef {{ type: string, format: string, content: any }} Stored */

export const HOME = new URL("..", location.href);
const DATABASE = `JupyterLite Storage - ${HOME.pathname}`;
const ORIGINS = `knightlib origins - ${HOME.pathname}`;

/** @param {IDBRequest} request @returns {Promise<any>} */
function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @template T
 * @param {(files: IDBObjectStore) => Promise<T>} use @returns {Promise<T | undefined>}
 */
async function withFiles(use) {
  const names = (await indexedDB.databases()).map((each) => each.name);
  if (!names.includes(DATABASE)) return; // opening it would make an empty one
  const database = await done(indexedDB.open(DATABASE));
  try {
    if (!database.objectStoreNames.contains("files")) return;
    return await use(database.transaction("files", "readwrite").objectStore("files"));
  } finally {
    database.close();
  }
}

/** @returns {Promise<Map<string, Stored>>} by path */
export async function storedFiles() {
  const both = await withFiles((files) =>
    Promise.all([done(files.getAllKeys()), done(files.getAll())]),
  );
  /** @type {[string[], Stored[]]} */
  const [paths, files] = both ?? [[], []];
  return new Map(paths.map((path, place) => [path, files[place]]));
}

/** @param {string} path */
export function forget(path) {
  return withFiles((files) => done(files.delete(path)));
}

export async function eraseAll() {
  localStorage.removeItem(ORIGINS);
  await done(indexedDB.deleteDatabase(DATABASE));
}

/**
 * For each lesson, the version that this browser's copy began as, and the last one offered.
 * @returns {Record<string, { began?: string, offered?: string }>}
 */
export function readOrigins() {
  return JSON.parse(localStorage.getItem(ORIGINS) ?? "{}");
}

/** @param {string} path @param {{ began?: string, offered?: string }} change */
export function noteOrigin(path, change) {
  const origins = readOrigins();
  origins[path] = { ...origins[path], ...change };
  localStorage.setItem(ORIGINS, JSON.stringify(origins));
}

/**
 * A notebook's version is a digest of its cells' text, as page.py makes it. Outputs don't count.
 * @param {Stored} file
 */
export async function versionOf({ content }) {
  /** @type {{ source: string | string[] }[]} */
  const cells = content.cells;
  const text = cells.map((cell) => [cell.source].flat().join("")).join("\0");
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {Stored} file */
export function asBlob({ format, content }) {
  if (format === "json") return new Blob([JSON.stringify(content, null, 1)]);
  if (format !== "base64") return new Blob([content]);
  return new Blob([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))]);
}
