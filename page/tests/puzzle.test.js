import assert from "node:assert/strict";
import { test } from "node:test";
import { button, cell, cells, fillIn, link, setUp, shows, status } from "./support.js";

const { server, visit } = setUp();

test("the day's puzzle is solved move by move, and stays solved", async () => {
  const page = await visit("/", undefined, (blank) => blank.clock.install({ time: new Date(2027, 0, 1, 12) }));
  const puzzle = await (await fetch(`${server.url}/v1/puzzles?game=gomoku&difficulty=2&seed=20270101`)).json();
  await link(page, "Puzzles").click();
  await status(page, "wins in 3");
  for (const move of puzzle.line.filter((_, ply) => ply % 2 === 0)) await cell(page, move).click();
  await status(page, "Solved");
  await page.reload();
  await status(page, "Solved");
  await shows(page, puzzle.text);
});

test("a wrong try is shown its refutation", async () => {
  const choice = "game=nim&difficulty=2&seed=1";
  const { options, board, turn, solutions } = await (await fetch(`${server.url}/v1/puzzles?${choice}`)).json();
  const page = await visit(`#/puzzles?${choice}`);
  await status(page, "wins in");
  const legal = await cells(page, '[aria-disabled="false"]');
  const judge = (move) =>
    server.post("/v1/analysis", { game: "nim", options, board, turn, moves: [move], agent: "perfect" });
  const others = legal.filter((move) => !solutions.includes(move));
  const verdicts = await Promise.all(others.map(judge));
  const wrong = others.find((_, index) => verdicts[index].evaluation.outcome === "win");
  await cell(page, wrong).click();
  await shows(page, /The other side answers \d+.from.*can no longer force a win/);
  await page.locator('.moves [aria-current="true"]', { hasText: "2. " }).waitFor();
  await button(page, "Try again").click();
  assert.deepEqual(await cells(page, '[aria-disabled="false"]'), legal);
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
  assert.deepEqual(
    (await page.locator(".title p").first().textContent()).split(",")[1].match(/\d+/g).map(Number),
    board.heaps,
  );
  await link(page, "Analyse").click();
  await page.locator(".lines-found button", { hasText: "wins" }).first().waitFor();
  const heaps = await page.locator(".heap > p span").allTextContents();
  assert.deepEqual(heaps.map(Number.parseFloat), board.heaps);
});

test("a win off the stored line is called slower, has hints, and is shown as it was played", async () => {
  // Black wins in two with the open three. The four at e9 must be answered, and so only puts that off.
  const rows = [
    ".xxx.o...",
    ".........",
    ".........",
    ".........",
    "...xxx...",
    ".........",
    ".........",
    "o.......o",
    "o.o...o.o",
  ];
  const puzzle = {
    game: "gomoku",
    options: { size: 9, rule: "freestyle", opening: "none", passes: false },
    board: { rows },
    turn: 0,
    plies: 3,
    solutions: ["c5", "g5"],
    line: ["c5", "b5", "g5"],
    text: "The stored line starts at c5.",
  };
  const page = await visit("#/puzzles?seed=1", undefined, (blank) =>
    blank.route("**/puzzles?*", (route) => route.fulfill({ json: puzzle })),
  );
  const unproved = { move: "c5", line: [], evaluation: { outcome: null, plies: null } };
  await page.route("**/analysis", (route) => route.fulfill({ json: unproved }), { times: 1 });
  await cell(page, "i5").click();
  await shows(page, "No win was proved after i5.");
  await button(page, "Try again").click();

  await cell(page, "e9").click();
  await shows(page, "That still wins, but it is slower: 2 more to play, where 1 would have done.");
  for (const left of [2, 1]) {
    await status(page, `Black wins in ${left}`);
    await button(page, "Hint").click();
    await page.locator(".cell.suggested").click();
  }
  await shows(page, "You won in 3 moves, which is slower: 2 are enough.");
  assert.equal(await cell(page, "e9").textContent(), "1");
  assert.match((await cells(page, ".winning")).join(), /^(\w5,){4}\w5$/);
  assert.equal(await page.getByText(puzzle.text).count(), 0);
});
