// The page does what was asked, once, remembers what it was told, and says what is wrong in its own words.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  cell,
  choose,
  confirm,
  fault,
  fillIn,
  holdBack,
  HUMANS,
  importText,
  link,
  PHONE,
  play,
  problem,
  setUp,
  shows,
  start,
  status,
} from "./support.js";

const { server, visit, sitAt } = setUp();

/** A double click whose second half comes only after `between`, as it does where the server is quick. */
async function doubleClick(page, target, between) {
  await target.click();
  await between();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

function countWrites(page) {
  const writes = [];
  page.on("request", (request) => request.method() === "POST" && writes.push(request.url().split("/").at(-1)));
  return writes;
}

/** Every request that was caused before this has been seen after it. */
const settled = (page) => page.evaluate(() => fetch("v1/catalog").then((answer) => answer.status));

test("a double click is one action", async () => {
  const page = await visit();
  const writes = countWrites(page);
  await choose(page, "Gomoku");
  await doubleClick(page, button(page, "Start game"), async () => {
    await status(page, "Your move");
    await cell(page, "h8").hover();
  });
  await settled(page);
  assert.deepEqual(writes.splice(0), ["games"]);

  await link(page, "Play").click();
  await start(page, "Nim");
  await doubleClick(page, cell(page, "a1"), () => shows(page, "The computer took"));
  await confirm(page, "Resign");
  await button(page, "Play again").dblclick();
  await status(page, "Your move");
  await settled(page);
  assert.deepEqual(writes, ["games", "moves", "ai-move", "resign", "games"]);
});

test("leaving a view closes its dialog, and does nothing", async () => {
  const page = await visit();
  await start(page, "Tic-tac-toe");
  for (const name of ["Resign", "Delete game"]) {
    await page.getByText("Share and download").click();
    await button(page, name).click();
    await page.getByRole("dialog").waitFor();
    await page.goBack();
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await button(page, "Start game").waitFor();
    await page.goForward();
    await status(page, "Your move");
  }
});

test("choices outlast another game, Back and Train another, and each game has its own level", async () => {
  const page = await visit();
  const value = (label) => page.getByLabel(label, { exact: true }).inputValue();
  await fillIn(page, { "You move": "Second" });
  await start(page, "Gomoku", { Size: "9", Level: "7" });
  assert.equal((await server.gameOn(page)).players[0].level, 7);
  await page.goBack();
  assert.deepEqual([await value("Size"), await value("Level"), await value("You move")], ["9", "7", "second"]);
  await choose(page, "Tic-tac-toe");
  assert.equal(await value("Level"), "10");

  await link(page, "Train").click();
  await button(page, "Start training").waitFor();
  await choose(page, "Nim", { Heaps: "7", "Games to learn from": "3" });
  await button(page, "Start training").click();
  await link(page, "Train another").click();
  assert.deepEqual([await value("Heaps"), await value("Games to learn from")], ["7", "3"]);
});

test("leaving during a slow upload stays where the reader went, and keeps what was made", async () => {
  const page = await visit();
  const letThrough = await holdBack(page, /games\/import|\/models$/);
  await importText(page, "h8 h9");
  await link(page, "Train").click();
  await button(page, "Start training").waitFor();
  await fillIn(page, { "Games to learn from": "1" });
  await button(page, "Start training").click();
  await link(page, "Play").click();
  await button(page, "Start game").waitFor();
  letThrough();
  await page.waitForFunction(() => localStorage["counterplay.games"] && localStorage["counterplay.models"]);
  assert.equal(new URL(page.url()).hash, "#/");
});

test("a file's games are counted from 1", async () => {
  const page = await visit();
  const three = ["hh", "ii", "jj"].map((point) => `(;GM[4]SZ[15];B[${point}])`).join("");
  await fillIn(page, { "Which game in the file": "4" });
  await importText(page, three);
  assert.equal(await fault(page), "Game 4 is past the file's games; use 1 to 3.");
  await fillIn(page, { "Which game in the file": "3" });
  await importText(page, three);
  await shows(page, /this is game 3, of 1 to 3/);
});

test("a refusal is in the page's words, beside its field", async () => {
  const page = await visit();
  const weights = { Opening: "none", "Way of playing": "weights", "Its own, beside 1": "99999999999" };
  const refusals = [
    ["Start game", "Nim", { "Smallest take": "3", "Largest take": "2" }, "Largest take", /leave it empty/],
    ["Start game", "Nim", { "Largest take": "", Heaps: "5 99999" }, "Heaps", /from 1 to 1,000/],
    ["Start game", "Nim", { Heaps: "1 2" }, "Smallest take", /nobody could move/],
    ["Start game", "Nim", { Heaps: "3 3 3 3 3 3 3 3 3 3 3" }, "Heaps", /1 to 10 heaps/],
    ["Start game", "Gomoku", { Size: "8", Opening: "long_pro" }, "Opening", /odd size/],
    ["Start game", "Gomoku", weights, undefined, /^Keep each weight/],
    ["Start training", "Nim", { "Games to learn from": "2000000" }, "Games to learn from", /1 to 1,000,000/],
    ["Start training", "Nim", { "Games to learn from": "1", Heaps: "99 99 99" }, "Heaps", /too many to learn/],
    ["Start training", "Nim", { Heaps: "9", "Learning rate": "0" }, "Learning rate", /nothing would be learned/],
  ];
  for (const [action, title, fields, label, words] of refusals) {
    if (action === "Start training") await link(page, "Train").click();
    await button(page, action).waitFor();
    await choose(page, title, fields);
    await button(page, action).click();
    assert.match(await fault(page), words);
    assert.doesNotMatch(await fault(page), /[_[`]|null|options|episodes|u\d\d/);
    if (label) assert.equal(await page.getByLabel(label, { exact: true }).getAttribute("aria-invalid"), "true");
  }
  for (const address of ["#/game/nothing", "#/model/nothing", "#/elsewhere", "#/analysis?size=9999"]) {
    await page.goto("about:blank");
    await page.goto(`${server.url}/${address}`);
    await page.getByRole("heading", { name: "This could not be opened" }).waitFor();
    assert.doesNotMatch(await page.locator("main").textContent(), /POST|v1/);
  }
});

test("a Nim move is never shown by its API name", async () => {
  const options = { heaps: [2, 2, 18], max_take: null, misere: false };
  const page = await sitAt({ game: "nim", options, players: HUMANS });
  await button(page, "Hint").click();
  await shows(page, /Hint: 18.from.c/);
  await play(page, "a1");
  await link(page, "Review so far").click();
  await shows(page, /Better: 18.from.c/);
  assert.doesNotMatch(await page.locator("main").innerText(), /\b[abc]\d/);
});

test("on a phone, a problem leaves the navigation free", async () => {
  const page = await sitAt({ game: "tictactoe" }, 0, PHONE);
  await page.route("**/moves", (route) =>
    route.fulfill({ status: 503, contentType: "application/problem+json", json: { code: "busy" } }),
  );
  await cell(page, "b2").click();
  assert.match(await problem(page), /busy/);
  await link(page, "Train").click();
  await button(page, "Start training").waitFor();
});

test("saved games show their opponent and state, and only finished ones make room", async () => {
  const page = await visit();
  await page.evaluate(() => {
    const old = (id, finished) => {
      const players = [{ type: "human" }, { type: "human" }];
      const seen = { game: "tictactoe", options: {}, players, moves: [], turn: null, status: "finished" };
      // An entry without `seen` is one that an earlier release saved.
      return { id, title: id, seats: [], started: 0, seen: finished ? seen : undefined };
    };
    const finished = Array.from({ length: 200 }, (_, index) => old(`over${index}`, true));
    localStorage["counterplay.games"] = JSON.stringify([...finished, old("unfinished", false)]);
  });
  await start(page, "Tic-tac-toe", { Level: "3" });
  await play(page, "b2");
  await link(page, "Play").click();
  const newest = page.locator(".saved li").first();
  assert.match(await newest.textContent(), /Your move, 2 moves.*Against the computer \(Neural network\), level.3/);
  assert.deepEqual([await link(page, "unfinished").count(), await page.locator(".saved li").count()], [1, 201]);
});

// Files from the disk are not compressed.
const asServed = { skip: Boolean(process.env.PAGE_FROM_DISK) };

test("all that is loaded up to a first game is under 150 KB, headers included", asServed, async (context) => {
  const sizes = [];
  // Russian has the largest message file.
  const page = await visit("", { locale: "ru-RU" }, (blank) =>
    blank.on("requestfinished", (request) => sizes.push(request.sizes())),
  );
  await button(page, "Начать партию").click();
  await status(page, "Ваш ход");
  const bytes = (await Promise.all(sizes)).reduce(
    (sum, size) => sum + size.responseHeadersSize + size.responseBodySize,
    0,
  );
  context.diagnostic(`${bytes} bytes in ${sizes.length} requests`);
  assert.ok(bytes > 50_000 && bytes < 150_000, `it is ${bytes} bytes`);
});

test("a file that is too large is told its limit", async () => {
  const page = await visit();
  const file = { name: "large.sgf", mimeType: "text/plain", buffer: Buffer.alloc(2 ** 20 + 1, "a") };
  await page.getByLabel("Record file").setInputFiles(file);
  await button(page, "Import and review").click();
  assert.equal(await fault(page), "That is too large. The limit is 1 MB.");
});
