// Makes a double click one action, wherever its second half lands: the first may have opened another view.

/** Not every phone counts taps, so two as close as this are a double tap. */
const DOUBLE_TAP_MS = 300;
const DOUBLE_TAP_PX = 16;

/** Where pressing twice means twice. An aimed cell is waiting for its second tap. */
const REPEATABLE = "input, select, textarea, label, summary, [data-repeats], .cell[data-aimed]";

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
