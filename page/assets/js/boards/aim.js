// Makes a move by touch take two taps: the first aims, and the second plays.

import { fill, html } from "../dom.js";

/**
 * @typedef {object} Aim
 * @property {(control: HTMLElement, help: string) => boolean} confirms whether this press plays; if not, it aims
 * @property {(legal?: Set<string>) => void} drop forgets the aim, unless its move is among `legal`
 */

/**
 * @param {HTMLElement} board its controls name their moves in `data-cell`
 * @returns {Aim}
 */
export function aimOn(board) {
  let touched = false;
  /** @type {HTMLElement | undefined} */
  let aimed;
  const helpLine = html("p", { class: "aim-help", role: "status" });
  board.append(helpLine);
  board.addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"));
  board.addEventListener("keydown", () => (touched = false));

  /** @type {Aim["drop"]} */
  function drop(legal) {
    if (legal?.has(aimed?.dataset.cell ?? "")) return;
    aimed?.removeAttribute("data-aimed");
    aimed = undefined;
    fill(helpLine);
  }

  /** @type {Aim["confirms"]} */
  function confirms(control, help) {
    const isSure = !touched || aimed === control;
    drop();
    if (isSure) return true;
    aimed = control;
    control.setAttribute("data-aimed", "");
    fill(helpLine, help);
    return false;
  }

  return { confirms, drop };
}
