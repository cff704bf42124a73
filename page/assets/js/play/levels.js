// The computer's level: which to suggest, and changing it during a game.

import { lookOf } from "../boards/index.js";
import { field, select } from "../controls.js";
import { t, term } from "../messages.js";
import { attempt } from "../notices.js";
import { savedGames } from "../saved.js";
import { otherSeat } from "./seats.js";
import { scoreOf } from "./standing.js";

/** @import { Table } from "./table.js" */

/**
 * Suggests one level up after a win, and one level down after two games in a row without a win.
 * @param {Api.Catalog} catalog
 * @param {Api.GameInfo} info
 * @returns {{level: number, because: string} | undefined} nothing before this browser has finished a game
 */
export function suggestLevel({ levels }, info) {
  const scores = savedGames.all().flatMap((access) => scoreOf(access) ?? []);
  const [last, before] = scores.filter(({ game, agent }) => game === info.name && agent === info.default_agent);
  if (!last) return undefined;
  const { level, won } = last;
  if (won) return { level: Math.min(level + 1, levels.maximum), because: t("level.beaten", { level }) };
  if (before?.level !== level || before.won) return { level, because: t("level.leftOff") };
  return { level: Math.max(level - 1, levels.minimum), because: t("level.heldTwice", { level }) };
}

/** @type {(catalog: Api.Catalog, info: Api.GameInfo) => number} */
export const startingLevel = (catalog, info) => suggestLevel(catalog, info)?.level ?? lookOf(info.name).firstLevel;

/** @type {(info: Api.GameInfo, side?: Page.Side) => string} under which the form remembers a game's level */
export const levelKey = (info, side) => `${info.name}.level${side ?? ""}`;

/** @type {(level: number) => string} */
export const levelName = (level) => t("level.named", { level, name: term("level", level) });

/** @type {(info: Api.GameInfo, chosen?: number) => HTMLSelectElement} */
export const levelMenu = ({ levels }, chosen) =>
  select(Object.fromEntries(levels.map(({ level }) => [level, levelName(level)])), String(chosen));

/** @type {(player: Api.Player, level: number | undefined) => Api.Player} */
export const atLevel = (player, level) => ({ ...player, level, strength: undefined });

/**
 * @param {Table} table
 * @param {Api.GameInfo} info
 * @returns {{seat: Api.Seat, player: Api.Player} | undefined} the owner's opponent, if it has levels
 */
export function gradedRival({ game, access, seats: [mine] }, info) {
  if (!access?.owner || mine === undefined) return undefined;
  const seat = otherSeat(mine);
  const player = game.players[seat];
  return info.agents.some(({ name, levels }) => name === player.agent && levels) ? { seat, player } : undefined;
}

/**
 * @param {Table} table
 * @param {Api.GameInfo} info
 * @returns {Page.Part}
 */
export function levelField(table, info) {
  const list = levelMenu(info);
  const element = field(t("level"), list);
  element.classList.add("inline");
  let changing = Promise.resolve();

  /** @param {number} level */
  async function change(level) {
    const rival = gradedRival(table, info);
    if (rival) await attempt(() => table.seatPlayer(rival.seat, atLevel(rival.player, level)));
    draw();
  }

  function draw() {
    const rival = gradedRival(table, info);
    element.hidden = !rival || table.game.status !== "active";
    list.value = String(rival?.player.level);
  }

  list.addEventListener("change", () => {
    const level = Number(list.value);
    // Arrow keys make several changes in a row, which must arrive in order.
    changing = changing.then(() => change(level));
  });
  return { element, draw };
}
