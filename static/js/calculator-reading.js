// Shows a preview.Table, as tableReading in views/setup/reading.templ does for uploads.

import { element } from "./calculator-results.js";

/**
 * @typedef {{Name: string, Label: string, Value: string, Hint: string, Kind: string, Options: {Value: string, Label: string}[] | null}} Control
 * @typedef {{File: string, Summary: string, Candidates: Control[] | null, Switches: Control[], More: Control[], Unfolded: boolean, AsksForDesign: boolean,
 *   Reset: Control | null, Columns: {Name: string, Used: boolean, Role: Control}[] | null, Rows: {Text: string, Direction: string}[][] | null, Faults: string[] | null,
 *   Skip: Control | null, Download: Control | null, Similar: string[] | null, Remarks: string[] | null, OtherFiles: string[] | null}} Table
 */

/** @param {Control} control */
function field({ Name: name, Label, Value: value, Hint, Kind: type, Options }) {
  const input = Options
    ? element("select", "", ...Options.map((option) => new Option(option.Label, option.Value, false, option.Value === value)))
    : Object.assign(element("input", ""), { type: type || "text", value: type === "checkbox" ? "on" : value, checked: value !== "" });
  Object.assign(input, { name, id: name });
  if (type === "hidden") return input;
  if (type === "checkbox") return element("label", "check", input, element("span", "", Label));
  return element("div", "field", Object.assign(element("label", "", Label), { htmlFor: name }), input, Hint && element("p", "hint", Hint));
}

const button = (/** @type {Control | null} */ control, className = "") =>
  control && Object.assign(element("button", className, control.Label), { type: "button", name: control.Name, value: control.Value });

const list = (/** @type {string[]} */ lines) => element("ul", "", ...lines.map((line) => element("li", "", line)));

const details = (/** @type {string} */ id, /** @type {string} */ summary, /** @type {Node} */ content, open = false) =>
  Object.assign(element("details", "", element("summary", "", summary), content), { id, open });

/** @param {Table} table */
function firstRows({ Columns, Rows }) {
  if (!Columns) return null;
  const head = Columns.map(({ Name, Used, Role }) => element("th", Used ? "used" : "", field(Role), element("bdi", "", Name)));
  const rows = (Rows ?? []).slice(0, 4).map((row) => element("tr", "", ...row.map(({ Text, Direction: dir }, i) =>
    element("td", Columns[i].Used ? "" : "muted", Object.assign(element("bdi", "", Text), { dir })))));
  const table = element("table", "", element("thead", "", element("tr", "", ...head)), element("tbody", "", ...rows));
  return Object.assign(element("div", "table-scroll", table), { role: "region", ariaLabel: "First rows", tabIndex: 0 });
}

/** @param {Table} t */
export const tableReading = (t) =>
  element("div", "stack",
    t.Candidates && Object.assign(element("div", "candidates", ...t.Candidates.map((c) => button(c))), { role: "group", ariaLabel: "Ways to read the file" }),
    element("div", "row apart bottom",
      element("div", "stack tight grow", element("h2", "", "How ", element("bdi", "", t.File), " was read"), element("p", "muted", t.Summary)),
      element("div", "row switches", ...t.Switches.map(field), button(t.Reset, "small quiet"))),
    firstRows(t),
    t.Faults && element("div", "notice caution stack tight", list(t.Faults), element("div", "row apart", t.Skip && field(t.Skip), button(t.Download, "small"))),
    t.Similar && element("div", "notice caution",
      element("p", "", "Items that differ only in spacing, case or punctuation are kept apart. If they are the same, correct the file."), list(t.Similar)),
    ...(t.Remarks ?? []).map((remark) => element("p", "notice", remark)),
    t.OtherFiles && details("other-files", `Other files (${t.OtherFiles.length})`, list(t.OtherFiles)),
    details("corrections", "More options", element("div", "columns", ...t.More.map(field)), t.Unfolded));
