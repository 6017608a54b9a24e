// Shows the calculator's leaderboard. Users' text goes in only as text nodes.

import { byId, decimal, element, listNotes, usersText } from "./calculator-results.js";
import { save } from "./save.js";

/**
 * @typedef {number | null} Figure
 * @typedef {object} Leaderboard
 * @property {string} headline
 * @property {string[] | null} details
 * @property {string[] | null} notes
 * @property {{system: string, score: Figure, low: Figure, high: Figure, rank: Figure, rank_low: Figure, rank_high: Figure, win_rate: Figure}[]} systems
 * @property {{system: string, cells: {text: string, outcome: string, title: string}[]}[]} matrix
 * @property {string} duel
 * @property {{prompt: string, first_win_rate: number, second_win_rate: number}[]} prompts
 * @property {string[]} methods
 * @property {Record<string, {value: string, label: string}[]>} options
 * @property {Record<string, string>} chosen
 * @property {Record<string, string>} files
 */

const percent = (/** @type {Figure} */ share) => (share === null ? "–" : `${decimal(100 * share, 0)}%`);
const cells = (/** @type {string} */ tag, /** @type {(string | Node)[]} */ ...texts) => texts.map((text) => element(tag, "number", text));

/**
 * @param {string} id
 * @param {HTMLElement[]} headings
 * @param {HTMLElement[][]} rows
 */
function fillTable(id, headings, rows) {
  byId(id).hidden = rows.length === 0;
  byId(id).querySelector("table")?.replaceChildren(
    element("thead", "", element("tr", "", ...headings)),
    element("tbody", "", ...rows.map((row) => element("tr", "", ...row))),
  );
}

/** @param {Leaderboard | null} board is null where the judgments have no prompts. */
export function showLeaderboard(board) {
  byId("leaderboard").hidden = !board;
  if (!board) return;
  byId("verdict").textContent = board.headline;
  byId("verdict-details").textContent = board.details?.join(" ") ?? "";
  byId("duel").textContent = board.duel;
  listNotes("leaderboard-notes", board.notes);
  byId("methods").replaceChildren(...board.methods.map((text) => element("p", "", text)));
  for (const [name, entries] of Object.entries(board.options)) {
    byId(name).replaceChildren(...entries.map(({ value, label }) => new Option(label, value, false, value === board.chosen[name])));
  }
  byId("category").parentElement?.toggleAttribute("hidden", board.options.category.length < 3);

  fillTable("systems", [element("th", "", "Rank"), element("th", "", "System"), ...cells("th", "Score", "95% interval", "Ranks by one test", "Won")],
    board.systems.map((s) => [
      element("td", "rank", decimal(s.rank, 0)), element("th", "", usersText(s.system)), element("td", "number result", decimal(s.score, 2)),
      ...cells("td", s.low === null ? "–" : `${decimal(s.low, 2)} to ${decimal(s.high, 2)}`, [...new Set([s.rank_low, s.rank_high])].join("–"), percent(s.win_rate)),
    ]));
  fillTable("matrix", [element("td", ""), ...board.matrix.map((row) => element("th", "", usersText(row.system, 24)))],
    board.matrix.map((row) => [
      element("th", "", usersText(row.system, 40)),
      ...row.cells.map(({ text, outcome, title }) => Object.assign(element("td", outcome, text), { title })),
    ]));
  fillTable("prompts", [element("th", "", "Prompt"), ...[board.chosen.first, board.chosen.second].map((name) => element("th", "number", usersText(name, 24), " won"))],
    board.prompts.map((p) => [element("th", "", usersText(p.prompt)), ...cells("td", percent(p.first_win_rate), percent(p.second_win_rate))]));

  for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-file]"))) {
    const name = button.dataset.file ?? "";
    button.onclick = () => save(name, new Blob([board.files[name]]));
  }
}
