// Shows what package calculator computed. Users' text goes in only as text nodes.

import { save } from "./save.js";

/**
 * @typedef {{rank: number, item: string, block?: string, values: (number | null)[]}} Row
 * @typedef {{headline: string, reading: string, warnings: string[] | null, notes: string[] | null, columns: {heading: string, places: number}[], rows: Row[], charts: object[], csv: string}} Scores
 * @typedef {{figures: Record<string, string>, notes: string[] | null, variant: string}} Reliability
 */

export const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string | null)} children
 */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter((child) => child !== null));
  return made;
}

export const usersText = (/** @type {string} */ text, longest = 300) => element("bdi", "", text.length > longest ? `${text.slice(0, longest)}…` : text);
export const listNotes = (/** @type {string} */ id, /** @type {string[] | null} */ notes) =>
  byId(id).replaceChildren(...(notes ?? []).map((note) => element("li", note.startsWith(" ") ? "detail" : "", note)));

/**
 * @param {number | null} x
 * @param {number} places
 */
export function decimal(x, places) {
  return x?.toLocaleString("en", { minimumFractionDigits: places, maximumFractionDigits: places, signDisplay: "negative" }).replace("-", "−") ?? "–";
}

/** Hides the results, so that none outlives its data. The problem may be empty. */
export function showProblem(/** @type {string} */ problem) {
  byId("problem").textContent = problem;
  byId("results").hidden = true;
}

/** @param {Record<string, {value: string, label: string}[]>} options has the entries of each list that depends on the files. */
export function showOptions(options) {
  for (const [name, entries] of Object.entries(options)) {
    const list = /** @type {HTMLSelectElement} */ (byId(name));
    list.replaceChildren(...entries.map(({ value, label }) => new Option(label, value, false, value === list.value)));
  }
  byId("dimension").parentElement?.toggleAttribute("hidden", !(options.dimension?.length > 1));
}

const pageRows = 25;
/** @type {Scores} */
let scores;
let shownRows = pageRows;

/** @param {Scores} result */
export function showScores(result) {
  [scores, shownRows] = [result, pageRows];
  byId("results").hidden = false;
  byId("headline").textContent = scores.headline;
  byId("summary").textContent = scores.reading;
  listNotes("score-warnings", scores.warnings);
  listNotes("score-notes", scores.notes);
  showReliability(null);
  showRows();
  document.querySelectorAll("#plots extrema-chart").forEach((chart, i) => chart.setAttribute("data-chart", JSON.stringify(scores.charts[i])));
}

function showRows() {
  const wanted = folded(/** @type {HTMLInputElement} */ (byId("search")).value.trim());
  const rows = scores.rows.filter((row) => folded(row.item).includes(wanted));
  const line = (/** @type {Row} */ { rank, item, block, values }) =>
    element("tr", "",
      element("td", "rank", decimal(rank || null, 0)),
      element("th", "", usersText(item), ...(block ? [" ", element("span", "badge", usersText(block, 40))] : [])),
      ...values.map((value, i) => element("td", i === 0 ? "number result" : "number", decimal(value, scores.columns[i].places))));
  byId("scores").querySelector("table")?.replaceChildren(
    element("thead", "", element("tr", "", element("th", "", "Rank"), element("th", "", "Item"), ...scores.columns.map((c) => element("th", "number", c.heading)))),
    element("tbody", "", ...rows.slice(0, shownRows).map(line)),
  );
  byId("shown").textContent = `${decimal(Math.min(shownRows, rows.length), 0)} of ${decimal(rows.length, 0)} shown`;
  byId("more").hidden = rows.length <= shownRows;
}

/** @param {Reliability | null} reliability is null while it is being measured. */
export function showReliability(reliability) {
  for (const place of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-figure]"))) {
    const figure = reliability?.figures[place.dataset.figure ?? ""];
    place.textContent = reliability ? decimal(figure ? Number(figure) : null, 3) : "…";
    place.title = figure ?? "";
  }
  if (reliability) byId("reliability").dataset.design = reliability.variant;
  listNotes("reliability-notes", reliability?.notes ?? null);
}

byId("search").addEventListener("input", showRows);
byId("more").addEventListener("click", () => ((shownRows += 4 * pageRows), showRows()));
byId("download").addEventListener("click", () => save("scores.csv", new Blob([scores.csv], { type: "text/csv" })));

/** Returns a text as a search sees it: without case or accents. Capitals make one of ß and ss, and of σ and ς. */
function folded(/** @type {string} */ text) {
  return text.normalize("NFKD").toUpperCase().replace(/[\p{Mn}&&\p{Diacritic}]/gv, "").normalize();
}
