// Evaluates to the helpers that the Go side calls. Each throws until the page is ready for it.
(() => {
  const controls = "a[href], button, input, select, textarea, summary, label, option, [role], [tabindex]";
  const fields = "input, select, textarea";

  /** @param {string | null | undefined} text */
  const squeeze = (text) => (text ?? "").replace(/\s+/g, " ").trim();

  /** @param {HTMLElement} element */
  const names = (element) =>
    [
      element.getAttribute("aria-label"),
      element.getAttribute("placeholder"),
      element.matches("input[type=submit], input[type=button]") ? element.value : null,
      ...(element.matches(fields) ? [] : [element.innerText, element.textContent]),
      ...[...(element.labels ?? [])].map((label) => label.innerText),
    ].map(squeeze);

  /** @param {string} selector */
  function select(selector) {
    try {
      return [...document.querySelectorAll(selector)];
    } catch {
      return []; // Plain words need not be a valid selector.
    }
  }

  /**
   * Finds the first match in the document, or the innermost where matches nest.
   * @param {string} target
   * @param {string} kinds selects the elements that may be found by name
   * @param {boolean} [evenHidden]
   * @returns {HTMLElement}
   */
  function find(target, kinds, evenHidden = false) {
    if (document.readyState !== "complete") throw "the page is still loading";
    const shown = (/** @type {Element} */ element) => evenHidden || element.checkVisibility({ visibilityProperty: true });
    const named = (/** @type {(name: string) => boolean} */ test) => {
      const matches = select(kinds).filter((element) => shown(element) && names(element).some(test));
      return matches.find((outer) => !matches.some((inner) => inner !== outer && outer.contains(inner)));
    };
    const found = named((name) => name === target) ?? select(target).find(shown) ?? named((name) => name.includes(target));
    if (!found) throw "nothing visible matches";
    return found;
  }

  return {
    /** Returns where a click reaches the target, or a label of it. @param {string} target */
    point(target) {
      const element = find(target, controls);
      if (element.matches(":disabled")) throw "it is disabled";
      if (element.closest("section")?.querySelector("[data-cost][aria-busy=true]")) throw "the cost above it is about to change, and to move it";
      for (const surface of [element, ...(element.labels ?? [])]) {
        surface.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
        for (const box of surface.getClientRects()) {
          const x = box.x + box.width / 2;
          const y = box.y + box.height / 2;
          if (surface.contains(document.elementFromPoint(x, y))) return { x, y };
        }
      }
      throw "something else covers it";
    },

    /** @param {string} target @param {string} value */
    fill(target, value) {
      const field = find(target, fields);
      if (field.matches(":disabled, [readonly]")) throw "it cannot be edited";
      if (field instanceof HTMLSelectElement) {
        const option = [...field.options].find((option) => option.value === value || option.label === value);
        if (!option) throw "it has no such option";
        value = option.value;
      }
      field.focus();
      field.value = value;
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    },

    /** @param {string} target */
    fileInput: (target) => find(target, "input[type=file]", true),

    /** @param {string} target */
    text(target) {
      const element = find(target, fields);
      return element.matches(fields) ? element.value : element.innerText.trim();
    },

    /** @param {string} text */
    shows(text) {
      if (document.readyState !== "complete") throw "the page is still loading";
      if (!squeeze(document.body.innerText).includes(squeeze(text))) throw "it is not there";
    },
  };
})()
