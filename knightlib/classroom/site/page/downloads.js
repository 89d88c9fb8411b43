// Notice any download that fails. JupyterLite and Pyodide only note some of them in the console,
// and then wait for ever or go on without that part.

/**
 * Makes `fetch` report each request under `folders` that is refused or cut short.
 * @param {URL[]} folders @param {() => void} onFailure
 * @param {{ cache?: RequestCache, mayBeMissing?: boolean }} how
 */
export function watchDownloads(folders, onFailure, { cache, mayBeMissing } = {}) {
  const plainFetch = globalThis.fetch;
  globalThis.fetch = async (resource, options) => {
    const address = new URL(resource instanceof Request ? resource.url : resource, location.href);
    if (!folders.some((folder) => address.href.startsWith(folder.href))) {
      return plainFetch(resource, options);
    }
    try {
      const reply = await plainFetch(resource, { cache, ...options });
      await reply.clone().arrayBuffer(); // a cut shows only when the body is read
      if (!reply.ok && !(mayBeMissing && reply.status === 404)) onFailure();
      return reply;
    } catch (error) {
      if (!options?.signal?.aborted) onFailure();
      throw error;
    }
  };
}

export const FAILED = "knightlib download failed";

/**
 * The same for scripts, and for the workers that Python runs in, which send FAILED from python.js.
 * @param {() => void} onFailure
 */
export function watchScripts(onFailure) {
  /** @param {Event} event */
  const ifScript = (event) => event.target instanceof HTMLScriptElement && onFailure();
  window.addEventListener("error", ifScript, { capture: true });
  window.Worker = class extends Worker {
    /** @param {string | URL} address @param {WorkerOptions} [options] */
    constructor(address, options) {
      super(address, options);
      let hasReplied = false;
      this.addEventListener("message", ({ data }) => {
        // A worker's first reply is to the request to start. It throws if python.js itself is lost.
        if (data === FAILED || (!hasReplied && data?.name === "throw")) onFailure();
        if (data?.id) hasReplied = true;
      });
      // An ErrorEvent comes from code that ran, and a plain one from code that never arrived.
      this.addEventListener("error", (event) => event instanceof ErrorEvent || onFailure());
    }
  };
}
