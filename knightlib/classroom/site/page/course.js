// The bar above the notebook, and what must happen before JupyterLite starts.
// If one of these jobs fails, the others and the lessons go on.

import { watchDownloads, watchScripts } from "./downloads.js";
import * as storage from "./storage.js";

const ERASING = "knightlib erasing";
const NARROW = 700; // pixels
const SLOW = 120_000; // milliseconds

/** @param {string} id @returns {any} */
const part = (id) => document.getElementById(`kl-${id}`);

/** @type {Record<string, string>} */
let words;
/** @type {Record<string, string>} each lesson's version in the newest build */
let versions = {};
let hasFailed = false;

/** A failure stays on show, whatever loads after it. @param {string} text */
function say(text) {
  part("status").textContent = hasFailed ? words.failed : text;
  part("try-again").hidden = !hasFailed && text !== words.slow;
  window.dispatchEvent(new Event("resize")); // the bar may have grown
}

function fail() {
  hasFailed = true;
  say(words.failed);
  // A lesson that never arrived has nothing to save, but JupyterLab would ask about it.
  for (const context of openDocuments()) {
    if (!context.isReady) context.model.dirty = false;
  }
}

/** @returns {any[]} the context of each, which is what saves it */
function openDocuments() {
  /** @type {any} */ const page = window;
  const widgets = [...(page.jupyterapp?.shell.widgets("main") ?? [])];
  return widgets.map((widget) => widget.context).filter(Boolean);
}

export async function beforeJupyter() {
  words = JSON.parse(part("words").textContent);
  part("try-again").onclick = tryAgain;
  watchScripts(fail);
  // A new build changes lessons and settings under their old names, so the server is always asked.
  watchDownloads([storage.HOME], fail, { cache: "no-cache", mayBeMissing: true });
  await beTheOnlyTab().catch(console.warn);
  if (sessionStorage.getItem(ERASING)) {
    sessionStorage.removeItem(ERASING);
    await storage.eraseAll().catch(console.warn);
  }
  const outdated = await followNewBuild().catch(() => []);
  say(words.loading);
  setTimeout(() => part("status").textContent === words.loading && say(words.slow), SLOW);
  jupyter().then((app) => {
    const jobs = [saveInTurn, fitTheScreen, watchPython, offerFreshStart];
    for (const job of jobs) job(app).catch(console.warn);
    for (const path of outdated) offerNewVersion(app, path);
  });
}

/** Two tabs would each save their own copy of a lesson over the other's. */
async function beTheOnlyTab() {
  const name = `knightlib ${storage.HOME.pathname}`;
  const { held = [] } = await navigator.locks.query();
  if (held.some((lock) => lock.name === name)) say(words.other_tab);
  await new Promise((granted) => {
    navigator.locks.request(name, () => new Promise(() => granted(true))); // never given back
  });
}

/** Drops each untouched copy that a new build replaces. Returns the touched ones. */
async function followNewBuild() {
  versions = await (await fetch(new URL("versions.json", storage.HOME))).json();
  const files = await storage.storedFiles();
  const origins = storage.readOrigins();
  const outdated = [];
  for (const [path, version] of Object.entries(versions)) {
    const file = files.get(path);
    const { began, offered } = origins[path] ?? {};
    const theirs = file ? await storage.versionOf(file).catch(() => "unknown") : began;
    const isUntouched = theirs === began || theirs === version;
    if (began === version) continue;
    if (isUntouched) {
      if (file && theirs !== version) await storage.forget(path);
      storage.noteOrigin(path, { began: version });
    } else if (offered !== version) {
      outdated.push(path);
    }
  }
  return outdated;
}

/** @param {string} path */
async function newest(path) {
  const address = new URL(`files/${encodeURIComponent(path)}`, storage.HOME);
  return (await fetch(address)).json();
}

/** @returns {Promise<any>} */
async function jupyter() {
  /** @type {any} */ const page = window;
  while (!page.jupyterapp) await new Promise((later) => setTimeout(later, 100));
  await page.jupyterapp.restored;
  return page.jupyterapp;
}

/** @param {any} app */
async function fitTheScreen(app) {
  if (window.innerWidth < NARROW) app.shell.collapseLeft();
}

/**
 * JupyterLab lets a slow save overlap the next. That one then finds a newer file than it knows of,
 * and offers to revert the student's work. So each save waits for the one before.
 * @param {any} app
 */
async function saveInTurn(app) {
  const done = new WeakSet();
  function queueSaves() {
    for (const context of openDocuments()) {
      if (done.has(context)) continue;
      done.add(context);
      const save = context.save.bind(context);
      let last = Promise.resolve();
      context.save = () => {
        last = last.then(save, save);
        return last;
      };
    }
  }
  queueSaves();
  app.shell.currentChanged.connect(queueSaves);
}

async function saveAll() {
  for (const context of openDocuments()) {
    if (context.isReady && context.model.dirty) await context.save();
  }
}

async function tryAgain() {
  await saveAll();
  location.reload();
}

/** @param {any} app */
async function watchPython(app) {
  /** @type {any} */ let kernel;
  while (!kernel) {
    await new Promise((later) => setTimeout(later, 300));
    kernel = app.shell.currentWidget?.sessionContext?.session?.kernel;
  }
  await kernel.requestExecute({ code: "", silent: true }).done.catch(console.warn);
  say("");
}

/** @param {any} app @param {string} path */
function offerNewVersion(app, path) {
  const line = part("offers").appendChild(document.createElement("p"));
  line.append(words.new_version.replace("{name}", () => path));
  /** @param {string} label @param {() => Promise<void>} act */
  function addButton(label, act) {
    const button = line.appendChild(document.createElement("button"));
    button.textContent = label;
    button.onclick = async () => {
      await act();
      storage.noteOrigin(path, { offered: versions[path] });
      line.remove();
      window.dispatchEvent(new Event("resize"));
    };
  }
  addButton(words.open_beside, () => openBeside(app, path));
  addButton(words.no_thanks, async () => {});
  window.dispatchEvent(new Event("resize"));
}

/** @param {any} app @param {string} path */
async function openBeside(app, path) {
  const taken = new Set([...(await storage.storedFiles()).keys(), ...Object.keys(versions)]);
  let name = path;
  for (let number = 2; taken.has(name); number++) {
    name = path.replace(/\.ipynb$/, `-version-${number}.ipynb`);
  }
  const file = { type: "notebook", format: "json", content: await newest(path) };
  await app.serviceManager.contents.save(name, file);
  storage.noteOrigin(name, { began: versions[path] });
  await app.commands.execute("docmanager:open", { path: name });
}

/** A browser may block all downloads but the first, so the student clicks each one. */
async function offerFreshStart() {
  const dialog = part("fresh");
  part("start-fresh").hidden = false;
  part("start-fresh").onclick = async () => {
    await saveAll();
    const links = await linksToWork();
    dialog.querySelector("ul").replaceChildren(...(links.length ? links : [words.no_work]));
    dialog.returnValue = "";
    dialog.showModal();
  };
  dialog.onclose = () => {
    if (dialog.returnValue !== "erase") return;
    sessionStorage.setItem(ERASING, "yes");
    location.replace(location.pathname); // the address may name a file that is about to go
  };
}

async function linksToWork() {
  const origins = storage.readOrigins();
  const items = [];
  for (const [path, file] of await storage.storedFiles()) {
    const version = await storage.versionOf(file).catch(() => "unknown");
    const isUntouched = [origins[path]?.began, ...Object.values(versions)].includes(version);
    const isHidden = /(^|\/)\./.test(path); // a saved game, or the id for the room
    if (file.type === "directory" || isUntouched || isHidden) continue;
    const item = document.createElement("li");
    const link = item.appendChild(document.createElement("a"));
    link.href = URL.createObjectURL(storage.asBlob(file));
    link.download = link.textContent = path;
    items.push(item);
  }
  return items;
}
