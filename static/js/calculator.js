// The calculator's page. It gives the files and the fields to a worker, and shows
// what comes back. There is no form, so nothing can be submitted.

import { showLeaderboard } from "./calculator-leaderboard.js";
import { tableReading } from "./calculator-reading.js";
import { byId, showOptions, showProblem, showReliability, showScores } from "./calculator-results.js";
import { showSurvey } from "./calculator-survey.js";
import { buttonOf, listedRowsName, onFilesChosen, replaceReading } from "./reading.js";
import { save } from "./save.js";

const pasted = /** @type {HTMLTextAreaElement} */ (byId("judgments"));
const picker = /** @type {HTMLInputElement} */ (byId("files"));
const design = /** @type {HTMLInputElement} */ (byId("judgments-design"));
const root = byId("calculator");

/** @param {string} name */
async function fetchAsset(name) {
  const response = await fetch(new URL(`../calculator/${name}`, import.meta.url));
  if (!response.ok) throw new Error(`${name} did not load`);
  return response.blob();
}

const module = fetchAsset("calculator.wasm.gz");
module.catch(() => {}); // It is reported once there is something to calculate.

/** @type {Worker | undefined} */
let worker;
let typing = 0;
/** How many jobs the worker has yet to finish. */
let jobs = 0;
/** The controls that need no new fit, as long as the worker that made the last one is kept. */
const quickControls = ["scale", "offer", "category", "first", "second"];

/** @param {string} status is empty when nothing is being calculated. */
function setStatus(status) {
  root.ariaBusy = String(status !== "");
  byId("status").textContent = status;
}

function stopWorker() {
  worker?.terminate();
  [worker, jobs] = [undefined, 0];
}

/** @param {string} cause */
function fail(cause) {
  stopWorker();
  setStatus("");
  showProblem(`The calculator stopped: ${cause}`);
}

/** @param {{problem: string, table: import("./calculator-reading.js").Table, options: Parameters<typeof showOptions>[0]}} reading */
function showReading({ problem, table, options }) {
  if (problem) showProblem(problem);
  else byId("problem").textContent = "";
  replaceReading(byId("reading"), [tableReading(table)]);
  byId("design").hidden = !table.AsksForDesign && !design.value;
  showOptions(options);
}

/** @param {MessageEvent} event */
function receive({ data: { stage, result } }) {
  if (stage === "rows") save(listedRowsName, new Blob([result], { type: "text/csv" }));
  if (stage === "reading") showReading(result), setStatus("Scoring…");
  if (stage === "leaderboard") showLeaderboard(result);
  if (stage === "scores") showScores(result), setStatus("Looking at each respondent…");
  if (stage === "survey") showSurvey(result), setStatus("Measuring reliability…");
  if (stage === "reliability") showReliability(result);
  if (stage === "done" && --jobs === 0) setStatus("");
  if (stage === "failed") fail(result);
}

/** @param {{button?: HTMLButtonElement, quick?: boolean}} cause */
async function calculate({ button, quick } = {}) {
  clearTimeout(typing);
  const loaded = await module.catch(() => fail("it could not be loaded. Reload the page."));
  if (!loaded) return;
  // Go cannot be interrupted, so a worker with an outdated job is replaced.
  if (jobs > 0 && !quick) stopWorker();
  const files = pasted.value.trim() ? [new File([pasted.value], "pasted text")] : [...(picker.files ?? [])];
  if (files.length === 0) {
    byId("reading").replaceChildren();
    showProblem("");
    return setStatus("");
  }
  setStatus("Reading…");
  worker ??= Object.assign(new Worker(new URL("calculator-worker.js", import.meta.url), { type: "module" }), {
    onmessage: receive,
    onerror: () => fail("it could not be loaded. Reload the page."),
  });
  const fields = new URLSearchParams(button ? [[button.name, button.value]] : []);
  for (const { name, value, type, checked } of /** @type {NodeListOf<HTMLInputElement>} */ (root.querySelectorAll("[data-fields] [name]:not(button)"))) {
    // The browser has decoded what was pasted.
    if ((type !== "checkbox" || checked) && !(name.endsWith("-encoding") && pasted.value.trim())) fields.append(name, value);
  }
  const named = [...files.map((file) => ({ field: "files", file })), ...[...(design.files ?? [])].map((file) => ({ field: design.name, file }))];
  jobs++;
  worker.postMessage({ module: loaded, files: named, fields: fields.toString() });
}

pasted.addEventListener("input", (event) => {
  picker.value = "";
  if (/** @type {InputEvent} */ (event).inputType === "insertFromPaste") design.value = "";
  clearTimeout(typing);
  typing = setTimeout(calculate, 300);
});

onFilesChosen((field) => {
  if (field === picker) pasted.value = design.value = "";
  calculate();
});

root.addEventListener("change", (event) => {
  const control = /** @type {HTMLInputElement} */ (event.target);
  if (control.closest("[data-fields]")) calculate({ quick: quickControls.includes(control.name) });
});

root.addEventListener("click", (event) => {
  const button = buttonOf(event);
  if (button) calculate({ button });
});

byId("example").addEventListener("click", async () => {
  const example = await fetchAsset("example.csv").catch(() => fail("the example could not be loaded."));
  if (!example) return;
  [pasted.value, picker.value, design.value] = [await example.text(), "", ""];
  calculate();
});

// A file may be dropped anywhere, since a near miss would make the browser leave the page.
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    root.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    picker.files = event.dataTransfer.files;
    picker.dispatchEvent(new Event("change", { bubbles: true }));
  });
}

// The browser may have kept the text or the files over a reload, or after Back.
addEventListener("pageshow", () => setTimeout(() => (pasted.value || picker.files?.length) && calculate()));
