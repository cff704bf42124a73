// Follows a game's events through lost connections and restarts.

import { gameEvents, getGame } from "./api.js";
import { pause, rounds } from "./dom.js";
import { hasCode, isDeletion } from "./problems.js";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;
/** A stream that is silent this long counts as lost. The server sends a keep-alive every 15 seconds. */
const SILENCE_MS = 22_000;

/**
 * @typedef {object} Follower
 * @property {(game: Api.Game) => Promise<void>} heard
 * @property {(link: Page.Link) => void} linked
 */

/**
 * @param {string} id
 * @param {Follower} follower
 * @param {AbortSignal} leaving
 */
export function follow(id, follower, leaving) {
  const deleted = new AbortController();
  const over = AbortSignal.any([leaving, deleted.signal]);
  const nextRound = rounds(over);
  let wait = FIRST_RETRY_MS;

  /**
   * Returns when the stream ends, for whatever reason.
   * @param {AbortSignal} signal
   */
  async function listen(signal) {
    const silence = new AbortController();
    const giveUp = () => {
      follower.linked("lost");
      silence.abort();
    };
    let watchdog = setTimeout(giveUp, SILENCE_MS);
    try {
      for await (const { name, data } of gameEvents(id, AbortSignal.any([signal, silence.signal]))) {
        clearTimeout(watchdog);
        watchdog = setTimeout(giveUp, SILENCE_MS);
        wait = FIRST_RETRY_MS;
        follower.linked(name === "deleted" ? "deleted" : "live");
        if (name === "deleted") deleted.abort();
        else if (data) await follower.heard(data);
      }
    } catch {
      // The plain read that follows finds out what is wrong, and keeps the game going if only streams are refused.
    }
    clearTimeout(watchdog);
  }

  /** @param {AbortSignal} signal */
  async function read(signal) {
    try {
      await follower.heard(await getGame(id, signal));
      follower.linked("live");
    } catch (error) {
      if (signal.aborted) return;
      // A plain 404 does not mean "deleted": a server that was started on the wrong database gives one too.
      follower.linked(isDeletion(error) ? "deleted" : hasCode(error, "not_found") ? "missing" : "lost");
      if (isDeletion(error)) deleted.abort();
    }
  }

  async function restart() {
    const signal = nextRound();
    // A browser allows six connections to a server over all its tabs, so a hidden tab closes its stream.
    while (!signal.aborted && !document.hidden) {
      await listen(signal);
      await read(signal);
      await pause(wait, signal);
      wait = Math.min(wait * 2, LONGEST_RETRY_MS);
    }
  }

  document.addEventListener("visibilitychange", restart, { signal: over });
  window.addEventListener("online", restart, { signal: over });
  window.addEventListener("offline", restart, { signal: over });
  restart();
}
