// Keeps a dashboard current. Each event holds the page's changing parts, by their ids.

const status = /** @type {HTMLElement} */ (document.querySelector("[data-events]"));
const retryPause = 2000;
/** @type {EventSource | undefined} */
let stream;
let retry = 0;
let failures = 0;
let latest = "";
/** Whether an update waits because it would have replaced text that is selected. */
let postponed = false;

// A hidden tab gives its connection back: a browser has only six for a site.
function connect() {
  disconnect();
  if (document.hidden) return;
  stream = new EventSource(status.dataset.events ?? "");
  stream.onmessage = ({ data }) => {
    failures = 0;
    status.textContent = "";
    latest = data;
    update();
  };
  // Left alone, the browser would give up for good on a proxy's error page.
  stream.onerror = () => {
    disconnect();
    retry = setTimeout(connect, failures === 0 ? retryPause / 4 : retryPause);
    if (++failures === 2) status.textContent = "This page has stopped updating, and is trying to connect again. If that lasts, reload it.";
  };
}

function disconnect() {
  stream?.close();
  clearTimeout(retry);
}

function update() {
  postponed = false;
  const parts = Object.assign(document.createElement("template"), { innerHTML: latest });
  for (const part of [...parts.content.children]) {
    const old = document.getElementById(part.id);
    if (old && isSelected(old)) postponed = true;
    else patch(old, part);
  }
}

/** @param {Element} part */
function isSelected(part) {
  const selection = getSelection();
  return selection?.isCollapsed === false && selection.containsNode(part, true);
}

/**
 * Changes only what differs, so that focus stays where it is.
 * @param {Node | null} old
 * @param {Node} fresh
 */
function patch(old, fresh) {
  if (!old || old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element && old.tagName === fresh.tagName)) return void old.parentNode?.replaceChild(fresh, old);
  if (old instanceof HTMLDetailsElement) fresh.toggleAttribute("open", old.open); // What the reader unfolded stays so.
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (old.localName === "extrema-chart") return; // It draws its own children.
  // A form's refusal is the page's own, and stays until the form is sent again.
  const oldChildren = [...old.childNodes].filter((child) => !(child instanceof Element && child.hasAttribute("data-refusal")));
  const freshChildren = [...fresh.childNodes];
  freshChildren.forEach((child, i) => (oldChildren[i] ? patch(oldChildren[i], child) : old.append(child)));
  oldChildren.slice(freshChildren.length).forEach((child) => child.remove());
}

document.addEventListener("selectionchange", () => postponed && update());
document.addEventListener("visibilitychange", connect);
connect();
