// Who this browser is in a game: its owner, an invited friend or a spectator.

import { createGame } from "./api.js";
import { gameTitle } from "./boards/index.js";
import { savedGames, tabSeats } from "./saved.js";

/**
 * @param {string} id
 * @returns {Page.Access | undefined} nothing for a spectator
 */
export function accessTo(id) {
  return tabSeats.find(id) ?? savedGames.find(id);
}

/**
 * Keeps the tokens of a new game, which the server shows only once.
 * @param {Api.Catalog} catalog
 * @param {Api.CreatedGame} game
 * @param {Api.Seat[]} seats those played from this browser
 */
export function own(catalog, game, seats) {
  const { id, token, seat_tokens: seatTokens, warnings = [] } = game;
  const title = gameTitle(catalog, game);
  savedGames.keep({ id, title, token, owner: true, seats, seatTokens, warnings, started: Date.now() });
}

/**
 * Creates a game and goes to it.
 * @param {Api.Catalog} catalog
 * @param {object} request
 * @param {Api.Seat[]} seats those played from this browser
 */
export async function startGame(catalog, request, seats) {
  const game = await createGame(request);
  own(catalog, game, seats);
  location.hash = `#/game/${game.id}`;
}

/**
 * A link to watch a game or, with a seat, to play in it. Browsers never send a fragment to a server.
 * @param {string} id
 * @param {{seat: Api.Seat, token: string}} [invitation]
 * @returns {string}
 */
export function linkTo(id, invitation) {
  const query = invitation ? `?seat=${invitation.seat}&token=${encodeURIComponent(invitation.token)}` : "";
  return new URL(`#/game/${id}${query}`, location.href).href;
}

/**
 * Takes the seat that a link offers, and clears its token from the address bar.
 * @param {Page.Visit} visit
 * @param {Api.Game} game
 */
export function acceptInvitation({ catalog, query }, game) {
  if (!query.has("token")) return;
  const token = query.get("token") ?? "";
  const seat = /** @type {const} */ ([0, 1]).find((index) => String(index) === query.get("seat"));
  if (seat === undefined || !/^[!-~]+$/.test(token)) {
    throw new Error("This invitation is damaged. Ask your friend to send the whole link again.");
  }
  const { id } = game;
  const title = gameTitle(catalog, game);
  const access = { id, title, token, owner: false, seats: [seat], seatTokens: [], warnings: [], started: Date.now() };
  tabSeats.keep(access);
  if (!savedGames.find(id)?.owner) savedGames.keep(access);
  history.replaceState(null, "", linkTo(id));
}
