// Sends a request, and reads its answer as JSON, as a file or as server-sent events.

import { askForKey } from "./key.js";
import { serverAnswered } from "./notices.js";
import { Problem } from "./problems.js";
import { choices } from "./saved.js";

/**
 * @typedef {object} Call
 * @property {Record<string, string | number | undefined>} [query] what is not set is left out
 * @property {object} [json]
 * @property {Blob} [file]
 * @property {string} [token]
 * @property {boolean} [keyed] whether the route can ask for the API key
 * @property {AbortSignal} [signal]
 */

/** The request timeout, well above the longest search that the page awaits without events. Files have none. */
const PATIENCE_MS = 30_000;
const TEXT = "application/json, text/*";
const EVENTS = "text/event-stream";

/**
 * @template T
 * @param {Promise<T>} network
 * @param {AbortSignal | undefined} signal
 * @returns {Promise<T>}
 */
async function reached(network, signal) {
  try {
    return await network;
  } catch {
    signal?.throwIfAborted();
    throw new Problem("unreachable");
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Call} call
 * @param {string} accept
 * @returns {Promise<Response>} a successful response; a failure is thrown
 */
async function request(method, path, call, accept) {
  const { query = {}, json, file, token, keyed, signal } = call;
  const url = new URL(path, document.baseURI);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined && value !== "") url.searchParams.set(name, String(value));
  }
  // `X-Requested-With` tells the server that a write is from its own page. Over plain HTTP, behind a proxy that
  // rewrites `Host`, nothing else does.
  const headers = new Headers({ Accept: accept, "X-Requested-With": "counterplay" });
  const key = keyed && choices.get("key");
  if (json) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (key) headers.set("X-Api-Key", key);
  const signals = signal ? [signal] : [];
  if (!file && accept === TEXT) signals.push(AbortSignal.timeout(PATIENCE_MS));

  const body = file ?? JSON.stringify(json);
  const cache = path.startsWith("assets/") ? "no-cache" : "no-store";
  const sent = fetch(url, { method, headers, body, cache, signal: AbortSignal.any(signals) });
  const response = await reached(sent, signal);
  if (!response.ok && !response.headers.get("Content-Type")?.includes("problem+json")) {
    throw new Problem("unreachable");
  }
  serverAnswered();
  if (response.ok) return response;

  const problem = await reached(response.json(), signal);
  if (response.status !== 401 || !keyed) throw new Problem(problem.code, problem);
  signal?.throwIfAborted();
  if (await askForKey(Boolean(key))) return request(method, path, call, accept);
  throw new Problem("key_withheld");
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Call} [call]
 * @returns {Promise<string>}
 */
export async function sendForText(method, path, call = {}) {
  const response = await request(method, path, call, TEXT);
  return reached(response.text(), call.signal);
}

/** @type {(path: string, call: Call) => Promise<Blob>} */
export async function sendForFile(path, call) {
  const response = await request("GET", path, call, "*/*");
  return reached(response.blob(), call.signal);
}

/** @type {(method: string, path: string, call?: Call) => Promise<any>} */
export async function send(method, path, call) {
  const text = await sendForText(method, path, call);
  return text ? JSON.parse(text) : null;
}

/**
 * Reads server-sent events. Unlike `EventSource`, this can POST, reports why it was refused, and yields keep-alives,
 * which have no `data`.
 * @param {string} method
 * @param {string} path
 * @param {Call} call
 * @returns {AsyncGenerator<{name?: string, data?: any}>}
 */
export async function* events(method, path, call) {
  const response = await request(method, path, call, EVENTS);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  while (reader) {
    const { value, done } = await reached(reader.read(), call.signal);
    if (done) return;
    serverAnswered();
    const blocks = (unread + value).split("\n\n");
    unread = blocks.pop() ?? "";
    for (const block of blocks) {
      call.signal?.throwIfAborted();
      // These patterns avoid `.` and the `m` flag, which treat U+2028 as a line's end. A name may contain it.
      const name = /(?:^|\n)event: ?([^\n]*)/.exec(block)?.[1];
      const data = /(?:^|\n)data: ?([^\n]*)/.exec(block)?.[1];
      yield { name, data: data && JSON.parse(data) };
    }
  }
}
