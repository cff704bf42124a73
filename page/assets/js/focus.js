// Keeps the keyboard's place when the control that has the focus is hidden or removed.

/** Where the focus goes, in this order of preference: to what now needs an answer, or else to the board. */
const LANDINGS = ["[data-landing]", ".prompt button", '.stage [tabindex="0"]', "h1"];

/** @type {(element: Element) => boolean} */
const isShown = (element) => element.isConnected && element.getClientRects().length > 0;

/** @param {HTMLElement} main */
export function keepFocusIn(main) {
  /** @type {Element | undefined} */
  let last;

  function rescue() {
    const { activeElement: active, body } = document;
    if (!last || isShown(last) || (active !== body && active !== last)) return;
    const landing = LANDINGS.flatMap((selector) => [...main.querySelectorAll(selector)]).find(isShown);
    if (landing instanceof HTMLElement) landing.focus({ preventScroll: true });
  }

  document.addEventListener("focusin", ({ target }) => {
    // The focus comes back from a dialog, so the place before the dialog is the one to keep.
    if (target instanceof Element && !target.closest("dialog")) last = target;
  });
  const watched = { subtree: true, childList: true, attributeFilter: ["hidden"] };
  new MutationObserver(rescue).observe(document.body, watched);
}
