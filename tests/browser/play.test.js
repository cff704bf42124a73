import assert from "node:assert/strict";
import { test } from "node:test";
import { button, cell, cells, choose, HUMANS, PHONE, play, problem, setUp, start, status, written } from "./support.js";

const { server, visit, sitAt } = setUp();

test("one click starts a game, and every reply comes with its reason and cells", async () => {
  const page = await visit();
  await start(page, "Tic-tac-toe", { Level: "10" });
  let marked = 0;
  for (let game = await server.gameOn(page); game.status === "active";) {
    await play(page, game.legal_moves[0]);
    game = await server.gameOn(page);
    assert.deepEqual(await cells(page, ".last"), game.moves.slice(-1));
    if (!game.last_reply) continue;
    assert.ok((await page.locator(".reason").textContent()).includes(game.last_reply.text));
    assert.ok((await page.locator("#announcer").textContent()).includes(game.last_reply.text));
    assert.deepEqual((await cells(page, ".marked")).sort(), game.last_reply.cells.toSorted());
    marked += game.last_reply.cells.length;
  }
  assert.ok(marked > 0);
  await status(page, /The computer wins|A draw/);
  await button(page, "Play again").click();
  await status(page, "Your move");
  assert.deepEqual((await server.gameOn(page)).moves, []);
});

test("every agent in the catalog can be chosen and answers a move", async () => {
  const { games } = await (await fetch(`${server.url}/v1/catalog`)).json();
  const page = await visit();
  for (const { name, title, agents } of games) {
    for (const agent of agents) {
      await start(page, title, { Agent: agent.name, ...(agent.levels && { Level: "2" }) });
      await play(page, "a1");
      const { game, players, moves } = await server.gameOn(page);
      assert.deepEqual([game, players[1].agent, moves.length], [name, agent.name, 2]);
      if (agent.levels) assert.equal(players[1].level, 2);
      await page.getByRole("link", { name: "Play", exact: true }).click();
    }
  }
});

test("hint, undo and resign", async () => {
  const page = await visit();
  await start(page, "Gomoku", { Size: "9", Rule: "standard", "You move": "Second" });
  const opened = await server.gameOn(page);
  assert.deepEqual([opened.options, opened.moves.length], [{ size: 9, rule: "standard" }, 1]);
  assert.ok(await button(page, "Undo").isDisabled());

  await button(page, "Hint").click();
  const hint = await page.locator(".cell.suggested").getAttribute("data-cell");
  await page.locator(".reason", { hasText: `Hint: ${hint}` }).waitFor();
  await play(page, hint);
  assert.deepEqual(await cells(page, ".suggested"), []);

  await written(page, () => button(page, "Undo").click());
  assert.deepEqual(await cells(page, ":not(.empty)"), opened.moves);

  await button(page, "Resign").click();
  await button(page.getByRole("dialog"), "Resign").click();
  await status(page, "The computer wins by resignation");
  await button(page, "Undo").click();
  await status(page, "Your move");
});

test("two people at one screen see the winning line", async () => {
  const page = await visit();
  await start(page, "Tic-tac-toe", { Opponent: "A friend, here" });
  await play(page, "a1", "a2", "b2", "a3", "c3");
  await status(page, "X wins");
  assert.deepEqual(await cells(page, ".winning"), ["c3", "b2", "a1"]);
  assert.equal(await page.locator(".overlay line").count(), 1);
});

test("two computers play step by step or to the end", async () => {
  const page = await visit();
  await start(page, "Nim", { Heaps: "6", Opponent: "Two computers" });
  await written(page, () => button(page, "Next move").click());
  assert.equal((await server.gameOn(page)).moves.length, 1);
  await button(page, "Play on").click();
  await status(page, "wins");
});

test("renju's forbidden points are marked, and say why when tried", async () => {
  const moves = ["g8", "a1", "i8", "a3", "h7", "a5", "h9", "a7"];
  const page = await sitAt({ game: "gomoku", options: { rule: "renju" }, players: HUMANS, moves });
  assert.deepEqual(await cells(page, ".forbidden"), ["h8"]);
  assert.equal(await cell(page, "h8").getAttribute("aria-label"), "h8, empty, forbidden");
  await cell(page, "h8").click({ force: true });
  assert.match(await problem(page), /three/);
  assert.deepEqual((await server.gameOn(page)).moves, moves);
});

test("Nim is played by stone, by button or by count", async () => {
  const page = await visit();
  const fields = { Heaps: "3 40", "Max take": "", Misere: false, Opponent: "A friend, here" };
  await start(page, "Nim", fields);
  await written(page, () => page.locator(".stone").nth(1).click());
  await written(page, () => button(page, "Take 1 from heap a").click());
  await page.getByLabel("Stones to take from heap b").fill("40");
  await written(page, () => page.keyboard.press("Enter"));
  await status(page, "Player 1 wins");
  assert.deepEqual((await server.gameOn(page)).moves, ["a2", "a1", "b40"]);
});

test("a game can be started and played by keyboard alone", async () => {
  const page = await visit();
  await page.getByRole("radio").first().focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await status(page, "Your move");
  for (const key of ["Tab", "ArrowUp", "ArrowLeft"]) await page.keyboard.press(key);
  await written(page, () => page.keyboard.press("Enter"));
  assert.equal((await server.gameOn(page)).moves[0], "g9");
  assert.match(await page.locator(":focus").getAttribute("aria-label"), /^g9, Black/);
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").textContent(), "Hint");
});

test("on a phone a small cell takes two taps", async () => {
  const page = await sitAt({ game: "gomoku", players: HUMANS }, 0, PHONE);
  await cell(page, "g8").tap();
  await cell(page, "h8").tap();
  await page.getByText("Tap h8 again").waitFor();
  await written(page, () => cell(page, "h8").tap());
  assert.deepEqual((await server.gameOn(page)).moves, ["h8"]);
});

test("refusals and dead links appear in words", async () => {
  const page = await visit();
  await choose(page, "Nim", { "Min take": "3", "Max take": "2" });
  await button(page, "Start game").click();
  assert.match(await problem(page), /max_take 2 is below min_take 3/);
  for (const link of ["#/game/nothing", "#/model/nothing", "#/elsewhere"]) {
    const lost = await visit(link);
    await lost.getByRole("heading", { name: "This could not be opened" }).waitFor();
  }
});

test("the page plays where the browser blocks storage", async () => {
  const page = await visit();
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("blocked") }));
  await page.reload();
  await start(page, "Tic-tac-toe");
  await play(page, "b2");
  assert.equal((await server.gameOn(page)).moves.length, 2);
});
