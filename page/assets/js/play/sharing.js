// Links to a game, its downloads, and its deletion.

import { linkTo } from "../access.js";
import { deleteGame } from "../api.js";
import { button, field, folded } from "../controls.js";
import { ask } from "../dialog.js";
import { fill, go, html } from "../dom.js";
import { announce } from "../notices.js";
import { savedGames } from "../saved.js";
import { sideName } from "./narration.js";
import { otherSeat, SEATS } from "./seats.js";

/** @import { Table } from "./table.js" */

/**
 * @param {string} label
 * @param {string} link
 * @param {string} help
 * @returns {HTMLElement}
 */
function linkField(label, link, help) {
  const input = html("input", { readonly: true, value: link });
  input.addEventListener("focus", () => input.select());
  const copy = button("Copy", copyLink, { "aria-label": `Copy the ${label.toLowerCase()}` });

  async function copyLink() {
    input.select();
    // The clipboard API is missing over plain HTTP, which is how a classroom's server is reached.
    if (navigator.clipboard) await navigator.clipboard.writeText(link);
    else if (!document.execCommand("copy")) throw new Error("The link is selected: copy it from the box.");
    copy.textContent = "Copied";
    announce("Link copied.");
  }

  return html("div", { class: "link" }, field(label, input, help), copy);
}

/**
 * @param {Api.Game} game
 * @param {Api.GameInfo} info
 * @returns {HTMLElement}
 */
export function downloadLinks({ id, game }, info) {
  const files = info.record_formats.map((format) => ({ format, path: `record?format=${format}` }));
  const links = [...files, { format: "svg", path: "board.svg" }].map(({ format, path }) =>
    html("a", { href: `v1/games/${id}/${path}`, download: `${game}-${id}.${format}` }, format.toUpperCase()),
  );
  return html("p", { class: "row downloads" }, html("span", {}, "Download"), ...links);
}

/** @returns {string} */
function reachAdvice() {
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return local ? " It works only on this computer: for others, open the page by an address that they can reach." : "";
}

/**
 * @param {Table} table
 * @returns {HTMLElement | undefined} nothing unless the owner has a seat to give
 */
function invitationField({ game, access, seats }) {
  const seat = otherSeat(seats[0] ?? 0);
  const token = seats.length === 1 && access?.seatTokens[seat];
  if (!token) return undefined;
  const role = game.phase ? "takes the other seat" : `plays ${sideName(game, seat)}`;
  const help = `Whoever opens it ${role}.${reachAdvice()}`;
  return linkField("Invitation link", linkTo(game.id, { seat, token }), help);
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
  let turnBefore = table.game.turn;
  let movesBefore = table.game.moves.length;
  let awaited = table.game.moves.length < 2 && !table.access?.joined;

  /** @param {Api.Seat} seat */
  function giveAway(seat) {
    savedGames.amend(id, { seats: [otherSeat(seat)] });
    table.access = savedGames.find(id);
    link = invitationField(table);
    awaited = true;
    table.update({});
    invitation.querySelector("input")?.focus();
  }

  async function remove() {
    if (!(await ask("Delete this game for everyone?", "Delete"))) return;
    await deleteGame(id, table.access?.token ?? "");
    savedGames.forget(id);
    go("#/", signal);
  }

  const gifts = SEATS.map((seat) => button(`Invite a friend as ${sideName(table.game, seat)}`, () => giveAway(seat)));
  const giving = html("div", { class: "row" }, ...gifts);

  function draw() {
    const { game, access, seats } = table;
    const friendMoved = game.moves.length > movesBefore && turnBefore !== null && !seats.includes(turnBefore);
    if (friendMoved || game.status === "finished") awaited = false;
    turnBefore = game.turn;
    movesBefore = game.moves.length;
    giving.hidden = !(access?.owner && seats.length === 2);
    invitation.hidden = !(link && awaited);
    const place = awaited ? invitation : foldedInvitation;
    if (link?.parentElement !== place) fill(place, link);
  }

  const element = folded(
    "Share and download",
    giving,
    foldedInvitation,
    linkField("Spectator link", linkTo(id), `Whoever opens it watches live.${reachAdvice()}`),
    downloadLinks(table.game, info),
    table.access?.owner && html("div", {}, button("Delete game", remove, { class: "danger" })),
  );
  element.className = "card";
  return { element, invitation, draw };
}
