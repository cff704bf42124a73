// The analysis board.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertInView,
  button,
  cell,
  cells,
  download,
  fault,
  fillIn,
  link,
  PHONE,
  play,
  problem,
  setUp,
  shows,
  status,
} from "./support.js";

const { server, visit } = setUp();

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
  await fillIn(page, { Time: "1 s", "Place White": true });
  for (const point of ["c5", "d5", "e5", "f5"]) await cell(page, point).click();
  await fillIn(page, { "To move": "White" });
  await linesFound(page).filter({ hasText: "White wins in 1" }).first().waitFor();
  assert.equal(await page.getByRole("meter", { name: "Black" }).getAttribute("aria-valuenow"), "0");
  await button(page, "Play on from here").click();
  await button(page, "Start game").click();
  await status(page, "Your move");
  await play(page, "g5");
  await status(page, "You win");
  await shows(page, "You played g5");

  await link(page, "Analysis").click();
  await cell(page, "c5", ".o").waitFor();
  const pasted = [
    ["(;GM[4]SZ[9];B[ee];W[ed])", ["e6", "e5"], true],
    ["Ａ1，b2、c3", ["c3", "b2", "a1"], true],
    ["x . .\n. o .\n. . x", ["a3", "b2", "c1"]],
  ];
  for (const [text, stones, replaces] of pasted) {
    await fillIn(page, { "Paste a position": text });
    await button(page, "Show it").click();
    if (replaces) await button(page, "Go ahead").click();
    await cell(page, stones[0], ":not(.empty)").waitFor();
    assert.deepEqual(await cells(page, ":not(.empty)"), stones);
  }
  await linesFound(page).filter({ hasText: "A draw with best play" }).first().waitFor();
});

const tree = (page) => page.locator(".tree button").allTextContents();

async function paste(page, text) {
  await fillIn(page, { "Paste a position": text });
  await button(page, "Show it").click();
}

test("new rules keep the moves, and any that do not fit go only when the user agrees", async () => {
  const page = await visit("#/analysis?game=gomoku&size=9&board=9/9/9/9/9/9/9/9/o8&moves=e5,h8,d4");
  const change = async (fields) => {
    await fillIn(page, fields);
    await page.keyboard.press("Tab");
  };
  await change({ Rule: "standard", Size: "15" });
  await shows(page, "15×15 standard");
  assert.deepEqual(await cells(page, ":not(.empty)"), ["h8", "e5", "d4", "a1"]);
  await change({ Size: "7" });
  await page.getByText("2 moves will be lost").waitFor();
  await button(page, "Cancel").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.deepEqual([await page.getByLabel("Size").inputValue(), (await tree(page)).length], ["15", 3]);
  await change({ Size: "7" });
  await button(page, "Go ahead").click();
  await shows(page, "7×7 standard");
  assert.deepEqual(await tree(page), ["1. e5"]);

  await fillIn(page, { Game: "Nim" });
  await cell(page, "a3").click();
  await change({ "Largest take": "2" });
  await page.getByText("1 move will be lost").waitFor();
  await button(page, "Cancel").click();
  await fillIn(page, { Game: "Gomoku" });
  await cell(page, "e5", ".x").waitFor();
});

test("a move made after a link or in an old history entry loses no saved work", async () => {
  const page = await visit("#/analysis?game=tictactoe");
  async function add(move, number) {
    await cell(page, move).click();
    await button(page, `${number}. ${move}`).waitFor();
  }
  async function open(query, stone) {
    await page.goto(`${server.url}/#/analysis?game=tictactoe&${query}`);
    await cell(page, stone, ".x").waitFor();
  }
  await add("b2", 1);
  await open("moves=a1", "a1");
  await add("a2", 2);
  assert.deepEqual(await tree(page), ["1. b2", "1. a1", "2. a2"]);
  // X's share of the bar is whole, since a2 loses.
  await page.locator('[role="meter"][aria-valuenow="100"]').waitFor();

  await page.goBack();
  await cell(page, "b2", ".x").waitFor();
  await add("c3", 2);
  await open("board=x2/3/3&turn=1", "a3");
  await add("c1", 1);
  await page.getByText("Your other analyses").click();
  await page.getByRole("link", { name: /: b2$/ }).click();
  await button(page, "2. a2").waitFor();
  await page.getByText("Your other analyses").click();
  for (const name of [/: c1$/, /: b2, c3$/]) await page.getByRole("link", { name }).waitFor();
});

test("a position's address has no full stop to lose, and opens with one added", async () => {
  const page = await visit("#/analysis?game=tictactoe&turn=1&board=x../.../..");
  await cell(page, "a3", ".x").waitFor();
  const address = await page.getByLabel("Link to this position", { exact: true }).inputValue();
  assert.equal(address, page.url());
  assert.doesNotMatch(new URL(address).hash, /\./);
  for (const mark of [".", "。", ")."]) {
    await page.goto("about:blank");
    await page.goto(`${address}&moves=b2${mark}`);
    await cell(page, "b2", ".o").waitFor();
  }
});

test("a set-up and its variations download as SGF that the server reads", async () => {
  const page = await visit(
    "#/analysis?game=gomoku&size=5&rule=standard&passes=true&board=x4/5/5/5/3xo&turn=1&moves=c3,b2",
  );
  await button(page, "Back").click();
  await button(page, "Pass").click();
  const sgf = String((await download(page, "Download SGF", button)).buffer);
  assert.match(sgf, /;W\[cc\]\s*\(;B\[bd\]\)\s*\(;B\[\]\)\)/);
  const game = await (await fetch(`${server.url}/v1/games/import`, { method: "POST", body: sgf })).json();
  assert.deepEqual(game.options, { size: 5, rule: "standard", opening: "none", passes: true });
  assert.deepEqual(
    [game.moves, game.setup.board.rows],
    [
      ["c3", "b2"],
      ["x....", ".....", ".....", ".....", "...xo"],
    ],
  );
});

test("what is pasted is read under the board's own game and rules, or refused beside the box", async () => {
  const renju = "#/analysis?game=gomoku&size=20&rule=renju";
  const page = await visit(renju);
  const refusals = [
    ["x.o\n.x.", /must be square/],
    ["x.\n.o", /must be square/],
    ["h8 h8", /^Move 2: h8 is already taken/],
    ["h8 z9", /^Move 2: "z9" is off the board, which runs from a1 to t20/],
    ["hello", /^This is not a record/],
  ];
  for (const [text, words] of refusals) {
    await paste(page, text);
    assert.match(await fault(page), words);
  }
  const readings = [
    [renju, "h8h9i8", "20×20 renju", ["h9", "h8", "i8"]],
    [renju, "1. j10 k11 2. r17", "20×20 renju", ["r17", "k11", "j10"]],
    [renju, "(;GM[4];B[ta])", "20×20 renju", ["t20"]],
    ["#/analysis?game=tictactoe", "a1b2", "Tic-tac-toe", ["b2", "a1"]],
  ];
  for (const [address, text, rules, stones] of readings) {
    await page.evaluate(() => localStorage.clear());
    await page.goto(`${server.url}/${address}&turn=0`);
    await shows(page, "Play moves on the board");
    await paste(page, text);
    await cell(page, stones[0], ":not(.empty)").waitFor();
    assert.deepEqual(await cells(page, ":not(.empty)"), stones);
    assert.ok((await page.locator(".title").textContent()).includes(rules));
  }
});

test("a forbidden point says why and takes no stone, and a failed analysis can be tried again", async () => {
  const address = "#/analysis?game=gomoku&rule=renju&moves=g8,a1,i8,a3,h7,a5,h9,a7";
  const page = await visit(address, PHONE, (blank) =>
    blank.route("**/analysis", (route) => route.abort(), { times: 1 }),
  );
  await button(page, "Try again").click();
  await cell(page, "h8", ".forbidden").click();
  assert.match(await problem(page), /^h8 is forbidden .* two threes/);
  assert.deepEqual([await cell(page, "h8", ".empty").count(), (await tree(page)).length], [1, 8]);

  // The tools for a set-up are on the screen together with the whole board.
  await page.evaluate(() => window.scrollTo(0, 0));
  await page.getByLabel("Place White").tap();
  for (const part of [".board", ".palette", ".palette + .field"]) await assertInView(page, page.locator(part));
});
