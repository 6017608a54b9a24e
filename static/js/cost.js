// Keeps the cost of a new study current while its form is filled in. The server works it out, as it does for a draft.

const place = /** @type {HTMLElement} */ (document.querySelector("[data-cost]"));
const form = /** @type {HTMLFormElement} */ (place.closest("form"));
const zipNote = /** @type {HTMLElement} */ (form.querySelector("[data-zipped]"));
/** @type {AbortController | undefined} */
let asking;
/** @type {number | undefined} */
let typing;

function askSoon() {
  asking?.abort();
  clearTimeout(typing);
  place.ariaBusy = "true";
  typing = setTimeout(ask, 250);
}

// Each request carries the files, so wording counts only once its field is left.
form.addEventListener("input", ({ target }) => /** @type {HTMLElement} */ (target).matches("[type=number], [data-pasted]") && askSoon());
form.addEventListener("change", ({ target }) => /** @type {HTMLElement} */ (target).matches("[type=number], [data-pasted], #name") || askSoon());
for (const type of ["swapped", "read"]) document.addEventListener(type, askSoon);
// After Back or a reload, the browser restores what was typed.
addEventListener("pageshow", askSoon);

async function ask() {
  const data = new FormData(form);
  const media = /** @type {File[]} */ (data.getAll("media")).map(({ name }) => name).filter(Boolean);
  const listed = [...form.querySelectorAll("input[data-source]:not(#published), [data-pasted]")].some((source) => /** @type {HTMLInputElement} */ (source).value.trim());
  data.delete("media"); // They are large, and without a list their names stand for them.
  zipNote.hidden = listed || !media.some((name) => /\.zip$/i.test(name));
  if (!listed && zipNote.hidden) data.set("items", media.join("\n"));

  const { signal } = (asking = new AbortController());
  const html = await fetch(place.dataset.cost ?? "", { method: "POST", body: data, redirect: "error", signal })
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  if (signal.aborted) return;
  place.innerHTML = html || `<p class="muted">The server did not answer, so there are no figures just now.</p>`;
  place.ariaBusy = "false";
}
