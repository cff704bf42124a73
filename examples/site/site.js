// The page asks its own back end for a token, and Counterplay for everything else.

// The types are generated: npx openapi-typescript openapi.yaml --output page/openapi.d.ts
/** @typedef {import("../../page/openapi.d.ts").components["schemas"]} Schemas */
/** @typedef {Schemas["GomokuGame"] | Schemas["TicTacToeGame"]} Game */
/** @typedef {{api: string, token: string}} Session */

const TERMS = { rated: true, clock: { initial_ms: 300_000, increment_ms: 3000 }, ai_after_ms: 15_000 };

const $ = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const element = (/** @type {string} */ tag, fields = {}) => Object.assign(document.createElement(tag), fields);

/** @type {Session | undefined} */
let session;
/** @type {Game | undefined} */
let game;
let gameReadAt = 0;

/** @returns {Promise<Session>} */
async function signIn() {
  const response = await fetch(`/token?${new URLSearchParams({ name: localStorage.name ?? "" })}`, { method: "POST" });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

/** @type {(method: string, path: string, body?: object) => Promise<any>} */
async function call(method, path, body) {
  const send = (/** @type {Session} */ { api, token }) =>
    fetch(api + path, { method, headers: { Authorization: `Bearer ${token}` }, body: JSON.stringify(body) });
  let response = await send((session ??= await signIn()));
  // A 401 means that the token has expired, or was revoked.
  if (response.status === 401) response = await send((session = await signIn()));
  if (response.status === 204) return;
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail, { cause: answer.code });
  return answer;
}

/** Shows why a step failed. A TypeError is how `fetch` says that nobody answered. */
function complain(/** @type {any} */ error) {
  $("problem").textContent = error instanceof TypeError ? "The server does not answer." : error.message;
}

/** Only this loop draws the game, so a move, an AI's reply, a timeout and a reload all take the same path. */
async function follow() {
  let after = "";
  for (;;) {
    try {
      // The cursor is taken before the game is read, so no change can fall between the two.
      after = (await call("GET", after ? `/changes?after=${after}&wait_ms=25000` : "/changes")).next;
      if (localStorage.seek) await checkSeek(localStorage.seek);
      [game] = (await call("GET", "/games?limit=1&view=compact")).games;
      gameReadAt = performance.now();
      $("problem").textContent = "";
      if (game) showGame(game);
      showLobby();
      if (game?.status !== "active") await showLeaders();
    } catch (error) {
      complain(error);
      // Starting afresh also corrects the clocks, which stand still while the server is down.
      after = "";
      session = undefined;
      await new Promise((resolve) => setTimeout(resolve, 2000));
    }
  }
}

/** Asking after a seek keeps it alive. Its game arrives through the feed. */
async function checkSeek(/** @type {string} */ id) {
  const seek = await call("GET", `/seeks/${id}`).catch((error) => {
    if (error.cause !== "not_found") throw error;
  });
  if (seek?.status !== "waiting") forgetSeek(id);
}

function forgetSeek(/** @type {string} */ id) {
  if (localStorage.seek === id) delete localStorage.seek;
}

function showLobby() {
  $("seeking").hidden = game?.status === "active" || !localStorage.seek;
  $("lobby").hidden = game?.status === "active" || Boolean(localStorage.seek);
}

function showGame(/** @type {Game} */ { id, version, players, board, moves, turn, started, result, rating_changes }) {
  // A person is shown no ref but their own.
  const me = players.findIndex((player) => player.type === "human" && player.ref);
  let status = turn === me ? "Your move" : "Their move";
  if (!started) status += ". A first move must come within 30 seconds.";
  if (result) {
    status = result.winner === null ? "A draw" : result.winner === me ? "You won" : "You lost";
    if (result.reason === "aborted") status = "The game never started";
    if (["timeout", "resignation"].includes(result.reason)) status += ` by ${result.reason}`;
    const change = rating_changes?.[me];
    status += typeof change === "number" ? `. Rating ${change < 0 ? "" : "+"}${change}.` : ". Not rated.";
  }
  $("status").textContent = status;
  players.forEach((player, seat) => {
    const name = player.type === "ai" ? `AI at strength ${player.strength}` : player.name;
    $(`player${seat}`).textContent = `${["Black", "White"][seat]}${seat === me ? " (you)" : ""}: ${name}`;
  });
  const cells = board.rows.flatMap((stones, row) =>
    [...stones].map((stone, column) => {
      const move = String.fromCharCode(97 + column) + (board.rows.length - row);
      const onclick = () => call("POST", `/games/${id}/moves`, { move, version }).catch(complain);
      const className = { x: "black", o: "white" }[stone] ?? "empty";
      const disabled = stone !== "." || turn !== me;
      const cell = element("button", { ariaLabel: `${move}, ${className}`, className, disabled, onclick });
      cell.classList.toggle("marked", move === moves.at(-1) || Boolean(result?.cells.includes(move)));
      return cell;
    }),
  );
  $("board").style.setProperty("--size", String(board.rows.length));
  $("board").replaceChildren(...cells);
  $("resign").onclick = () => confirm("Resign this game?") && call("POST", `/games/${id}/resign`, {}).catch(complain);
  $("resign").hidden = Boolean(result);
  $("table").hidden = false;
}

function showClocks() {
  game?.clock?.remaining_ms.forEach((remaining, seat) => {
    const spent = game?.clock?.running === seat ? performance.now() - gameReadAt : 0;
    const seconds = Math.ceil(Math.max(0, remaining - spent) / 1000);
    $(`clock${seat}`).textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  });
}

/** Provisional ratings are shown with a question mark, or a new site's list would stay empty for a dozen games. */
async function showLeaders() {
  /** @type {Schemas["Leaderboard"]} */
  const { players } = await call("GET", `/players?game=${$("kind").value}&provisional=true&limit=10`);
  const rows = players.map(({ rank, name, ref, rating, provisional }) => {
    const row = element("li");
    row.append(element("bdi", { textContent: `${rank}. ${name}${ref ? " (you)" : ""}` }));
    row.append(element("b", { textContent: `${rating}${provisional ? "?" : ""}` }));
    return row;
  });
  $("leaders").replaceChildren(...rows);
}

async function findOpponent() {
  localStorage.name = $("name").value;
  // A token holds its person's name, so a new name needs a new token.
  session = await signIn();
  const kind = $("kind").value;
  localStorage.seek = (await call("POST", "/seeks", { ...TERMS, game: kind, balanced: kind === "gomoku" })).id;
}

async function cancelSeek(/** @type {string} */ id) {
  await call("DELETE", `/seeks/${id}`);
  forgetSeek(id);
}

$("lobby").onsubmit = (event) => {
  event.preventDefault();
  // A second click must not seek a second game.
  $("lobby").hidden = true;
  findOpponent().catch(complain).finally(showLobby);
};
$("cancel").onclick = () => cancelSeek(localStorage.seek).then(showLobby, complain);
$("kind").onchange = () => {
  localStorage.kind = $("kind").value;
  showLeaders().catch(complain);
};
$("name").value = localStorage.name ?? "";
$("kind").value = localStorage.kind ?? "gomoku";
setInterval(showClocks, 200);
follow();
