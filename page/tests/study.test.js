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

const { server, visit, sitAt, own } = setUp();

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
  const [answer] = await Promise.all([page.waitForResponse("**/ai-move"), play(page, "h8")]);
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
  const values = (await page.locator(".pile .note").allTextContents()).map((text) => Number(text.replace("−", "-")));
  assert.equal(values.length, 3);
  assert.ok(values[0] > Math.max(values[1], values[2]), "taking 1 of 10 leaves 9, which loses");
  await shows(page, "from 1 for a sure win to −1 for a sure loss");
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
  await shows(page, "rated at full strength (Neural network). It would play b2; the move played was b1.");
});

test("a review draws the chances, steps through both lines, and plays on from the position in view", async () => {
  const moves = ["b3", "b2", "b1", "a3", "a2", "c1"];
  const players = [{ type: "human" }, { type: "ai", agent: "perfect", level: 4 }];
  const { page, game } = await own({ game: "tictactoe", players, moves }, { at: () => "" });
  const review = await (await fetch(`${server.url}/v1/games/${game.id}/review`)).json();
  const judged = review.moves[2];
  await fillIn(page, { "Way of playing": "random" });
  await link(page, "Tic-tac-toe").click();
  await link(page, "Review").click();
  await page.getByRole("img", { name: "Your chances: from 50% to 1%" }).waitFor();
  const accuracies = review.accuracy.map((accuracy) => `${Math.round(accuracy)}%`);
  assert.deepEqual(await page.locator(".accuracy").allTextContents(), accuracies);

  await button(page, "Show the punishment").click();
  await cell(page, judged.line[1], ".x").waitFor();
  assert.equal(await cell(page, judged.line[0], ".o").textContent(), "1");
  await button(page, "Start").click();
  assert.deepEqual(await cells(page, ":not(.empty)"), ["b3", "b2", "b1"]);
  await button(page, "Show the better line").click();
  await button(page, "Start").click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  const inView = ["b3", "b2", ...judged.better_line.slice(0, 2)];
  assert.deepEqual((await cells(page, ":not(.empty)")).sort(), inView.toSorted());

  await button(page, "Play on from here").click();
  assert.equal(await page.getByLabel("Opponent").locator(":checked").textContent(), "The computer: Perfect play");
  await button(page, "Start game").click();
  await status(page, "Your move");
  const next = await server.gameOn(page);
  assert.deepEqual([next.moves, next.players], [inView, game.players]);

  // After the blunder it is the computer's turn, and the user still plays their own side.
  await page.goBack();
  await shows(page, "3. You played b1");
  await button(page, "Play on from here").click();
  await button(page, "Start game").click();
  await shows(page, "The computer played");
  assert.deepEqual((await server.gameOn(page)).players, game.players);
});

test("a review keeps its place behind Analyse, which gets the whole game", async () => {
  const moves = ["b2", "b3", "a1", "c3", "a3", "a2", "c1"];
  const { page } = await own({ game: "tictactoe", players: HUMANS, moves }, { at: (id) => `#/game/${id}/review` });
  await page.locator(".chances svg").click({ position: { x: 55, y: 20 } });
  assert.deepEqual(await cells(page, ":not(.empty)"), ["b2"]);
  await link(page, "Analyse").click();
  await status(page, "O to move");
  await button(page, "End").click();
  await status(page, "X wins");
  assert.deepEqual(await cells(page, ".winning"), ["a3", "b2", "c1"]);
  await page.goBack();
  await page.locator(".chances").waitFor();
  assert.deepEqual(await cells(page, ":not(.empty)"), ["b2"]);
});

test("a download that is refused says why, and a review downloads as SGF", async () => {
  const board = { rows: ["xx...", ".....", "..x..", ".....", "....."] };
  const request = { game: "gomoku", options: { size: 5 }, players: HUMANS, board, turn: 0, moves: ["a1"] };
  const { page } = await own(request, { at: (id) => `#/game/${id}/review` });
  for (const format of ["PSQ", "POS"]) {
    await link(page, format).click();
    await page.locator("#problem", { hasText: `${format} cannot hold this game's set-up` }).waitFor();
  }
  assert.match(String((await download(page, "SGF with the review")).buffer), /;B\[ae\].*C\[/s);
});
