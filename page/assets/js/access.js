// Who this browser is in a game: its owner, an invited friend or a spectator.

import { createGame, holdsSeat } from "./api.js";
import { go, replaceAddress } from "./dom.js";
import { t } from "./messages.js";
import { otherSeat, SEATS } from "./play/seats.js";
import { noteGame } from "./play/standing.js";
import { savedGames } from "./saved.js";

/**
 * @param {Api.Game} game
 * @param {Pick<Page.Access, "token" | "owner" | "seats"> & Partial<Page.Access>} rights
 */
function keep(game, rights) {
  savedGames.keep({ seatTokens: [], warnings: [], ...rights, id: game.id, started: Date.now() });
  noteGame(game);
}

/**
 * Keeps the tokens of a new game, which the server shows only once.
 * @param {Api.CreatedGame} game
 * @param {Api.Seat[]} seats the seats played from this browser
 * @param {Partial<Page.Access>} [origin] how the game was asked for
 */
export function own(game, seats, origin) {
  const { token, seat_tokens: seatTokens, warnings = [] } = game;
  keep(game, { token, owner: true, seats, seatTokens, warnings, ...origin });
}

/**
 * Creates a game and goes to it.
 * @param {Record<string, unknown> & {moves?: string[], balanced?: boolean}} request
 * @param {Api.Seat[]} seats the seats played from this browser
 * @param {AbortSignal} signal
 */
export async function startGame(request, seats, signal) {
  const game = await createGame(request);
  own(game, seats, { balanced: request.balanced, given: request.moves?.length });
  go(`#/game/${game.id}`, signal);
}

/**
 * Gives a rematch the saved tokens of the previous game, which work in both. The seats are usually exchanged.
 * @param {Api.Game} game
 * @returns {boolean} whether this is a rematch of the user's that the browser did not know of
 */
export function inheritSeats(game) {
  const before = game.rematch_of && savedGames.find(game.rematch_of.id);
  if (!before || savedGames.find(game.id)) return false;
  const { token, owner, seats, seatTokens } = before;
  const exchanged = game.rematch_of?.swapped && { seats: seats.map(otherSeat), seatTokens: seatTokens.toReversed() };
  keep(game, { token, owner, seats, seatTokens, ...exchanged });
  return true;
}

/**
 * A link to watch a game or, with an invitation, to play in it. The token goes in the URL's fragment, which browsers
 * never send to a server. The seat comes last, since a token may end in a sign that a chat app would trim.
 * @param {string} id
 * @param {{seat: Api.Seat, token: string}} [invitation]
 * @returns {string}
 */
export function linkTo(id, invitation) {
  const query = invitation ? `?token=${encodeURIComponent(invitation.token)}&seat=${invitation.seat}` : "";
  return new URL(`#/game/${id}${query}`, location.href).href;
}

/**
 * Takes the seat that a link offers, if the server agrees, and clears the token from the address bar.
 * @param {Page.Visit} visit
 * @param {Api.Game} game
 * @returns {Promise<string | undefined>} why the seat was not taken
 */
export async function acceptInvitation({ query, signal }, game) {
  if (query.size === 0) return undefined;
  const { id } = game;
  const token = query.get("token") ?? "";
  const seat = SEATS.find((index) => String(index) === query.get("seat"));
  const held = savedGames.find(id);

  let refusal;
  if (seat === undefined || !/^[!-~]+$/.test(token) || !(await holdsSeat(id, seat, token))) {
    refusal = t(held ? "invitation.damagedButSeated" : "invitation.damaged");
  } else if (held && held.token !== token && (await holdsSeat(id, held.seats[0] ?? seat, held.token))) {
    refusal = t(held.owner ? "invitation.own" : "invitation.others");
  } else if (held?.token !== token) {
    keep(game, { token, owner: false, seats: [seat] });
  }
  replaceAddress(linkTo(id), signal);
  return refusal;
}
