// Gomoku's opening protocols.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertInView,
  button,
  cell,
  cells,
  choose,
  fillIn,
  HUMANS,
  link,
  play,
  setUp,
  shows,
  SMALL_PHONE,
  written,
} from "./support.js";

const { server, visit, own } = setUp();

const WEAK = { type: "ai", level: 1 };

test("the computer's ten offers are drawn and named as offers", async () => {
  const options = { rule: "renju", opening: "taraguchi10" };
  const moves = ["h8", "white", "h9", "black", "j10", "black", "g7", "offer"];
  const { page, game } = await own({ game: "gomoku", options, moves, players: [{ type: "human" }, WEAK] });
  assert.equal(game.offers.length, 10);
  await shows(page, `The computer offered ${game.offers.join(", ")}`);
  assert.deepEqual((await cells(page, ".offered.empty:not(.last)")).sort(), game.offers.toSorted());
  assert.equal((await cells(page, ":not(.empty)")).length, 4);
  await button(page, `18. offer ${game.offers[9]}`).waitFor();
});

test("an opening holds the options that it needs, and puts the user's back", async () => {
  const page = await visit();
  const summary = () => page.locator("summary", { hasText: "Rules" }).textContent();
  await choose(page, "Gomoku", { Size: "9", Rule: "standard", Opening: "Taraguchi-10" });
  assert.equal(await summary(), "Rules 15×15 renju, Taraguchi-10, passes allowed");
  assert.ok(await page.getByLabel("Rule", { exact: true }).isDisabled());
  await page.reload();
  await fillIn(page, { Opening: "Soosyrv-8" });
  await fillIn(page, { Opening: "None" });
  assert.equal(await summary(), "Rules 9×9 standard");
});

test("swap2's second player sees all on a small phone, keeps the focus, and is told why of a colour", async () => {
  const request = {
    game: "gomoku",
    options: { opening: "swap2" },
    players: [WEAK, { type: "human" }],
    clock: { move_ms: 60_000 },
  };
  const { page } = await own(request, { seats: [1], device: SMALL_PHONE });
  for (const part of [".players", ".board", ".prompt"]) await assertInView(page, page.locator(part));
  assert.ok(await button(page, "Undo").isDisabled());

  await button(page, "Place two more").focus();
  await written(page, () => page.keyboard.press("Enter"));
  await cell(page, "h8", ":focus").waitFor();
  await play(page, ...(await server.gameOn(page)).legal_moves.slice(0, 2));
  const { id } = await server.gameOn(page);
  const { moves } = await (await fetch(`${server.url}/v1/games/${id}/history`)).json();
  await page.reload();
  await shows(page, `The computer chose ${moves[6].move}`);
  await assertInView(page, page.getByText(moves[6].text));
});

test("the focus goes to the board after Take white, and Analyse gets every stone as a move", async () => {
  const request = { game: "gomoku", options: { opening: "swap2" }, players: HUMANS, moves: ["h8", "h9", "j10"] };
  const { page, game } = await own(request, { seats: [0, 1] });
  await button(page, "Take white").focus();
  await written(page, () => page.keyboard.press("Enter"));
  await page.locator(".stage [data-cell]:focus").waitFor();

  await play(page, "g7", "g8");
  await server.act(game, "resign", { seat: 0 });
  await page.goto(`${server.url}/#/game/${game.id}/review?move=5`);
  await link(page, "Analyse").click();
  await button(page, "5. g8").waitFor();
  assert.match(page.url(), /turn=0&moves=h8,h9,j10,g7$/);
});
