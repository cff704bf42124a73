// Starts a game from a position.

import { startGame } from "../access.js";
import { infoOf } from "../boards/index.js";
import { button } from "../controls.js";
import { ask } from "../dialog.js";
import { seatingFields } from "../forms/seating.js";
import { positionOf, requestOf } from "./positions.js";

/**
 * @param {Page.Visit} visit
 * @param {() => Page.Study} current
 * @returns {HTMLElement}
 */
export function playOnButton(visit, current) {
  async function playOn() {
    const study = current();
    const seating = seatingFields(visit.catalog, infoOf(visit.catalog, study.game), positionOf(study).side);
    if (!(await ask("Play on from here", "Start game", seating.element))) return;
    const { players, seats } = seating.read();
    await startGame(visit, { ...requestOf(study), players }, seats);
  }

  return button("Play on from here", playOn);
}
