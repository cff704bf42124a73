// Builds elements. Strings always become text nodes, so nothing from a user or a file is ever markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * Replaces an element's children, leaving out the empty ones.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes `false`, `null` and `undefined` are left out
 * @param {Child[]} children
 * @returns {E}
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {Element} control
 * @param {boolean} enabled
 */
export function enable(control, enabled) {
  control.setAttribute("aria-disabled", String(!enabled));
}

/**
 * @param {Element} control
 * @returns {boolean}
 */
export function isEnabled(control) {
  return control.getAttribute("aria-disabled") !== "true";
}

/**
 * Resolves after `ms`, or at once when `signal` fires.
 * @param {number} ms
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function pause(ms, signal) {
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", done);
      resolve();
    };
    const timer = setTimeout(done, ms);
    signal.addEventListener("abort", done);
    if (signal.aborted) done();
  });
}

/**
 * Opens another view, unless the user has left this one while it waited for the server.
 * @param {string} hash
 * @param {AbortSignal} signal fires when the user leaves the current view
 */
export function go(hash, signal) {
  if (!signal.aborted) location.hash = hash;
}

/**
 * Makes abort signals for repeated work, of which only the latest round matters.
 * @param {AbortSignal} signal
 * @returns {() => AbortSignal} aborts the previous round, and returns the signal of a new one
 */
export function rounds(signal) {
  let round = new AbortController();
  return () => {
    round.abort();
    round = new AbortController();
    return AbortSignal.any([signal, round.signal]);
  };
}

/**
 * Changes the address without opening a view or adding a step to the browser's history.
 * @param {string} hash
 * @param {AbortSignal} signal fires when the user leaves the current view
 * @param {unknown} [state] what the history keeps with the address
 */
export function replaceAddress(hash, signal, state = null) {
  try {
    if (!signal.aborted) history.replaceState(state, "", hash);
  } catch {
    // Browsers limit how often this is done, and a held key can pass that limit. The next step catches up.
  }
}
