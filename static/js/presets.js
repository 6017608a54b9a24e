// Changes the kind of a new study in place, so that the name, the items and the chosen
// files stay. A part that is taken out is kept, with what was typed, for a change back.

import { clearRefusal, fetchPage, refuse } from "./requests.js";

/** @type {Map<string, HTMLElement>} */
const takenOut = new Map();
const keyOf = (/** @type {HTMLElement} */ part) => `${part.id} ${part.dataset.variant}`;
const partsOf = (/** @type {Document} */ page) => /** @type {NodeListOf<HTMLElement>} */ (page.querySelectorAll("[data-variant]"));
/** @type {HTMLAnchorElement | undefined} */
let wanted;

document.addEventListener("click", (event) => {
  const link = /** @type {HTMLElement} */ (event.target).closest(".presets a");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  choose(link);
});

/** @param {HTMLAnchorElement} link */
async function choose(link) {
  wanted = link;
  const parts = partsOf(await fetchPage(link.href));
  if (wanted !== link) return;
  if (parts.length === 0) return refuse("The kind of study could not be changed. What you typed is still here: try again.", (notice) => link.parentElement?.after(notice));
  const home = link.closest("[data-variant]")?.id;
  for (const part of partsOf(document)) takenOut.set(keyOf(part), part);
  for (const part of parts) document.getElementById(part.id)?.replaceWith(takenOut.get(keyOf(part)) ?? part);
  /** @type {HTMLElement | null} */ (document.querySelector(`#${home} .presets [aria-current]`))?.focus();
  history.replaceState(null, "", link.href);
  clearRefusal();
  document.dispatchEvent(new Event("swapped"));
}
