import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertInView,
  button,
  cell,
  cells,
  choose,
  confirm,
  HUMANS,
  link,
  PHONE,
  play,
  problem,
  setUp,
  shows,
  SMALL_PHONE,
  start,
  status,
  written,
} from "./support.js";

const { server, visit, sitAt, own } = setUp();

test("one click starts a game, and every reply comes with its reason and cells", async () => {
  const page = await visit();
  await button(page, "Start game").click();
  await status(page, "Your move");
  let marked = 0;
  for (let game = await server.gameOn(page); game.status === "active";) {
    await play(page, game.legal_moves[0]);
    game = await server.gameOn(page);
    assert.deepEqual(await cells(page, ".last"), game.moves.slice(-1));
    if (!game.last_reply) continue;
    assert.notEqual(game.last_reply.reason, "random");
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
      await start(page, title, { "Way of playing": agent.name, ...(agent.levels && { Level: "2" }) });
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
  assert.deepEqual(
    [opened.options, opened.moves.length],
    [{ size: 9, rule: "standard", opening: "none", passes: false }, 1],
  );
  assert.ok(await button(page, "Undo").isDisabled());

  await button(page, "Hint").click();
  const hint = await page.locator(".cell.suggested").getAttribute("data-cell");
  await page.locator(".reason", { hasText: `Hint: ${hint}` }).waitFor();
  await play(page, hint);
  assert.deepEqual(await cells(page, ".suggested"), []);

  await written(page, () => button(page, "Undo").click());
  assert.deepEqual(await cells(page, ":not(.empty)"), opened.moves);

  await confirm(page, "Resign");
  await status(page, "The computer wins");
  await shows(page, "You resigned.");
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
  const fields = { Heaps: "3 40", "Largest take": "", "The last move loses": false, Opponent: "A friend, here" };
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

test("the page plays where the browser blocks storage", async () => {
  const page = await visit();
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("blocked") }));
  await page.reload();
  await start(page, "Tic-tac-toe");
  await play(page, "b2");
  assert.equal((await server.gameOn(page)).moves.length, 2);
});

test("the computer's steps in an opening are told, and only allowed points can be played", async () => {
  const page = await visit();
  await start(page, "Gomoku", { Opening: "Soosyrv-8", Level: "1" });
  await shows(page, "You are to place stone 1, a black one, on h8");
  await play(page, "h8");
  assert.equal((await cells(page, ".allowed")).length, 8);
  assert.deepEqual(await cells(page, '[aria-disabled="false"]'), await cells(page, ".allowed"));
  for (let game = await server.gameOn(page); game.phase !== "play"; game = await server.gameOn(page)) {
    await status(page, "Your step");
    assert.deepEqual((await cells(page, ".offered")).sort(), game.offers.toSorted());
    if (["choose", "declare"].includes(game.phase)) {
      await written(page, () => page.locator(".prompt button").first().click());
    } else {
      await play(page, game.legal_moves[0]);
    }
  }
  await shows(page, /(The computer|You) (played|picked)/);
  await button(page, "Pass").waitFor();
});

test("caro from a balanced start is drawn by two passes", async () => {
  const page = await visit();
  const rules = { Rule: "caro", "Allow passes": true, "Balanced start": true };
  await start(page, "Gomoku", { ...rules, Opponent: "A friend, here" });
  const { setup, options } = await server.gameOn(page);
  assert.equal(options.rule, "caro");
  assert.equal((await cells(page, ":not(.empty)")).length, setup.board.rows.join("").replaceAll(".", "").length);
  await written(page, () => button(page, "Pass").click());
  await shows(page, "Another pass draws the game");
  await button(page, "Pass").click();
  await status(page, "A draw");
  await shows(page, "Both sides passed.");
});

test("a clock ticks down and ends the game, and help can be forbidden", async () => {
  const page = await visit("/", undefined, (blank) => blank.clock.install());
  const terms = { Clock: "A day for each move", "Allow hints": false, "Allow undo": false };
  await start(page, "Tic-tac-toe", { ...terms, Opponent: "A friend, here" });
  await play(page, "b2");
  await play(page, "a1");
  await page.clock.setSystemTime(Date.now() + 90 * 60_000);
  await page.getByRole("timer").filter({ hasText: /^22:/ }).waitFor();
  assert.equal(await page.getByRole("timer").last().textContent(), "24:00:00");
  for (const help of [
    button(page, "Hint"),
    button(page, "Undo"),
    page.getByRole("switch"),
    link(page, "Review so far"),
  ]) {
    assert.equal(await help.count(), 0);
  }

  const game = await server.post("/v1/games", { game: "tictactoe", players: HUMANS, clock: { move_ms: 50 } });
  await server.post(`/v1/games/${game.id}/moves`, { move: "a1" }, game.token);
  const hurried = await visit(`#/game/${game.id}?seat=1&token=${game.seat_tokens[1]}`);
  await cell(hurried, "b2").click();
  await status(hurried, "You win");
  await shows(hurried, "Your friend ran out of time.");
});

test("an aborted game says so, and offers a guest no rematch", async () => {
  const game = await server.post("/v1/games", { game: "tictactoe", players: HUMANS });
  const page = await visit(`#/game/${game.id}?seat=1&token=${game.seat_tokens[1]}`);
  await status(page, "Your friend to move");
  await server.post(`/v1/games/${game.id}/abort`, {}, game.token);
  await status(page, "Aborted");
  assert.equal(await button(page, "Rematch").count(), 0);
});

test("the computer declines a draw where it stands better", async () => {
  const page = await sitAt({ game: "nim", options: { heaps: [9] } });
  await confirm(page, "Offer a draw", "Offer");
  await shows(page, "The computer declined the draw");
});

test("gomoku starts gently, and the level can be changed in the game", async () => {
  const page = await visit();
  await start(page, "Gomoku");
  assert.equal((await server.gameOn(page)).players[1].level, 2);
  await page.getByLabel("Level").selectOption("4");
  await page.locator(".players", { hasText: /Level.4/ }).waitFor();
  assert.equal((await server.gameOn(page)).players[1].level, 4);
});

test("a win suggests the next level, and two losses the one below", async () => {
  const page = await visit();
  await start(page, "Nim", { Heaps: "1", "The last move loses": false, Level: "4" });
  await play(page, "a1");
  await button(page, "Try level 5").click();
  for (const next of ["Play again", "Try level 4"]) {
    await status(page, "Your move");
    assert.equal((await server.gameOn(page)).players[1].level, 5);
    await confirm(page, "Resign");
    await button(page, next).click();
  }
  await status(page, "Your move");
  await link(page, "Play").click();
  await shows(page, "Try 4: level 5 held you twice");
  assert.equal(await page.getByLabel("Level").inputValue(), "4");
});

test("the weights that are typed are the ones that play", async () => {
  const page = await visit();
  await start(page, "Gomoku", { "Way of playing": "weights", "The opponent's, beside 1": "50" });
  assert.deepEqual((await server.gameOn(page)).players[1].weights.opponent, [0, 50, 4, 6, 8]);
});

test("a win is credited to the level that played, and the thinking stays on for the next game", async () => {
  const players = [{ type: "human" }, { type: "ai", level: 2 }];
  const { page } = await own({ game: "nim", options: { heaps: [1, 1, 1], misere: false }, players });
  await page.getByRole("switch").check();
  await play(page, "a1");
  await written(page, () => page.getByLabel("Level").selectOption("9"));
  await play(page, (await server.gameOn(page)).legal_moves[0]);
  await page.locator(".ending.win", { hasText: "You made the last move." }).waitFor();
  await shows(page, "You took 1 stone");
  await button(page, "Try level 3").click();
  await status(page, "Your move");
  await page.locator(".candidates").waitFor();
  await link(page, "Play").click();
  await choose(page, "Nim");
  await shows(page, "Try 3: you beat level 2");
});

test("the moves are listed and can be looked back through, with a sound only if asked for", async () => {
  const players = [{ type: "human" }, { type: "human", name: "Bo" }];
  const countTones = (blank) =>
    blank.addInitScript(() => {
      window.tones = 0;
      OscillatorNode.prototype.stop = () => window.tones++;
    });
  const { page } = await own({ game: "tictactoe", players }, { seats: [0, 1], prepare: countTones });
  const tones = () => page.evaluate(() => window.tones);
  await play(page, "a1", "b2", "c3");
  await written(page, () => button(page, "Undo").click());
  await shows(page, "Bo played b2");
  assert.equal(await tones(), 0);

  await button(page, "1. a1").click();
  await status(page, "Move 1 of 2");
  assert.deepEqual([await cells(page, ":not(.empty)"), await cells(page, '[aria-disabled="false"]')], [["a1"], []]);
  await button(page, "End").click();
  await page.getByLabel("Sound").check();
  const before = await tones();
  await play(page, "c3");
  assert.equal(await tones(), before + 1);
});

test("Nim's heaps of 1, 3, 5 and 7 and the reply fit a small phone, where a first tap shows the take", async () => {
  const page = await sitAt({ game: "nim", options: { heaps: [1, 3, 5, 7], max_take: null } }, 0, SMALL_PHONE);
  await cell(page, "d3").tap();
  await shows(page, "Tap again to take 3 from d");
  await written(page, () => cell(page, "d3").tap());
  const { moves, board } = await server.gameOn(page);
  assert.deepEqual(
    [moves[0], await page.locator(".stone").count()],
    ["d3", board.heaps.reduce((sum, heap) => sum + heap)],
  );
  for (const part of [".board", ".goal", ".reason"]) await assertInView(page, page.locator(part));
});

test("on a phone, Nim's reply and result stay in sight under many heaps", async () => {
  const page = await sitAt({ game: "nim", options: { heaps: [1, 1, 1, 1, 1, 1, 1, 1], misere: false } }, 0, PHONE);
  for (const news of ["The computer took", "The computer took", "The computer took", "The computer wins"]) {
    await play(page, (await server.gameOn(page)).legal_moves[0]);
    await assertInView(page, page.locator(".side").getByText(news));
  }
});
