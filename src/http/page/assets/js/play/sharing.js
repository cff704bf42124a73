// Links to a game, its downloads, and its deletion.

import { linkTo } from "../access.js";
import { deleteGame } from "../api.js";
import { lookOf } from "../boards/index.js";
import { ask, button, field, folded } from "../controls.js";
import { fill, html } from "../dom.js";
import { announce } from "../notices.js";
import { forget, savedGames } from "../saved.js";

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

/**
 * @param {Table} table
 * @param {Api.GameInfo} info
 * @returns {HTMLElement}
 */
export function sharingPanel(table, info) {
  const { id } = table.game;
  const invitation = html("div");
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const advice = "These links work only on this computer. For others, open the page by an address that they can reach.";

  /** @returns {boolean} whether a friend has a seat to take */
  function drawInvitation() {
    const { access } = table;
    if (access?.owner && access.seats.length === 2) {
      const offers = /** @type {const} */ ([0, 1]).map((seat) =>
        button(`Invite a friend as ${lookOf(info.name).seats[seat]}`, () => giveAway(access, seat)),
      );
      fill(invitation, html("div", { class: "row" }, ...offers));
      return false;
    }
    const seat = access?.seats[0] === 0 ? 1 : 0;
    const token = access?.seatTokens[seat];
    const help = `Whoever opens it plays ${lookOf(info.name).seats[seat]}.`;
    fill(invitation, token && linkField("Invitation link", linkTo(id, { seat, token }), help));
    return Boolean(token);
  }

  /**
   * @param {Page.Access} both
   * @param {Api.Seat} seat
   */
  function giveAway(both, seat) {
    const access = { ...both, seats: both.seats.filter((kept) => kept !== seat) };
    savedGames.keep(access);
    table.update({ access });
    drawInvitation();
    invitation.querySelector("input")?.focus();
  }

  async function remove() {
    if (!(await ask("Delete this game for everyone?", "Delete"))) return;
    await deleteGame(id, table.access?.token ?? "");
    forget(id);
    location.hash = "#/";
  }

  const body = html(
    "div",
    { class: "stack" },
    invitation,
    linkField("Spectator link", linkTo(id), "Whoever opens it watches live."),
    local && html("p", { class: "quiet" }, advice),
    downloadLinks(table.game, info),
    table.access?.owner && html("div", {}, button("Delete game", remove, { class: "danger" })),
  );
  const panel = folded("Share and download", body);
  panel.className = "card";
  panel.open = drawInvitation() && table.game.moves.length < 2;
  return panel;
}
