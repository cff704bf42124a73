import assert from "node:assert/strict";
import { test } from "node:test";
import { button, choose, download, link, MARKUP, play, setUp, shows, status } from "./support.js";

const { server, visit } = setUp();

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
  await page.route(/v1\/models\/\w+(\?|$)/, async (route) => {
    const json = await (await route.fetch()).json();
    const early = { status: "running", progress: 0.5, optimal_rate: null, curve: [{ step: 1, optimal_rate: 0.25 }] };
    await route.fulfill({ json: halfway ? { ...json, ...early } : json });
  });
  await choose(page, "Tic-tac-toe", { "Games to learn from": "20", "Hidden units": "8", Passes: "20" });
  await button(page, "Start training").click();
  await status(page, "Training: 50%");
  await page.getByRole("img", { name: "to 25%" }).waitFor();
  halfway = false;
  await status(page, "Learned from 20 games");
  assert.ok((await page.locator("polyline").getAttribute("points")).split(" ").length > 2);
  await shows(page, "hidden units 8, passes 20");
  await page.locator(".opening .note").nth(8).waitFor();

  await button(page, "Play this model").click();
  await status(page, "Your move");
  await play(page, "b2");
  assert.equal((await server.gameOn(page)).players[1].assist, false);
});

test("an uploaded log is trained on, and its name stays text", async () => {
  const page = await visit();
  const { id } = await server.post("/v1/models", { game: "tictactoe", episodes: 10, passes: 1 });
  await page.goto(`${server.url}/#/model/${id}`);
  const log = await download(page, "log.csv");
  await page.getByRole("link", { name: "Train another" }).click();
  await page.getByLabel("Or a log of your own").setInputFiles({ ...log, name: `${MARKUP}.csv` });
  await choose(page, "Tic-tac-toe", { Passes: "2" });
  await button(page, "Start training").click();
  await status(page, "Learned from 10 games");
  await page.getByRole("link", { name: "Train another" }).click();
  assert.equal(await page.locator(".saved a").textContent(), `Tic-tac-toe, ${MARKUP}.csv`);
  assert.equal(await page.locator("main img").count(), 0);
});

test("Nim's values spread from nothing, and the model's file imports again", async () => {
  const page = await visit("#/train");
  await choose(page, "Nim", { Method: "Textbook Q-learning", "Games to learn from": "300" });
  await button(page, "Start training").click();
  await shows(page, "After 300 games");
  assert.deepEqual(await page.locator(".values .good").allTextContents(), ["1", "5", "9"]);
  await page.getByLabel("Games played").fill("0");
  await shows(page, "After 0 games");
  assert.equal(await page.locator(".values .good").count(), 0);

  const file = await download(page, "the model");
  await link(page, "Train another").click();
  assert.match(await page.locator(".saved li").textContent(), /300 games100% best.*10 stones.*Textbook Q-learning/);
  await page.getByLabel("Model file").setInputFiles(file);
  await button(page, "Import the model").click();
  await button(page, "Play this model").click();
  await status(page, "Your move");
});

test("only settled values spread, an imported model has no log to download, and no two models share a name", async () => {
  const page = await visit("#/train");
  for (let count = 0; count < 2; count++) {
    await choose(page, "Nim", { Heaps: "21", Method: "Textbook Q-learning", "Games to learn from": "1" });
    await button(page, "Start training").click();
    await shows(page, "After 1 game,");
    if (count === 0) await link(page, "Train another").click();
  }
  const snapshots = await (await fetch(`${server.url}/v1/models/${page.url().split("/").at(-1)}/snapshots.csv`)).text();
  const settled = snapshots.split("\n").filter((row) => /^1,.*,true/.test(row)).length;
  assert.ok(settled < 5);
  await shows(page, `${settled} of 22 positions have a settled value`);
  assert.equal(await page.locator(".values :is(.good, .bad)").count(), settled);
  assert.doesNotMatch(await page.locator("main").textContent(), /episode/);

  const file = await download(page, "the model");
  await link(page, "Train another").click();
  await page.getByLabel("Model file").setInputFiles(file);
  await button(page, "Import the model").click();
  await link(page, "values.csv").waitFor();
  assert.equal(await link(page, "log.csv").count(), 0);

  await link(page, "Play").click();
  await button(page, "Start game").waitFor();
  await choose(page, "Nim");
  const names = await page.getByLabel("Model", { exact: true }).locator("option").allTextContents();
  assert.deepEqual(names, ["Built in", "Nim, nim.model", "Nim, 1 game (2)", "Nim, 1 game"]);
});
