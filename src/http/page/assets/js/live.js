// Follows a game's server-sent events through lost connections and restarts.

import { getGame, isMissing } from "./api.js";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;

/**
 * @typedef {object} Follower
 * @property {(game: Api.Game) => void} changed
 * @property {(connected: boolean) => void} connected
 * @property {() => void} deleted
 */

/**
 * @param {string} id
 * @param {Follower} follower
 * @param {AbortSignal} signal
 */
export function follow(id, follower, signal) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  let wait = FIRST_RETRY_MS;
  let gone = false;

  function close() {
    clearTimeout(timer);
    source?.close();
  }

  function end() {
    gone = true;
    close();
    follower.deleted();
  }

  function open() {
    close();
    // A browser allows six connections to a server over all its tabs, so a hidden tab gives up its own.
    if (gone || signal.aborted || document.hidden) return;
    source = new EventSource(`v1/games/${id}/events`);
    source.addEventListener("open", () => {
      wait = FIRST_RETRY_MS;
      follower.connected(true);
    });
    source.addEventListener("message", (event) => follower.changed(JSON.parse(event.data)));
    source.addEventListener("deleted", end);
    source.addEventListener("error", recover);
  }

  // EventSource gives up for good on a 429 or a 503 and never says which it got, so the retries are ours.
  async function recover() {
    close();
    timer = setTimeout(open, wait);
    wait = Math.min(wait * 2, LONGEST_RETRY_MS);
    try {
      follower.changed(await getGame(id, signal));
      follower.connected(true);
    } catch (error) {
      if (isMissing(error)) end();
      else if (!signal.aborted) follower.connected(false);
    }
  }

  document.addEventListener("visibilitychange", open, { signal });
  window.addEventListener("online", open, { signal });
  window.addEventListener("offline", recover, { signal });
  signal.addEventListener("abort", close);
  open();
}
