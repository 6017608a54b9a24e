// Shows how a form's files are read as soon as they are chosen, and again after each
// correction. The files stay in their fields, so the server need keep nothing.

import { buttonOf, listedRowsName, onFilesChosen, replaceReading } from "./reading.js";
import { clearRefusal, post, progressBar, refusalIn, refuse } from "./requests.js";
import { save } from "./save.js";

/** @type {XMLHttpRequest | undefined} */
let reading;
/** @type {number | undefined} */
let typing;

const noAnswer = "The files could not be sent. If you have edited one, choose it again.";

onFilesChosen((field) => {
  const place = field.hasAttribute("data-source") && placeOf(field);
  const other = field.form?.elements.namedItem(field.dataset.replaces ?? "");
  if (other instanceof HTMLInputElement) other.value = "";
  if (place) read(place);
});

document.addEventListener("change", (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target);
  const place = field.type !== "file" && placeOf(field);
  if (place && (field.hasAttribute("data-source") || (place.contains(field) && !field.hasAttribute("data-inert")))) read(place);
});

document.addEventListener("click", (event) => {
  const button = buttonOf(event);
  const place = button && placeOf(button);
  if (place) (button.name === "download" ? download : read)(place, button);
});

// A list that is typed line by line needs no reading, but one that is showing must stay true.
document.addEventListener("input", (event) => {
  const field = /** @type {HTMLTextAreaElement} */ (event.target);
  const place = field.hasAttribute("data-pasted") && placeOf(field);
  if (place && (place.hasChildNodes() || (event instanceof InputEvent && event.inputType === "insertFromPaste"))) {
    clearTimeout(typing);
    typing = setTimeout(read, 300, place);
  }
});

// A change of preset may have taken away a file that was read.
document.addEventListener("swapped", () => {
  const place = document.querySelector("#tuples-part ~ [data-reading]");
  if (place instanceof HTMLElement && place.hasChildNodes()) read(place);
});

// After Back, the browser still has the files in their fields.
addEventListener("pageshow", () => setTimeout(() => {
  const place = document.querySelector("[data-reading]");
  if (place instanceof HTMLElement && sourcesOf(place).some((source) => source.files?.length)) read(place);
}));

// A form may have only so many fields, and a role that was not changed says nothing.
document.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (/-role-\d+$/.test(name) && value === "") formData.delete(name);
}, true);

/**
 * @param {HTMLInputElement | HTMLTextAreaElement | HTMLButtonElement} field
 * @returns {HTMLElement | null | undefined}
 */
const placeOf = (field) => field.form?.querySelector("[data-reading]");

const sourcesOf = (/** @type {HTMLElement} */ place) =>
  /** @type {HTMLInputElement[]} */ ([...(place.closest("form")?.querySelectorAll("[type=file][data-source], [data-pasted]") ?? [])]);

/**
 * @param {HTMLElement} place
 * @param {HTMLButtonElement | undefined} button
 * @param {XMLHttpRequestResponseType} responseType
 */
function send(place, button, responseType) {
  const data = new FormData(/** @type {HTMLFormElement} */ (place.closest("form")));
  data.delete("media"); // Media are large, and do not change how the list is read.
  if (button) data.set(button.name, button.value);
  const progress = progressBar();
  place.prepend(progress);
  place.ariaBusy = "true";
  const request = post(place.dataset.reading ?? "", data, progress, responseType);
  request.onloadend = () => {
    progress.remove();
    place.ariaBusy = "false";
  };
  // The corrections stay, for the same file once it can be sent.
  request.onerror = () => refuse(noAnswer, (notice) => place.prepend(notice));
  return request;
}

/**
 * @param {HTMLElement} place
 * @param {HTMLButtonElement} [button]
 */
function read(place, button) {
  reading?.abort();
  clearRefusal();
  if (!sourcesOf(place).some((source) => source.value.trim())) return place.replaceChildren();
  const request = (reading = send(place, button, "document"));
  request.onload = () => {
    const page = request.responseXML;
    if (request.status === 200 && page) replaceReading(place, [...page.body.childNodes]);
    else refuse(refusalIn(page) ?? noAnswer, (notice) => place.replaceChildren(notice));
    document.dispatchEvent(new Event("read"));
  };
}

/**
 * @param {HTMLElement} place
 * @param {HTMLButtonElement} button
 */
function download(place, button) {
  const request = send(place, button, "blob");
  request.onload = () => (request.response.type === "text/csv" ? save(listedRowsName, request.response) : read(place));
}
