// Puts the example's file into its field, as if it had been chosen there.

const link = /** @type {HTMLAnchorElement} */ (document.querySelector("[data-example]"));
const field = /** @type {HTMLInputElement} */ (document.getElementById("files"));

addEventListener("load", async () => {
  const chosen = new DataTransfer();
  chosen.items.add(new File([await (await fetch(link.href)).blob()], link.download));
  field.files = chosen.files;
  field.dispatchEvent(new Event("change", { bubbles: true }));
});
