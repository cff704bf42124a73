// Who this browser is in a game: its owner, an invited friend or a spectator.

import { createGame, holdsSeat } from "./api.js";
import { gameTitle } from "./boards/index.js";
import { go } from "./dom.js";
import { standingOf } from "./play/narration.js";
import { otherSeat, SEATS } from "./play/seats.js";
import { savedGames } from "./saved.js";

/**
 * @param {Api.Catalog} catalog
 * @param {Api.Game} game
 * @param {Pick<Page.Access, "token" | "owner" | "seats"> & Partial<Page.Access>} rights
 */
function keep(catalog, game, rights) {
  const about = { id: game.id, title: gameTitle(catalog, game), standing: standingOf(game, rights.seats) };
  savedGames.keep({ seatTokens: [], warnings: [], ...rights, ...about, started: Date.now() });
}

/**
 * Keeps the tokens of a new game, which the server shows only once.
 * @param {Api.Catalog} catalog
 * @param {Api.CreatedGame} game
 * @param {Api.Seat[]} seats the seats played from this browser
 */
export function own(catalog, game, seats) {
  const { token, seat_tokens: seatTokens, warnings = [] } = game;
  keep(catalog, game, { token, owner: true, seats, seatTokens, warnings });
}

/**
 * Updates a game's entry in the list of saved games.
 * @param {Api.Game} game
 */
export function noteStanding(game) {
  const access = savedGames.find(game.id);
  if (access) savedGames.amend(game.id, { standing: standingOf(game, access.seats) });
}

/**
 * Creates a game and goes to it.
 * @param {Page.Visit} visit
 * @param {Record<string, unknown>} request
 * @param {Api.Seat[]} seats the seats played from this browser
 */
export async function startGame({ catalog, signal }, request, seats) {
  const game = await createGame(request);
  own(catalog, game, seats);
  if (request.balanced) savedGames.amend(game.id, { balanced: true });
  go(`#/game/${game.id}`, signal);
}

/**
 * Gives a rematch the saved tokens of the previous game, which work in both. The seats are usually exchanged.
 * @param {Api.Catalog} catalog
 * @param {Api.Game} game
 */
export function inheritSeats(catalog, game) {
  const before = game.rematch_of && savedGames.find(game.rematch_of.id);
  if (!before || savedGames.find(game.id)) return;
  const { token, owner, seats, seatTokens } = before;
  const exchanged = game.rematch_of?.swapped && { seats: seats.map(otherSeat), seatTokens: seatTokens.toReversed() };
  keep(catalog, game, { token, owner, seats, seatTokens, joined: true, ...exchanged });
}

/**
 * A link to watch a game or, with an invitation, to play in it. The token goes in the URL's fragment, which browsers
 * never send to a server.
 * @param {string} id
 * @param {{seat: Api.Seat, token: string}} [invitation]
 * @returns {string}
 */
export function linkTo(id, invitation) {
  const query = invitation ? `?seat=${invitation.seat}&token=${encodeURIComponent(invitation.token)}` : "";
  return new URL(`#/game/${id}${query}`, location.href).href;
}

/**
 * Takes the seat that a link offers, if the server agrees, and clears the token from the address bar.
 * @param {Page.Visit} visit
 * @param {Api.Game} game
 * @returns {Promise<string | undefined>} why the seat was not taken
 */
export async function acceptInvitation({ catalog, query, signal }, game) {
  if (query.size === 0) return undefined;
  const { id } = game;
  const token = query.get("token") ?? "";
  const seat = SEATS.find((index) => String(index) === query.get("seat"));
  const held = savedGames.find(id);

  let refusal;
  if (seat === undefined || !/^[!-~]+$/.test(token) || !(await holdsSeat(id, seat, token))) {
    const advice = held ? "You keep the seat that you had." : "Ask your friend to send the whole link again.";
    refusal = `This invitation is damaged. ${advice}`;
  } else if (held && held.token !== token && (await holdsSeat(id, held.seats[0] ?? seat, held.token))) {
    const cause = held.owner ? "This is your own invitation" : "This invitation is for the other player";
    refusal = `${cause}, so you keep your seat. Send it to your friend.`;
  } else {
    keep(catalog, game, { token, owner: false, seats: [seat] });
  }
  if (!signal.aborted) history.replaceState(null, "", linkTo(id));
  return refusal;
}
