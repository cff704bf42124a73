// Starts a game from a position.

import { startGame } from "../access.js";
import { infoOf, lookOf } from "../boards/index.js";
import { button, field, fields, select } from "../controls.js";
import { ask } from "../dialog.js";
import { html } from "../dom.js";
import { t, term } from "../messages.js";
import { atLevel, levelMenu, startingLevel } from "../play/levels.js";
import { SEATS } from "../play/seats.js";
import { positionOf, requestOf } from "./positions.js";

/**
 * @param {Page.Visit} visit
 * @param {() => Page.Study} current the position in view
 * @param {{side?: Page.Side, rival?: Api.Player}} [game] the user's side and opponent in the game that it comes from
 * @returns {HTMLElement}
 */
export function playOnButton({ catalog, signal }, current, { side: usualSide, rival } = {}) {
  async function playOn() {
    const study = current();
    const info = infoOf(catalog, study.game);
    const look = lookOf(study.game);
    const toMove = positionOf(study).side;
    const computers = info.agents.map(({ name }) => {
      const agent = name === rival?.agent && rival.model ? t("players.model") : term("agent", name);
      return [name, t("playOn.computer", { agent })];
    });
    const opponents = { ...Object.fromEntries(computers), link: t("opponent.link"), here: t("opponent.here") };
    const opponent = select(opponents, rival?.agent ?? info.default_agent);
    const side = select({ 0: look.side(0).name, 1: look.side(1).name }, String(usualSide ?? toMove));
    const level = levelMenu(info, rival?.level ?? startingLevel(catalog, info));
    const levelField = field(t("level"), level);
    const drawLevel = () =>
      (levelField.hidden = !info.agents.some(({ name, levels }) => levels && name === opponent.value));
    opponent.addEventListener("input", drawLevel);
    drawLevel();

    const turn = html("p", {}, t("sentence", { text: t("status.move", look.side(toMove)) }));
    const choices = [turn, field(t("opponent"), opponent), fields(field(t("playOn.side"), side), levelField)];
    if (!(await ask(t("playOn"), t("start"), ...choices))) return;

    /** The default agent is left unnamed, so that the server can pick another if it cannot play these options. */
    const agent = opponent.value === info.default_agent ? undefined : opponent.value;
    const computer = opponent.value === rival?.agent ? rival : { type: /** @type {const} */ ("ai"), agent };
    const isPerson = opponent.value === "link" || opponent.value === "here";
    const other = isPerson ? { type: "human" } : atLevel(computer, levelField.hidden ? undefined : Number(level.value));
    const mine = side.value === "1" ? 1 : 0;
    const players = SEATS.map((seat) => (seat === mine ? { type: "human" } : other));
    await startGame({ ...requestOf(study), players }, opponent.value === "here" ? [...SEATS] : [mine], signal);
  }

  return button(t("playOn"), playOn);
}
