// Runs the calculator's Go code off the main thread. Its content security policy
// lets it connect nowhere, so the page hands it the module with each job.

import "../calculator/wasm_exec.js";

/** @typedef {{module: Blob, files: {field: string, file: File}[], fields: string}} Job */

/**
 * What wasm_exec.js and the running module add to the global object.
 * @typedef {object} Bridge
 * @property {new () => {importObject: WebAssembly.Imports, run(instance: WebAssembly.Instance): void}} Go
 * @property {(files: {field: string, name: string, data: Uint8Array}[], fields: string, report: (stage: string, json: string) => void) => string | null | undefined} calculate
 */
const bridge = /** @type {typeof globalThis & Bridge} */ (globalThis);

/** @type {Promise<void> | undefined} */
let started;

/** @param {Blob} module */
async function start(module) {
  const go = new bridge.Go();
  const wasm = await new Response(module.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  go.run((await WebAssembly.instantiate(wasm, go.importObject)).instance);
}

/** @param {File} file */
async function bytesOf(file) {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Error(`${file.name} cannot be read. If you have edited it, choose it again.`);
  }
}

// Reading a file takes a while, so jobs wait their turn.
let queue = Promise.resolve();
onmessage = (/** @type {MessageEvent<Job>} */ { data }) => (queue = queue.then(() => run(data)));

/** @param {Job} job */
async function run({ module, files, fields }) {
  const report = (/** @type {string} */ stage, /** @type {string} */ json) => postMessage({ stage, result: JSON.parse(json) });
  try {
    await (started ??= start(module));
    const contents = await Promise.all(files.map(async ({ field, file }) => ({ field, name: file.name, data: await bytesOf(file) })));
    const failure = bridge.calculate(contents, fields, report);
    // Go answers null when all went well, and nothing if it ran out of memory.
    if (failure !== null) throw new Error(failure ?? "the files are too large for the browser. Score them with the extrema command.");
    postMessage({ stage: "done" });
  } catch (error) {
    postMessage({ stage: "failed", result: /** @type {Error} */ (error).message });
  }
}
