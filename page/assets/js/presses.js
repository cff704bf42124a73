// Makes a double click count as one action. Its second click could otherwise land on a view that the first opened.

/** Not every phone counts taps, so two taps this close in time and place count as a double tap. */
const DOUBLE_TAP_MS = 300;
const DOUBLE_TAP_PX = 16;

/** The elements on which a second press is meant. An aimed move is waiting for its second tap. */
const REPEATABLE = "input, select, textarea, label, summary, [data-repeats], [data-aimed]";

/** @type {PointerEvent | undefined} */
let lastTouch;
let tappedTwice = false;

/** @param {PointerEvent} event */
function notePress(event) {
  const elapsed = event.timeStamp - (lastTouch?.timeStamp ?? -Infinity);
  const distance = Math.hypot(event.clientX - (lastTouch?.clientX ?? 0), event.clientY - (lastTouch?.clientY ?? 0));
  tappedTwice = elapsed < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PX;
  lastTouch = event.pointerType === "touch" ? event : undefined;
}

/** @param {Event} event */
function dropRepeat(event) {
  if (event.target instanceof Element && event.target.closest(REPEATABLE)) return;
  event.preventDefault();
  event.stopPropagation();
}

export function ignoreRepeatedPresses() {
  document.addEventListener("pointerdown", notePress, true);
  document.addEventListener("click", (event) => event.detail > (tappedTwice ? 0 : 1) && dropRepeat(event), true);
  document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && dropRepeat(event), true);
}
