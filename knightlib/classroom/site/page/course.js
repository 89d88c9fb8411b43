// The bar above the notebook, and what must happen before JupyterLite starts.
// If one of these jobs fails, the others and the lessons go on.

import * as storage from "./storage.js";

const ERASING = "knightlib erasing";
const NARROW = 700; // pixels
const SLOW = 120_000; // milliseconds

/** @param {string} id @returns {any} */
const part = (id) => document.getElementById(`kl-${id}`);

/** @type {{ words: Record<string, string>, versions: Record<string, string>, python: string }} */
let course;

/** @param {string} text */
function say(text) {
  part("status").textContent = text;
  window.dispatchEvent(new Event("resize")); // the bar may have grown
}

export async function beforeJupyter() {
  if (document.readyState === "loading") {
    await new Promise((ready) => document.addEventListener("DOMContentLoaded", ready));
  }
  course = JSON.parse(part("course").textContent);
  await beTheOnlyTab().catch(console.warn);
  if (sessionStorage.getItem(ERASING)) {
    sessionStorage.removeItem(ERASING);
    await storage.eraseAll().catch(console.warn);
  }
  const outdated = await followNewBuild().catch(() => []);
  say(course.words.loading);
  jupyter().then((app) => {
    for (const job of [fitTheScreen, watchPython, offerFreshStart]) job(app).catch(console.warn);
    for (const path of outdated) offerNewVersion(app, path);
  });
}

/** Two tabs would each save their own copy of a lesson over the other's. */
async function beTheOnlyTab() {
  const name = `knightlib ${storage.HOME.pathname}`;
  const { held = [] } = await navigator.locks.query();
  if (held.some((lock) => lock.name === name)) say(course.words.other_tab);
  await new Promise((granted) => {
    navigator.locks.request(name, () => new Promise(() => granted(true))); // never given back
  });
}

/** Drops each untouched copy that a new build replaces. Returns the touched ones. */
async function followNewBuild() {
  const files = await storage.storedFiles();
  const origins = storage.readOrigins();
  const outdated = [];
  for (const [path, version] of Object.entries(course.versions)) {
    const file = files.get(path);
    const { began, offered } = origins[path] ?? {};
    const theirs = file ? await storage.versionOf(file).catch(() => "unknown") : began;
    const isUntouched = theirs === began || theirs === version;
    if (began === version) continue;
    if (isUntouched) {
      if (began) await newest(path); // or the browser's cache could give the old one again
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
  return (await fetch(address, { cache: "reload" })).json();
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

/** @param {any} app */
async function watchPython(app) {
  let isReady = false;
  /** @param {string} text */
  const unlessReady = (text) => isReady || say(text);
  fetch(course.python, { method: "HEAD" }).then(
    (reply) => reply.ok || unlessReady(course.words.failed),
    () => unlessReady(course.words.failed),
  );
  setTimeout(() => {
    if (part("status").textContent === course.words.loading) unlessReady(course.words.slow);
  }, SLOW);
  /** @type {any} */ let kernel;
  while (!kernel) {
    await new Promise((later) => setTimeout(later, 300));
    kernel = app.shell.currentWidget?.sessionContext?.session?.kernel;
  }
  await kernel.requestExecute({ code: "", silent: true }).done.catch(console.warn);
  isReady = true;
  say("");
}

/** @param {any} app @param {string} path */
function offerNewVersion(app, path) {
  const line = part("offers").appendChild(document.createElement("p"));
  line.append(course.words.new_version.replace("{name}", () => path));
  /** @param {string} label @param {() => Promise<void>} act */
  function addButton(label, act) {
    const button = line.appendChild(document.createElement("button"));
    button.textContent = label;
    button.onclick = async () => {
      await act();
      storage.noteOrigin(path, { offered: course.versions[path] });
      line.remove();
      window.dispatchEvent(new Event("resize"));
    };
  }
  addButton(course.words.open_beside, () => openBeside(app, path));
  addButton(course.words.no_thanks, async () => {});
  window.dispatchEvent(new Event("resize"));
}

/** @param {any} app @param {string} path */
async function openBeside(app, path) {
  const taken = new Set([...(await storage.storedFiles()).keys(), ...Object.keys(course.versions)]);
  let name = path;
  for (let number = 2; taken.has(name); number++) {
    name = path.replace(/\.ipynb$/, `-version-${number}.ipynb`);
  }
  const file = { type: "notebook", format: "json", content: await newest(path) };
  await app.serviceManager.contents.save(name, file);
  await app.commands.execute("docmanager:open", { path: name });
}

/** A browser may block all downloads but the first, so the student clicks each one. @param {any} app */
async function offerFreshStart(app) {
  const dialog = part("fresh");
  part("start-fresh").hidden = false;
  part("start-fresh").onclick = async () => {
    for (const { context } of app.shell.widgets("main")) {
      if (context?.model.dirty) await context.save();
    }
    const links = await linksToWork();
    dialog.querySelector("ul").replaceChildren(...(links.length ? links : [course.words.no_work]));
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
    if (file.type === "directory" || version === origins[path]?.began) continue;
    const item = document.createElement("li");
    const link = item.appendChild(document.createElement("a"));
    link.href = URL.createObjectURL(storage.asBlob(file));
    link.download = link.textContent = path;
    items.push(item);
  }
  return items;
}
