// Shows the calculator's results for data that have a survey's shape.

import { byId, element } from "./calculator-results.js";
import { save } from "./save.js";

/**
 * @typedef {{headline: string, reading: string, chart: object | null, columns: string[] | null,
 *   rows: {label: string, cells: string[]}[] | null, notes: string[] | null}} Panel
 * @typedef {{problem: string, panels: Panel[], items: {value: string, label: string}[], csv: string}} Survey
 */

/** @type {Survey | null} */
let shown = null;

/** @param {Survey | null} result is null for data of another shape. */
export function showSurvey(result) {
  const survey = result?.problem ? null : result;
  byId("survey-problem").textContent = result?.problem ?? "";
  byId("survey-problem").hidden = !result?.problem;
  byId("survey").hidden = !survey;
  // The boxes stay as they are while the items do, so that they keep their ticks and the focus.
  if (JSON.stringify(survey?.items) !== JSON.stringify(shown?.items)) byId("offer").replaceChildren(...(survey?.items ?? []).map(checkbox));
  shown = survey;
  document.querySelectorAll("[data-panel]").forEach((place, i) => place.replaceChildren(...(survey ? contents(survey.panels[i]) : [])));
}

function checkbox(/** @type {Survey["items"][0]} */ { value, label }) {
  return element("label", "check", Object.assign(document.createElement("input"), { type: "checkbox", name: "offer", value }), element("bdi", "", label));
}

function contents(/** @type {Panel} */ { headline, reading, chart, columns, rows, notes }) {
  const heading = element("div", "stack tight", element("h2", "", headline), element("p", "muted", reading));
  if (!chart) return [heading];
  const plot = element("extrema-chart", "");
  plot.dataset.chart = JSON.stringify(chart);
  const table = element("table", "",
    element("thead", "", element("tr", "", ...(columns ?? []).map((column, i) => element("th", i > 0 ? "number" : "", column)))),
    element("tbody", "", ...(rows ?? []).map(({ label, cells }) =>
      element("tr", "", element("th", "wrapping", element("bdi", "", label)), ...cells.map((cell) => element("td", "number", cell))))));
  const scroller = Object.assign(element("div", "table-scroll", table), { role: "region", ariaLabel: headline, tabIndex: 0 });
  return [heading, plot, element("ul", "reasons", ...(notes ?? []).map((note) => element("li", "", note))), element("details", "", element("summary", "", "The figures"), scroller)];
}

byId("download-respondents").addEventListener("click", () => save("respondents.csv", new Blob([shown?.csv ?? ""], { type: "text/csv" })));
