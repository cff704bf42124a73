// Links to a game, its downloads, and its deletion.

import { linkTo } from "../access.js";
import { deleteGame } from "../api.js";
import { button, folded } from "../controls.js";
import { ask } from "../dialog.js";
import { fill, go, html } from "../dom.js";
import { language } from "../language.js";
import { downloadLinks, linkField } from "../links.js";
import { t } from "../messages.js";
import { savedGames } from "../saved.js";
import { sideAt } from "./narration.js";
import { otherSeat, rivalSeat, SEATS } from "./seats.js";

/** @import { Table } from "./table.js" */

/**
 * @param {Api.Game} game
 * @param {Api.GameInfo} info
 * @param {boolean} [reviewed] whether to offer the SGF with a review in it too
 * @returns {HTMLElement}
 */
export function recordLinks({ id, game }, { record_formats: formats }, reviewed) {
  /** @type {(format: string, path: string, label?: string) => {label: string, path: string, name: string}} */
  const file = (format, path, label = format.toUpperCase()) => {
    return { label, path: `v1/games/${id}/${path}`, name: `${game}-${id}.${format}` };
  };
  const files = [...formats.map((format) => file(format, `record?format=${format}`)), file("svg", "board.svg")];
  if (reviewed && formats.includes("sgf")) {
    files.push(file("sgf", `record?format=sgf&review=true&lang=${language()}`, t("download.reviewed")));
  }
  return downloadLinks(files, savedGames.find(id)?.token);
}

/** @type {(help: string) => string} */
function withReach(help) {
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return local ? `${help} ${t("link.local")}` : help;
}

/**
 * @param {Table} table
 * @returns {HTMLElement | undefined} nothing unless the owner has a seat to give
 */
function invitationField({ game, access, seats }) {
  const seat = rivalSeat(seats);
  const token = seat !== undefined && access?.seatTokens[seat];
  if (!token) return undefined;
  const help = game.phase ? t("invitation.helpSeat") : t("invitation.help", sideAt(game, seat));
  return linkField(t("invitation"), linkTo(game.id, { seat, token }), withReach(help)).element;
}

/**
 * The invitation is shown beside the board until the friend has moved, and with the other links after that.
 * @param {Table} table
 * @param {Api.GameInfo} info
 * @param {AbortSignal} signal
 * @returns {Page.Part & {invitation: HTMLElement}}
 */
export function sharingPanel(table, info, signal) {
  const { id } = table.game;
  const invitation = html("div", { class: "card invitation" });
  const foldedInvitation = html("div");
  let link = invitationField(table);

  /** @param {Api.Seat} seat */
  function giveAway(seat) {
    table.amend({ seats: [otherSeat(seat)], given: table.game.moves.length, joined: false });
    link = invitationField(table);
    table.update({});
    link?.querySelector("input")?.focus();
  }

  async function remove() {
    if (!(await ask(t("ask.deleteGame"), t("delete")))) return;
    await deleteGame(id, table.access?.token ?? "");
    savedGames.forget(id);
    go("#/", signal);
  }

  const gifts = SEATS.map((seat) => button(t("invitation.as", sideAt(table.game, seat)), () => giveAway(seat)));
  const giving = html("div", { class: "row" }, ...gifts);
  const element = folded(
    t("sharing"),
    giving,
    foldedInvitation,
    linkField(t("sharing.spectator"), linkTo(id), withReach(t("sharing.spectator.help"))).element,
    recordLinks(table.game, info),
    table.access?.owner && html("div", {}, button(t("sharing.delete"), remove, { class: "danger" })),
  );
  element.className = "card";

  function draw() {
    const { game, access, seats, awaitsFriend } = table;
    // A friend's seat carries over to a rematch, which therefore needs no invitation.
    const isNeeded = awaitsFriend && !game.rematch_of;
    element.hidden = table.link === "deleted";
    giving.hidden = !(access?.owner && seats.length === 2);
    invitation.hidden = !(link && isNeeded) || element.hidden;
    const place = isNeeded ? invitation : foldedInvitation;
    if (link?.parentElement !== place) fill(place, link);
  }

  return { element, invitation, draw };
}
