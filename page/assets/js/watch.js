// Watches the games with a friend that are not on the screen, and tells the user what happens in them.

import { inheritSeats } from "./access.js";
import { getGame } from "./api.js";
import { gameTitle } from "./boards/index.js";
import { html, pause, rounds } from "./dom.js";
import { t } from "./messages.js";
import { newsOf, showNews } from "./notices.js";
import { describeAbsence, describeSurprises } from "./play/news.js";
import { isWithFriend } from "./play/seats.js";
import { noteGame } from "./play/standing.js";
import { isDeletion } from "./problems.js";
import { savedGames } from "./saved.js";
import { sound } from "./sound.js";

/** A stream for each game would use up the browser's six connections, so games are read in turn. */
const POLL_MS = 3000;
/** A finished game is watched for this long, in case of a rematch. After that, only the list of games reads it. */
const WATCH_FINISHED_MS = 7 * 24 * 3_600_000;

/**
 * The undos and declined offers in each game's news. The game will not show them, so later news must not replace them.
 * @type {Map<string, string[]>}
 */
const surprises = new Map();

/** @type {(id: string) => boolean} */
const isOnScreen = (id) => new RegExp(`^#/game/${id}(?![\\w/-])`).test(location.hash);

/**
 * @param {Page.Access} access as it was before the news
 * @param {string[]} lines
 * @param {string} [leadsTo] the id of the game to open
 */
function tell({ id, seen, seats }, lines, leadsTo) {
  if (!seen || !isWithFriend(seen, seats) || lines.length === 0) return;
  const text = html("p", {}, html("small", {}, gameTitle(seen)), lines.join(" "));
  showNews(id, text, leadsTo && html("a", { class: "button", href: `#/game/${leadsTo}` }, t("news.open")));
  sound("news");
}

/**
 * Reads a saved game again, notes how it stands, and tells any news.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function checkGame(id, signal) {
  const game = await getGame(id, signal).catch((error) => (isDeletion(error) ? undefined : Promise.reject(error)));
  const isNewRematch = game?.rematch && game.rematch !== savedGames.find(id)?.seen?.rematch;
  // The rematch may have been deleted already.
  const rematch = isNewRematch ? await getGame(game.rematch ?? "", signal).catch(() => undefined) : undefined;
  const access = savedGames.find(id);
  if (!access || isOnScreen(id)) return;
  if (!game) {
    savedGames.forget(id);
    return tell(access, [t("news.deleted")]);
  }
  const invited = rematch !== undefined && inheritSeats(rematch);
  noteGame(game);
  const lines = describeAbsence(access, game, invited);
  if (!access.seen || lines.length === 0) return;
  const unread = (newsOf(id) && surprises.get(id)) ?? [];
  surprises.set(id, [...unread, ...describeSurprises(access.seen, game, access)]);
  tell(access, [...new Set([...unread, ...lines])], invited ? rematch.id : id);
}

/** @returns {string[]} the ids of the games to watch, the last to change first */
function watched() {
  const games = savedGames.all().flatMap(({ id, seen, seats }) => {
    const age = Date.now() - Date.parse(seen?.updated_at ?? "");
    const mayChange = seen && isWithFriend(seen, seats) && (seen.status === "active" || age < WATCH_FINISHED_MS);
    return mayChange && !isOnScreen(id) ? [{ id, age }] : [];
  });
  return games.sort((one, other) => one.age - other.age).map(({ id }) => id);
}

/** Reads every watched game when the tab comes into view, and from then on the latest one and one other at a time. */
export function watchGames() {
  const nextRound = rounds(new AbortController().signal);

  async function restart() {
    const signal = nextRound();
    let due = watched();
    for (let round = 0; !signal.aborted && !document.hidden; round++) {
      // A game that cannot be read now has its turn again.
      for (const id of due) await checkGame(id, signal).catch(() => undefined);
      await pause(POLL_MS, signal);
      const [latest, ...others] = watched();
      due = [latest, others[round % others.length]].filter((id) => id !== undefined);
    }
  }

  document.addEventListener("visibilitychange", restart);
  restart();
}
