// The server's refusals and warnings, in a player's words. The server writes them in English, for programmers.

import { html } from "./dom.js";
import { pageLanguage, t, term } from "./messages.js";
import { hasCode, Problem } from "./problems.js";
import { capitalised } from "./words.js";

/** @import { Key } from "./messages.js" */

/**
 * What a player can bring about from the page. A pattern's groups are the values of its message.
 * @type {[RegExp, Key][]}
 */
const KNOWN = [
  [/^there is no game with this id/, "refusal.noGame"],
  [/^there is no model with this id/, "refusal.noModel"],
  [/^this game was deleted/, "status.deleted"],
  [/expected a whole number from (?<least>\d+) to (?<most>\d+)/, "refusal.range"],
  [/^the body is over (?<bytes>\d+) bytes/, "refusal.tooLarge"],
  [/^weights\.\w+ holds/, "refusal.weight"],
  [/^max_take \d+ is below min_take/, "refusal.takes"],
  [/^min_take \d+ is more than any/, "refusal.noTake"],
  [/^heaps lists \d+ heaps; give 1 to (?<most>\d+)/, "refusal.heaps"],
  [/^heaps .* positions .* at most (?<most>\d+)/, "refusal.tooManyPositions"],
  [/^episodes is \d+, and games of up to/, "refusal.tooLong"],
  [/^learning_rate is 0/, "refusal.learningRate"],
  [/^opening .* an odd size from (?<least>\d+)/, "refusal.oddSize"],
  [/^size \d+ is out of range; use (?<least>\d+) to (?<most>\d+)/, "refusal.size"],
  [/^(?<cell>\w+) is forbidden .* two threes/, "refusal.twoThrees"],
  [/^(?<cell>\w+) is forbidden .* two fours/, "refusal.twoFours"],
  [/^(?<cell>\w+) is forbidden .* an overline/, "refusal.overline"],
  [/^(?<cell>\w+) is taken/, "refusal.taken"],
  [/^(?<text>".*") is off the board; cells run from a1 to (?<cell>\w+)/, "refusal.offBoard"],
  [/^(?<text>".*") is not a (move|cell)/, "refusal.notMove"],
  [/^cannot take \d+ from heap|^there is no such heap/, "refusal.take"],
  [/^the game ended before this move/, "refusal.afterEnd"],
  [/^no game reaches a board with/, "refusal.marks"],
  [/^both colours have five/, "refusal.twoFives"],
  [/^format (?<format>\w+) holds only moves in turn/, "refusal.formatSetUp"],
  [/^format (?<format>\w+) has no pass/, "refusal.formatPass"],
  [/^this is not a record[;,]/, "refusal.notRecord"],
  [/^the file is empty/, "refusal.emptyFile"],
  [/^index (?<index>\d+) is past the file's games; use 0 to (?<last>\d+)/, "refusal.pastGames"],
  [/^index \d+ is past the file's only game/, "refusal.onlyGame"],
  [/draw a (whole board|square one)/, "refusal.diagram"],
  [/(may be|is) cut short$|^the file is cut short/, "refusal.cutShort"],
  [/^this looks like a game of Go/, "refusal.go"],
  [/^(GM|GameType) is .*, another game/, "refusal.otherGame"],
  [/^a move has several points/, "refusal.severalPoints"],
  [/^(?<text>".*") is not a point of a board of size (?<size>\d+)/, "refusal.notPoint"],
  [/the colours must alternate$/, "refusal.alternate"],
  [/only square boards are played$|give the side of a square board/, "refusal.square"],
  [/^there (are no moves|is no (SGF game|diagram))|^the table has a header and no rows/, "refusal.noMoves"],
  [/^no header names a move column/, "refusal.header"],
  [/^this link holds no moves/, "refusal.link"],
  [/^this link is cut short/, "refusal.linkCut"],
  [/^this is not a model file/, "refusal.notModel"],
  [/^no games were found/, "refusal.notLog"],
  [/^the file holds \d+ games; this is index (?<index>\d+), of 0 to (?<last>\d+)/, "note.severalGames"],
  [/^the file names no board size, so (?<size>\d+)/, "note.size"],
  [/^the file names no rule, so (?<rule>\w+)/, "note.rule"],
  [/^a1 was taken to be the bottom left/, "note.corner"],
  [/^only the main line was read/, "note.mainLine"],
  [/^(comments and|the tags other) .*were dropped/, "note.comments"],
  [/^the game ended at move (?<move>\d+)/, "note.afterEnd"],
  [/^(text (outside|beside)|the (lines|notes) (above|after)) .*dropped/, "note.text"],
  [/^the rule (?<text>.*) is unknown and was ignored/, "note.unknownRule"],
  [/^the (file's )?result .*was dropped/, "note.result"],
  [/^the last move was dropped as illegal/, "note.illegal"],
  [/^the pass that ends the game/, "note.pass"],
  [/^GM\[1\] means Go|^GameType .* read as gomoku/, "note.asGomoku"],
  [/^the file does not say who is to move/, "note.turn"],
  [/^the file does not say which colour its winner/, "note.winner"],
  [/^white moves first/, "note.whiteFirst"],
  [/^the file is not Unicode/, "note.encoding"],
  [/^the (tournament and the )?opening's .*were dropped/, "note.opening"],
  [/^the column (?<text>.*) was dropped/, "note.column"],
  [/^the (?<count>\d+) lines were read as one game/, "note.oneGame"],
  [/^the rows are numbered from the top|^points written like h8/, "note.bottomLeft"],
  [/^size \d+ was ignored|^size and rule were ignored|^origin was ignored/, "note.ignored"],
  [/^the file's rule, \w+, was replaced by (?<rule>\w+)/, "note.ruleReplaced"],
];

/** Where in a file or a list of moves the cause lies. */
const PLACE =
  /^(?:line (?<line>\d+)(?:, column \d+)?: )?(?:move (?<move>\d+): |moves\[(?<index>\d+)\]: )?(?<cause>.*)$/s;

/**
 * @param {string} name a group of a pattern
 * @param {string} text what it matched
 * @returns {string | number}
 */
function valueOf(name, text) {
  // The API counts from 0, and the page from 1.
  if (name === "index" || name === "last") return Number(text) + 1;
  if (name === "bytes") return Number(text) / 2 ** 20;
  if (name === "format") return text.toUpperCase();
  if (name === "rule") return term("rule", text);
  return /^\d+$/.test(text) ? Number(text) : text;
}

/**
 * @param {string} detail
 * @returns {string | undefined} nothing for a detail that the page does not know
 */
function translated(detail) {
  const { line, move, index, cause = "" } = PLACE.exec(detail)?.groups ?? {};
  const [pattern, key] = KNOWN.find(([known]) => known.test(cause)) ?? [];
  if (!key) return undefined;
  const groups = Object.entries(pattern?.exec(cause)?.groups ?? {});
  const text = t(key, Object.fromEntries(groups.map(([name, matched]) => [name, valueOf(name, matched)])));
  // A forbidden point is named, and is most often the one move that the user has just tried.
  if (move || (index && !cause.includes("forbidden")))
    return t("refusal.atMove", { move: move ?? Number(index) + 1, text });
  return line ? t("refusal.atLine", { line, text }) : text;
}

/**
 * A detail that the page does not know is given as the server wrote it. In another language, its gist comes first.
 * @param {string} detail
 * @param {string} gist
 * @returns {import("./dom.js").Child[]}
 */
export function reworded(detail, gist) {
  const known = translated(detail);
  if (known) return [known];
  const english = `${capitalised(detail.replaceAll("`", ""))}.`;
  return pageLanguage() === "en" ? [english] : [gist, " ", html("span", { lang: "en" }, english)];
}

/**
 * @param {unknown} error
 * @returns {import("./dom.js").Child[]}
 */
export function inWords(error) {
  if (!(error instanceof Problem)) return [error instanceof Error ? error.message : String(error)];
  const gist = term("problem", error.code, t("problem.internal"));
  const needsDetail = hasCode(error, "invalid_request", "invalid_record", "illegal_move");
  return needsDetail ? reworded(error.message, gist) : [translated(error.message) ?? gist];
}
