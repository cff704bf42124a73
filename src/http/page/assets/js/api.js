// Every call that the page makes. Paths are relative, so it also works under a proxy's prefix.

import { askForKey } from "./key.js";
import { savedKey } from "./saved.js";

/** A refusal in the server's own words, or a failure to reach it. */
export class Problem extends Error {
  /**
   * @param {string} code
   * @param {string} detail
   * @param {Api.Game} [game] the current game, with `stale_version`
   */
  constructor(code, detail, game) {
    super(detail);
    this.code = code;
    this.game = game;
  }
}

/**
 * @typedef {object} Call
 * @property {object} [json]
 * @property {Blob} [file]
 * @property {string} [token]
 * @property {boolean} [keyed] whether the route can ask for the API key
 * @property {AbortSignal} [signal]
 */

/** Well past the longest search. An upload has no limit. */
const PATIENCE_MS = 30_000;

/**
 * @param {string} method
 * @param {string} path
 * @param {Call} [call]
 * @returns {Promise<any>} the answer's JSON
 */
async function send(method, path, call = {}) {
  const { json, file, token, keyed, signal } = call;
  const headers = new Headers();
  const key = keyed && savedKey();
  if (json) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (key) headers.set("X-Api-Key", key);

  let response, text;
  try {
    const signals = [...(signal ? [signal] : []), ...(file ? [] : [AbortSignal.timeout(PATIENCE_MS)])];
    const body = file ?? JSON.stringify(json);
    response = await fetch(path, { method, headers, body, signal: AbortSignal.any(signals) });
    text = await response.text();
  } catch {
    signal?.throwIfAborted();
    throw new Problem("unreachable", "The server did not answer. Check your connection, then try again.");
  }
  if (response.ok) return text ? JSON.parse(text) : null;
  if (response.status === 401 && keyed && (await askForKey(Boolean(key)))) return send(method, path, call);
  if (!response.headers.get("Content-Type")?.includes("problem+json")) {
    throw new Problem("unreachable", `The server answered with status ${response.status}. Try again in a moment.`);
  }
  const problem = JSON.parse(text);
  throw new Problem(problem.code, problem.detail, problem.game);
}

/**
 * Whether the same call could succeed later.
 * @param {unknown} error
 * @returns {boolean}
 */
export function isPassing(error) {
  return (
    error instanceof Problem && ["unreachable", "rate_limited", "busy", "storage_unavailable"].includes(error.code)
  );
}

/**
 * @param {unknown} error
 * @returns {boolean}
 */
export function isMissing(error) {
  return error instanceof Problem && error.code === "not_found";
}

/**
 * @param {Record<string, string | number | undefined>} values
 * @returns {URLSearchParams} those that are set
 */
function query(values) {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== "");
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
}

/** @type {() => Promise<Api.Catalog>} */
export const getCatalog = () => send("GET", "v1/catalog");

/** @type {(request: object) => Promise<Api.CreatedGame>} */
export const createGame = (json) => send("POST", "v1/games", { json, keyed: true });

/** @type {(file: Blob, hints: Record<string, string | number | undefined>) => Promise<Api.CreatedGame>} */
export const importGame = (file, hints) => send("POST", `v1/games/import?${query(hints)}`, { file, keyed: true });

/** @type {(id: string, signal: AbortSignal) => Promise<Api.Game>} */
export const getGame = (id, signal) => send("GET", `v1/games/${id}`, { signal });

/** @type {(id: string, action: string, body: object, token?: string) => Promise<Api.Game>} */
export const changeGame = (id, action, json, token) => send("POST", `v1/games/${id}/${action}`, { json, token });

/** @type {(id: string, token: string) => Promise<null>} */
export const deleteGame = (id, token) => send("DELETE", `v1/games/${id}`, { token });

/** @type {(id: string, token: string | undefined, signal: AbortSignal) => Promise<Api.Decision>} */
export const getHint = (id, token, signal) => send("GET", `v1/games/${id}/hint`, { token, keyed: !token, signal });

/** @type {(id: string, token: string | undefined, signal: AbortSignal) => Promise<Api.Review>} */
export const getReview = (id, token, signal) => send("GET", `v1/games/${id}/review`, { token, keyed: !token, signal });

/** @type {(request: object, signal: AbortSignal) => Promise<Api.Decision>} */
export const analyse = (json, signal) => send("POST", "v1/analysis", { json, keyed: true, signal });

/** @type {(request: object) => Promise<{id: string, token: string}>} */
export const trainModel = (json) => send("POST", "v1/models", { json, keyed: true });

/** @type {(log: Blob, seed: number | undefined) => Promise<{id: string, token: string}>} */
export const trainModelOnLog = (log, seed) =>
  // Windows calls a .csv file an Excel sheet, so the type is set here.
  send("POST", `v1/models?${query({ seed })}`, { file: log.slice(0, log.size, "text/csv"), keyed: true });

/** @type {(id: string, signal: AbortSignal) => Promise<Api.Model>} */
export const getModel = (id, signal) => send("GET", `v1/models/${id}`, { signal });

/** @type {(id: string, token: string) => Promise<null>} */
export const deleteModel = (id, token) => send("DELETE", `v1/models/${id}`, { token });
