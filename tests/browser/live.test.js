import assert from "node:assert/strict";
import { test } from "node:test";
import { button, cell, cells, HUMANS, play, problem, setUp, start, status } from "./support.js";

const { server, visit, sitAt } = setUp();

async function hostGame() {
  const host = await visit();
  await start(host, "Tic-tac-toe", { Opponent: "A friend, by a link" });
  const link = (label) => host.getByLabel(label, { exact: true }).inputValue();
  return { host, invitation: await link("Invitation link"), spectate: await link("Spectator link") };
}

test("a friend joins by a link and a spectator watches live", async () => {
  const { host, invitation, spectate } = await hostGame();
  assert.match(new URL(invitation).hash, /token=/);
  assert.equal(new URL(invitation).search, "");
  const [friend, spectator] = [await visit(invitation), await visit(spectate)];
  await status(friend, "Your friend to move");
  assert.equal(friend.url(), spectate);

  await play(host, "b2");
  await status(friend, "Your move");
  await play(friend, "a1");
  for (const page of [host, spectator]) await cell(page, "a1", ".o.last").waitFor();
  assert.deepEqual(await cells(spectator, '[aria-disabled="false"]'), []);
  assert.ok(await button(friend, "Undo").isHidden());

  await friend.reload();
  await button(friend, "Resign").click();
  await button(friend.getByRole("dialog"), "Resign").click();
  await status(host, "You win by resignation");

  await button(host, "Delete game").click();
  await button(host.getByRole("dialog"), "Delete").click();
  await status(spectator, "This game was deleted");
});

test("trying one's own invitation in another tab keeps both seats", async () => {
  const { host, invitation } = await hostGame();
  const tab = await host.context().newPage();
  await tab.goto(invitation);
  await status(tab, "Your friend to move");
  await host.reload();
  await play(host, "b2");
  await play(tab, "a1");
  await status(host, "Your move");
});

test("a reload, or the list of games, resumes with the last reason", async () => {
  const page = await visit();
  await start(page, "Gomoku");
  await play(page, "h8");
  const reason = await page.locator(".reason").textContent();
  await page.reload();
  assert.equal(await page.locator(".reason").textContent(), reason);
  await page.goto(server.url);
  await page.getByRole("link", { name: "Gomoku, 15×15 freestyle" }).click();
  await status(page, "Your move");
  await play(page, "a1");
  assert.equal((await cells(page, ":not(.empty)")).length, 4);
});

test("a game goes on after the server was killed", async () => {
  const game = await server.post("/v1/games", { game: "tictactoe", players: HUMANS });
  const page = await visit(`#/game/${game.id}?seat=0&token=${game.seat_tokens[0]}`);
  await status(page, "Your move");
  await server.kill();
  await page.getByText("Connection lost").waitFor();
  await cell(page, "a1").click();
  assert.match(await problem(page), /did not answer/);
  assert.deepEqual(await cells(page, ":not(.empty)"), []);

  await server.start();
  await page.getByText("Connection lost").waitFor({ state: "hidden" });
  await play(page, "b2");
  await server.post(`/v1/games/${game.id}/moves`, { move: "c3" }, game.token);
  await cell(page, "c3", ".o").waitFor();
});

test("a move whose answer was lost is shown, and played once", async () => {
  const page = await sitAt({ game: "nim" });
  await page.route("**/moves", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await cell(page, "a1").click();
  await page.locator(".reason", { hasText: "The computer took" }).waitFor();
  assert.equal((await server.gameOn(page)).moves.length, 2);
  assert.equal(await page.locator("#problem").textContent(), "");
});

test("a move on a board that has changed is not played", async () => {
  const game = await server.post("/v1/games", { game: "tictactoe" });
  const page = await visit(`#/game/${game.id}?seat=0&token=${game.seat_tokens[0]}`);
  await page.route("**/moves", async (route) => {
    await server.post(`/v1/games/${game.id}/moves`, { move: "b2" }, game.token);
    await route.continue();
  });
  await cell(page, "b1").click();
  assert.match(await problem(page), /had moved on/);
  assert.deepEqual(await cells(page, ".x"), ["b2"]);
});
