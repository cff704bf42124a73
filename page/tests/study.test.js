import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  cell,
  cells,
  download,
  fault,
  fillIn,
  HUMANS,
  importText,
  link,
  MARKUP,
  play,
  setUp,
  shows,
  status,
} from "./support.js";

const { server, visit, sitAt } = setUp();

async function showThinking(page) {
  await page.getByRole("switch", { name: "Show its thinking" }).check();
  await page.locator('.findings[aria-busy="false"]').waitFor();
}

test("tic-tac-toe's thinking puts scores and fork lists on the cells", async () => {
  const position = { game: "tictactoe", moves: ["a1", "b2", "c3"] };
  const { candidates, details } = await server.post("/v1/analysis", { ...position, candidates: 9 });
  const page = await sitAt({ ...position, players: HUMANS }, 1);
  await showThinking(page);
  assert.deepEqual(await cells(page, ":has(.unacceptable)"), ["a3", "c1"]);
  for (const [list, moves] of Object.entries(details)) {
    assert.deepEqual((await cells(page, `:has(.${list})`)).sort(), moves.toSorted());
  }
  assert.equal(candidates.length, 6);
  for (const { move, score } of candidates) {
    const shown = await cell(page, move).locator("b").textContent();
    assert.ok(Math.abs(Number(shown.replace("−", "-")) - score) < 0.006, `${move} shows ${shown} for ${score}`);
  }
});

test("gomoku's thinking is a heat map of candidates or of weights", async () => {
  const page = await sitAt({ game: "gomoku", players: [{ type: "human" }, { type: "ai", time_ms: 50 }] });
  const [answer] = await Promise.all([page.waitForResponse("**/moves"), play(page, "h8")]);
  const { candidates } = (await answer.json()).reply;
  await showThinking(page);
  assert.ok(candidates.length > 0);
  for (const [rank, { move }] of candidates.entries())
    assert.equal(await cell(page, move).textContent(), `${rank + 1}`);

  await page.getByLabel("Seen by").selectOption("weights");
  await page.getByRole("columnheader", { name: "Own line" }).waitFor();
  assert.deepEqual(await cells(page, ":has(.note)"), ["g9", "h9", "i9", "g8", "i8", "g7", "h7", "i7"]);
  await page.getByRole("switch").uncheck();
  assert.deepEqual(await cells(page, ":has(.note)"), []);
});

test("Nim's thinking puts a learned value on each take", async () => {
  const page = await sitAt({ game: "nim" });
  await showThinking(page);
  const values = (await page.locator(".takes .note").allTextContents()).map((text) => Number(text.replace("−", "-")));
  assert.equal(values.length, 3);
  assert.ok(values[0] > Math.max(values[1], values[2]), "taking 1 of 10 leaves 9, which loses");
});

test("a review opens on the losing move and steps both ways", async () => {
  const moves = ["b2", "b3", "a1", "c3", "a3", "a2", "c1"];
  const page = await sitAt({ game: "tictactoe", players: HUMANS, moves });
  await page.getByRole("link", { name: "Review", exact: true }).click();
  await page.locator(".reason", { hasText: "the losing move" }).waitFor();
  assert.deepEqual(await cells(page, ".faulty"), ["b3"]);
  assert.match((await cells(page, ".suggested")).join(), /^[ac][13]$/);
  assert.equal(await page.locator(".decisive").textContent(), "2. b3??");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.locator(".reason .tag").textContent(), "Already lost");
  assert.deepEqual(await cells(page, ".faulty"), []);
  await page.locator(".decisive").click();

  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await cells(page, ":not(.empty)"), ["b2"]);
  await button(page, "End").click();
  assert.deepEqual(await cells(page, ".winning"), ["a3", "b2", "c1"]);
});

test("a downloaded record imports as the same game", async () => {
  const page = await visit();
  await importText(page, "h8 a1 i8 a2 j8 a3 k8 a4 l8");
  await status(page, "Black wins");
  const { id, moves } = await server.gameOn(page);
  for (const format of ["CSV", "SGF", "PSQ", "POS"]) {
    const file = await download(page, format);
    assert.ok(file.name.endsWith(`.${format.toLowerCase()}`), file.name);
    await page.getByRole("link", { name: "Play", exact: true }).click();
    await page.getByLabel("Record file").setInputFiles(file);
    await button(page, "Import and review").click();
    await status(page, "Black wins");
    const copy = await server.gameOn(page);
    assert.notEqual(copy.id, id);
    assert.deepEqual(copy.moves, moves);
  }
});

test("markup in a record, a warning or a file's name stays text", async () => {
  const page = await visit();
  await importText(page, `(;GM[4]SZ[15];B[${MARKUP}])`);
  assert.match(await fault(page), /<img/);
  assert.equal(await page.locator("main img").count(), 0);

  await page.route("**/import*", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, json: { ...(await response.json()), warnings: [MARKUP] } });
  });
  await importText(page, "h8 h9");
  assert.equal(await page.locator(".warnings").textContent(), `${MARKUP}.`);
});

test("the policy refuses markup from strings", async () => {
  const { headers } = await fetch(server.url);
  assert.match(headers.get("Content-Security-Policy"), /default-src 'none'.*require-trusted-types-for 'script'/);
  assert.doesNotMatch(headers.get("Content-Security-Policy"), /unsafe|\*|https?:/);
});

test("thinking says whose view it is when the move played was another", async () => {
  const page = await sitAt({ game: "tictactoe", players: HUMANS, moves: ["a1", "b1"] });
  await showThinking(page);
  await fillIn(page, { About: "Last move" });
  await shows(page, "as neural sees them at full strength. It would play b2; the move played was b1.");
});

test("a review draws the chances, plays both lines out, and plays on against the computer", async () => {
  const moves = ["b2", "b3", "a1", "c3", "a3", "a2", "c1"];
  const page = await sitAt({ game: "tictactoe", players: HUMANS, moves });
  const { id } = await server.gameOn(page);
  const judged = (await (await fetch(`${server.url}/v1/games/${id}/review`)).json()).moves[1];
  await link(page, "Review").click();
  await page.getByRole("img", { name: "The chances of X: from 50% to 99%" }).waitFor();
  await button(page, "Show the punishment").click();
  await cell(page, judged.line[1], ".o").waitFor();
  assert.equal(await cell(page, judged.line[0], ".x").textContent(), "1");
  await button(page, "Show the better line").click();
  await cell(page, judged.better, ".o").waitFor();
  await cell(page, "b3", ".empty").waitFor();

  await page.locator(".chances svg").click({ position: { x: 55, y: 20 } });
  assert.deepEqual(await cells(page, ":not(.empty)"), ["b2"]);
  await button(page, "Play on from here").click();
  await button(page, "Start game").click();
  await status(page, "Your move");
  const game = await server.gameOn(page);
  assert.deepEqual([game.moves, game.players[0].type, game.players[1].type], [["b2"], "ai", "human"]);
});

const linesFound = (page) => page.locator('[aria-busy="false"] .lines-found button');

test("the analysis board shows several lines, steps both ways and survives a reload", async () => {
  const page = await visit("#/analysis?game=gomoku&size=9");
  await fillIn(page, { Time: "1 s" });
  for (const move of ["e5", "e6"]) await cell(page, move).click();
  await linesFound(page).nth(2).waitFor();
  for (const text of await linesFound(page).allTextContents()) assert.match(text, /\d+% for Black|wins in \d/);
  await linesFound(page).first().click();
  await status(page, "White to move");
  await page.reload();
  await button(page, "Back").click();
  assert.deepEqual(await cells(page, ":not(.empty)"), ["e6", "e5"]);
  await button(page, "End").click();
  assert.equal((await cells(page, ":not(.empty)")).length, 3);
});

test("a position is set up by hand or pasted, and played on", async () => {
  const page = await visit("#/analysis?game=gomoku&size=9");
  await fillIn(page, { Time: "1 s", "A click": "Places White" });
  for (const point of ["c5", "d5", "e5", "f5"]) await cell(page, point).click();
  await fillIn(page, { "To move": "White" });
  await linesFound(page).filter({ hasText: "White wins in 1" }).first().waitFor();
  await button(page, "Play on from here").click();
  await button(page, "Start game").click();
  await status(page, "Your move");
  await play(page, "g5");
  await status(page, "You win");

  await link(page, "Analysis").click();
  const pasted = [
    ["(;GM[4]SZ[9];B[ee];W[ed])", ["e6", "e5"]],
    ["A1, b2", ["b2", "a1"]],
    ["x . .\n. o .\n. . x", ["a3", "b2", "c1"]],
  ];
  for (const [text, stones] of pasted) {
    await fillIn(page, { "Paste a position": text });
    await button(page, "Show it").click();
    await cell(page, stones[0], ":not(.empty)").waitFor();
    assert.deepEqual(await cells(page, ":not(.empty)"), stones);
  }
  await linesFound(page).filter({ hasText: "A draw with best play" }).first().waitFor();
});

test("the day's puzzle refuses a wrong move, and is solved move by move", async () => {
  const page = await visit("/", undefined, (blank) => blank.clock.install({ time: new Date(2027, 0, 1, 12) }));
  const puzzle = await (await fetch(`${server.url}/v1/puzzles?game=gomoku&difficulty=2&seed=20270101`)).json();
  await link(page, "Puzzles").click();
  await status(page, "wins in 3");
  const stones = await cells(page, ":not(.empty)");
  const wrong = (await cells(page, ".empty")).find((point) => !puzzle.solutions.includes(point));
  await cell(page, wrong).click();
  await shows(page, `Not ${wrong}`);
  assert.deepEqual(await cells(page, ":not(.empty)"), stones);
  for (const move of puzzle.line.filter((_, ply) => ply % 2 === 0)) await cell(page, move).click();
  await status(page, "Solved");
});

test("another puzzle can be of any game, and shows its solution", async () => {
  const page = await visit("#/puzzles?game=tictactoe&difficulty=1");
  await fillIn(page, { Game: "Nim" });
  await button(page, "Another puzzle").click();
  await page.locator(".board.nim").waitFor();
  await button(page, "Show the solution").click();
  await shows(page, /The solution: \d+.from/);
  const choice = new URLSearchParams(page.url().split("?")[1]);
  const { board } = await (await fetch(`${server.url}/v1/puzzles?${choice}`)).json();
  await link(page, "Analyse").click();
  await linesFound(page).filter({ hasText: "wins" }).first().waitFor();
  const heaps = await page.locator(".heap > p span").allTextContents();
  assert.deepEqual(heaps.map(Number.parseFloat), board.heaps);
});
