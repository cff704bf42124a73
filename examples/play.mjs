// Plays a whole game of gomoku against level 3, always taking the server's hint. Needs Node.js 18 or later.
// Usage: node examples/play.mjs [URL]

const server = process.argv[2] ?? "http://localhost:8080";

/**
 * @param {string} path
 * @param {Record<string, string>} headers
 * @param {object} [body] makes it a POST
 * @returns {Promise<any>}
 */
async function call(path, headers, body) {
  const response = await fetch(server + path, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

const key = { "X-Api-Key": process.env.COUNTERPLAY_API_KEY ?? "" };
let game = await call("/v1/games", key, { game: "gomoku", players: [{ type: "human" }, { type: "ai", level: 3 }] });
const auth = { Authorization: `Bearer ${game.token}` };

while (game.status === "active") {
  const { move } = await call(`/v1/games/${game.id}/hint?time_ms=50`, auth);
  game = await call(`/v1/games/${game.id}/moves`, auth, { move });
  console.log(`You: ${move}`);
  if (game.reply) console.log(`AI:  ${game.reply.move}. ${game.reply.text}`);
}

console.log(game.board.rows.join("\n"));
console.log("Game over:", ["you win.", "the AI wins."][game.result.winner] ?? "a draw.");
