// A game outlives reloads, lost connections and the server's troubles.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { button, cell, cells, holdBack, HUMANS, link, play, problem, setUp, shows, start, status } from "./support.js";

const { server, visit, sitAt, own } = setUp();

async function restart(place) {
  await server.kill();
  await server.start(place);
}

test("a reload, or the list of games, resumes with the last reason", async () => {
  const page = await visit();
  await start(page, "Gomoku");
  await play(page, "h8");
  const reason = await page.locator(".reason").textContent();
  await page.reload();
  assert.equal(await page.locator(".reason").textContent(), reason);
  await page.goto(server.url);
  await page.getByRole("link", { name: "Gomoku, 15×15 freestyle", exact: true }).click();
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
  assert.equal(await page.locator("#problem").textContent(), "");
  await play(page, "b2");
  await server.post(`/v1/games/${game.id}/moves`, { move: "c3" }, game.token);
  await cell(page, "c3", ".o").waitFor();
});

test("an outage is not charged to the clock, and the page says so", async () => {
  const game = await server.post("/v1/games", { game: "tictactoe", players: HUMANS, clock: { move_ms: 600_000 } });
  for (const move of ["a1", "b2"]) await server.post(`/v1/games/${game.id}/moves`, { move }, game.token);
  const page = await visit(`#/game/${game.id}?seat=0&token=${game.seat_tokens[0]}`, undefined, (blank) =>
    blank.clock.install(),
  );
  await status(page, "Your move");
  await server.kill();
  await shows(page, "If the server is down, the clocks wait");
  await page.clock.setSystemTime(Date.now() + 7 * 60_000);
  await page
    .getByRole("timer")
    .filter({ hasText: /^[23]:/ })
    .waitFor();
  await server.start();
  await page.getByRole("timer").filter({ hasText: /^9:/ }).waitFor();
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

test("a server on the wrong database costs nobody a seat", async () => {
  const page = await visit();
  await start(page, "Tic-tac-toe");
  await restart("wrong");
  await shows(page, "The server does not know this game just now");
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await shows(tab, "This server has no such game");
  await link(tab, "Play").click();
  await shows(tab, "Not on this server");
  await tab.close();

  await restart();
  await page.locator(".alerts p").waitFor({ state: "detached" });
  await page.reload();
  await play(page, "b2");
  assert.equal((await server.gameOn(page)).moves.length, 2);
});

test("a restored backup shows the server's board, also where the versions agree", async () => {
  const game = await server.post("/v1/games", { game: "tictactoe", players: HUMANS });
  const page = await visit(`#/game/${game.id}?seat=0&token=${game.seat_tokens[0]}`);
  await status(page, "Your move");
  await server.kill();
  for (const place of ["older", "other"]) {
    cpSync(join(server.folder, "usual"), join(server.folder, place), { recursive: true });
  }
  await server.start();
  await play(page, "b2");

  await restart("older");
  await shows(page, "as after a restored backup");
  assert.deepEqual(await cells(page, ":not(.empty)"), []);
  await play(page, "a1");

  await page.context().setOffline(true);
  await restart("other");
  await server.post(`/v1/games/${game.id}/moves`, { move: "c3" }, game.token);
  await page.context().setOffline(false);
  await cell(page, "c3", ".x").waitFor();
  assert.deepEqual(await cells(page, ":not(.empty)"), ["c3"]);
  await restart();
});

test("a stream that dies without closing is noticed within two keep-alives", async () => {
  const game = await server.post("/v1/games", { game: "tictactoe", players: HUMANS });
  let silent = true;
  let streamed;
  const page = await visit(`#/game/${game.id}?seat=1&token=${game.seat_tokens[1]}`, undefined, async (blank) => {
    await blank.clock.install();
    streamed = blank.waitForRequest(/\/events/);
    await blank.route(/\/events/, (route) => silent || route.continue());
  });
  await streamed;
  await status(page, "Your friend to move");
  await server.post(`/v1/games/${game.id}/moves`, { move: "b2" }, game.token);
  const reading = page.waitForRequest(/games\/\w+\?/);
  const letThrough = await holdBack(page, /games\/\w+\?/);
  await page.clock.fastForward(29_000);
  await reading;
  await shows(page, "Connection lost");
  silent = false;
  letThrough();
  await status(page, "Your move");
});

test("a move that a reload cuts off arrives, once", async () => {
  const page = await sitAt({ game: "tictactoe" });
  await page.route("**/moves", () => {}, { times: 1 });
  await cell(page, "b2").click();
  await status(page, "Sending");
  await page.reload();
  await page.locator(".reason", { hasText: "The computer played" }).waitFor();
  await page.reload();
  await status(page, "Your move");
  const { moves } = await server.gameOn(page);
  assert.deepEqual([moves[0], moves.length], ["b2", 2]);
});

test("a move that was cut off long ago is not played, and the page says so", async () => {
  const page = await sitAt({ game: "tictactoe" });
  const address = page.url();
  await page.route("**/moves", () => {}, { times: 1 });
  await cell(page, "b2").click();
  await status(page, "Sending");
  await page.goto("about:blank");
  await page.clock.setSystemTime(Date.now() + 3_600_000);
  await page.goto(address);
  assert.match(await problem(page), /cut off/);
  assert.deepEqual((await server.gameOn(page)).moves, []);
});

test("a move that was refused is not played by a later reload", async () => {
  const page = await sitAt({ game: "tictactoe" });
  await page.route("**/moves", (route) => route.abort(), { times: 1 });
  await cell(page, "b2").click();
  assert.match(await problem(page), /did not answer/);
  await page.reload();
  await button(page, "Hint").click();
  await shows(page, "Hint:");
  assert.deepEqual((await server.gameOn(page)).moves, []);
});

test("a move that stalls says so while its clock runs on, and then the computer's card is lit", async () => {
  const { page } = await own(
    { game: "tictactoe", clock: { move_ms: 600_000 } },
    { prepare: (blank) => blank.clock.install() },
  );
  await play(page, "b2");
  const sendMove = await holdBack(page, "**/moves");
  const sendPrompt = await holdBack(page, "**/ai-move");
  await page.locator('.cell[aria-disabled="false"]').first().click();
  await status(page, "Sending");
  await page.clock.setSystemTime(Date.now() + 7 * 60_000);
  await page.locator(".players [aria-current]", { hasText: /You.*[23]:\d\d/ }).waitFor();
  assert.equal((await cells(page, ".pending")).length, 1);
  sendMove();
  await status(page, "Thinking");
  await page.locator(".players [aria-current]", { hasText: "Computer" }).waitFor();
  sendPrompt();
  await status(page, "Your move");
});
