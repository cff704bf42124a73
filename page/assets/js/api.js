// Every API call that the page makes. Paths are relative, so the page also works under a proxy's prefix.

import { events, send, sendForText } from "./http.js";
import { language } from "./language.js";
import { hasCode, Problem } from "./problems.js";

/** @typedef {Record<string, string | number | undefined>} Query */
/** @typedef {{id: string, token: string}} CreatedModel */

/** @type {() => Promise<Api.Catalog>} */
export const getCatalog = () => send("GET", "v1/catalog");

/** @type {(request: object) => Promise<Api.CreatedGame>} */
export const createGame = (request) =>
  send("POST", "v1/games", { json: { ...request, lang: language() }, keyed: true });

/** @type {(file: Blob, hints: Query) => Promise<Api.CreatedGame>} */
export const importGame = (file, query) => send("POST", "v1/games/import", { query, file, keyed: true });

/** @type {(id: string, signal: AbortSignal) => Promise<Api.Game>} */
export const getGame = (id, signal) => send("GET", `v1/games/${id}`, { query: { lang: language() }, signal });

/** @type {(id: string, signal: AbortSignal) => AsyncGenerator<{name?: string, data?: Api.Game}>} */
export const gameEvents = (id, signal) =>
  events("GET", `v1/games/${id}/events`, { query: { lang: language() }, signal });

/** @type {(id: string, signal: AbortSignal) => Promise<{moves: Api.PlayedMove[]}>} */
export const getHistory = (id, signal) =>
  send("GET", `v1/games/${id}/history`, { query: { lang: language() }, signal });

/** @type {(id: string, action: string, body: object, token?: string) => Promise<Api.Game>} */
export const changeGame = (id, action, json, token) => send("POST", `v1/games/${id}/${action}`, { json, token });

/** @type {(id: string, seat: Api.Seat, player: Api.Player, token?: string) => Promise<Api.Game>} */
export const changePlayer = (id, seat, json, token) => send("PATCH", `v1/games/${id}/players/${seat}`, { json, token });

/** @type {(id: string, token: string) => Promise<null>} */
export const deleteGame = (id, token) => send("DELETE", `v1/games/${id}`, { token });

/**
 * Whether a token may act for a seat. This offers a draw at version 0, which no game is ever at, so the server checks
 * the token and changes nothing.
 * @param {string} id
 * @param {Api.Seat} seat
 * @param {string} token
 * @returns {Promise<boolean>}
 */
export async function holdsSeat(id, seat, token) {
  const refusal = await changeGame(id, "draw", { seat, version: 0 }, token).catch((error) => error);
  if (hasCode(refusal, "stale_version")) return true;
  if (hasCode(refusal, "unauthorized", "forbidden")) return false;
  throw refusal;
}

/** @type {(id: string, token: string | undefined, signal: AbortSignal) => Promise<Api.Decision>} */
export const getHint = (id, token, signal) =>
  send("GET", `v1/games/${id}/hint`, { query: { lang: language() }, token, keyed: !token, signal });

/** @type {(id: string, token: string | undefined, signal: AbortSignal) => Promise<Api.Review>} */
export const getReview = (id, token, signal) =>
  send("GET", `v1/games/${id}/review`, { query: { lang: language() }, token, keyed: !token, signal });

/** @type {(request: object, signal: AbortSignal) => Promise<Api.Review>} */
export const reviewMoves = (request, signal) =>
  send("POST", "v1/review", { json: { ...request, lang: language() }, keyed: true, signal });

/** @type {(request: object, signal: AbortSignal) => Promise<Api.Analysis>} */
export const analyse = (request, signal) =>
  send("POST", "v1/analysis", { json: { ...request, lang: language() }, keyed: true, signal });

/**
 * Throws the server's refusal if the rules do not allow a position or one of its moves. No thinking is asked for.
 * @param {object} request
 * @param {AbortSignal} signal
 */
export async function checkPosition(request, signal) {
  await analyse({ ...request, agent: "random" }, signal).catch((error) => {
    if (!hasCode(error, "game_over")) throw error;
  });
}

/**
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Api.Analysis>} the analysis, again each time that it improves
 */
export async function* deepen(request, signal) {
  const json = { ...request, lang: language() };
  for await (const { name, data } of events("POST", "v1/analysis", { json, keyed: true, signal })) {
    if (name === "problem") throw new Problem(data.code, data);
    if (data) yield data;
    if (name === "done") return;
  }
  throw new Problem("unreachable");
}

/** @type {(choice: Query, signal: AbortSignal) => Promise<Api.Puzzle>} */
export const getPuzzle = (choice, signal) =>
  send("GET", "v1/puzzles", { query: { ...choice, lang: language() }, keyed: true, signal });

/** @type {(request: object) => Promise<CreatedModel>} */
export const trainModel = (json) => send("POST", "v1/models", { json, keyed: true });

/** @type {(log: Blob, settings: Query) => Promise<CreatedModel>} */
export const trainModelOnLog = (log, query) =>
  // Windows gives a .csv file Excel's media type, so the type is set here.
  send("POST", "v1/models", { query, file: log.slice(0, log.size, "text/csv"), keyed: true });

/** @type {(file: Blob) => Promise<CreatedModel & Api.Model>} */
export const importModel = (file) => send("POST", "v1/models/import", { file, keyed: true });

/** @type {(id: string, signal: AbortSignal) => Promise<Api.Model>} */
export const getModel = (id, signal) => send("GET", `v1/models/${id}`, { query: { lang: language() }, signal });

/** @type {(id: string, signal: AbortSignal) => Promise<string>} */
export const getSnapshots = (id, signal) => sendForText("GET", `v1/models/${id}/snapshots.csv`, { signal });

/** @type {(id: string, token: string) => Promise<null>} */
export const deleteModel = (id, token) => send("DELETE", `v1/models/${id}`, { token });
