import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, cell, cells, choose, HUMANS, importText, play, problem, setUp, status } from "./support.js";

const { server, visit, sitAt } = setUp();
const MARKUP = '<img src="x" onerror="document.title=1"><b>';

async function showThinking(page) {
  await page.getByRole("switch", { name: "Show its thinking" }).check();
  await page.locator('.findings[aria-busy="false"]').waitFor();
}

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
  return { name: file.suggestedFilename(), buffer: readFileSync(await file.path()), mimeType: "text/plain" };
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
  await page.getByRole("link", { name: "Review" }).click();
  await page.locator(".reason", { hasText: "the losing move" }).waitFor();
  assert.deepEqual(await cells(page, ".faulty"), ["b3"]);
  assert.match((await cells(page, ".suggested")).join(), /^[ac][13]$/);
  assert.equal(await page.locator(".decisive").textContent(), "2. b3??");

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
  assert.match(await problem(page), /<img/);
  assert.equal(await page.locator("#problem img").count(), 0);

  await page.route("**/import*", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, json: { ...(await response.json()), warnings: [MARKUP] } });
  });
  await importText(page, "h8 h9");
  assert.equal(await page.locator(".warnings").textContent(), `${MARKUP}.`);

  const { id } = await server.post("/v1/models", { game: "tictactoe", episodes: 10 });
  await page.goto(`${server.url}/#/model/${id}`);
  const log = await download(page, "log.csv");
  await page.getByRole("link", { name: "Train another" }).click();
  await page.getByLabel("Or a log of your own").setInputFiles({ ...log, name: `${MARKUP}.csv` });
  await button(page, "Start training").click();
  await status(page, "Learned from 10 games");
  await page.getByRole("link", { name: "Train another" }).click();
  assert.equal(await page.locator(".saved a").textContent(), `Tic-tac-toe, ${MARKUP}.csv`);
  assert.equal(await page.locator("main img").count(), 0);
});

test("the policy refuses markup from strings", async () => {
  const { headers } = await fetch(server.url);
  assert.match(headers.get("Content-Security-Policy"), /default-src 'none'.*require-trusted-types-for 'script'/);
  assert.doesNotMatch(headers.get("Content-Security-Policy"), /unsafe|\*|https?:/);
});

test("a Nim model is trained, tells its secret and is played", async () => {
  const page = await visit("#/train");
  await choose(page, "Nim");
  await button(page, "Start training").click();
  assert.match(await page.locator(".insight").textContent(), /1, 5,? (or|and) 9/);
  assert.match(await page.getByRole("img", { name: "Learning curve" }).getAttribute("aria-label"), /to 100%/);
  const model = page.url().split("/").at(-1);
  await page.getByLabel("You move").selectOption("Second");
  await button(page, "Play this model").click();
  await status(page, "Your move");
  const { players, moves } = await server.gameOn(page);
  assert.deepEqual([players[0].model, moves], [model, ["a1"]]);
});

test("a tic-tac-toe model's curve is drawn as it grows, and the bare network is played", async () => {
  const page = await visit("#/train");
  // However fast the machine trains, the page first sees the training half done.
  let halfway = true;
  await page.route("**/v1/models/*", async (route) => {
    const json = await (await route.fetch()).json();
    const early = { status: "running", progress: 0.5, optimal_rate: null, curve: [{ step: 1, optimal_rate: 0.25 }] };
    await route.fulfill({ json: halfway ? { ...json, ...early } : json });
  });
  await choose(page, "Tic-tac-toe", { "Games to learn from": "20" });
  await button(page, "Start training").click();
  await status(page, "Training: 50%");
  await page.getByRole("img", { name: "to 25%" }).waitFor();
  halfway = false;
  await status(page, "Learned from 20 games");
  assert.ok((await page.locator("polyline").getAttribute("points")).split(" ").length > 2);
  await page.locator(".opening .note").nth(8).waitFor();

  await button(page, "Play this model").click();
  await status(page, "Your move");
  await play(page, "b2");
  assert.equal((await server.gameOn(page)).players[1].assist, false);
});
