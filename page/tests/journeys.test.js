// The main things that people come for: by touch on a phone in Chromium, and by mouse on a desktop in Firefox.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  button,
  cell,
  cells,
  confirm,
  DESKTOP,
  focused,
  link,
  PHONE,
  setUp,
  shows,
  status,
  written,
} from "./support.js";

// Playwright has no touch for a stock Firefox.
const RUNS = [
  { engine: "Chromium", device: PHONE },
  { engine: "Firefox", device: DESKTOP, prefix: "/games" },
];

for (const { engine, device, prefix } of RUNS) {
  describe(`in ${engine}`, () => journeys(setUp({ engine, prefix }), device));
}

function journeys({ server, visit, own, hostGame }, device) {
  /** Plays on the board. A finger takes two taps on a small cell. */
  async function press(page, move) {
    const target = cell(page, move);
    if (!device.hasTouch) return target.click();
    const { width } = await target.boundingBox();
    await target.tap();
    if (width < 36) await target.tap();
  }

  const move = (page, name) => written(page, () => press(page, name));

  test("a game is played in Chinese, resumed after a reload, and ends", async () => {
    const page = await visit("", { ...device, locale: "zh-CN" });
    await button(page, "开始对局").click();
    await status(page, "轮到你");
    await page.reload();
    await status(page, "轮到你");
    for (let game = await server.gameOn(page); !game.result; game = await server.gameOn(page)) {
      await move(page, game.legal_moves[0]);
    }
    assert.match(await page.locator(".ending h2").textContent(), /电脑获胜|和棋/);
    assert.equal(await page.locator(".moves li").count(), (await server.gameOn(page)).moves.length);
  });

  test("a lost game's mistakes are gone through, tried again and answered", async () => {
    // X can draw until b1, which loses. O's a2 gives the game back, and X's a1 loses it again.
    const moves = ["b3", "b2", "b1", "a2", "a1", "c2"];
    const { page, game } = await own({ game: "tictactoe", moves }, { device });
    const review = await (await fetch(`${server.url}/v1/games/${game.id}/review`)).json();
    const faults = review.moves.filter(({ seat, better }) => seat === 0 && better);
    await link(page, "Learn from your mistakes").click();
    await status(page, `1 of ${faults.length}`);
    assert.deepEqual([await cells(page, ":not(.empty)"), await cells(page, ".faulty")], [["b3", "b2"], ["b1"]]);

    await press(page, "b1");
    await shows(page, "b1 is the move from the game");
    await button(page, "Try again").click();
    await press(page, "c3");
    await shows(page, "Yes, c3 is right");
    await shows(page, "With this move: A draw with best play. In the game: The computer wins with best play.");

    await button(page, "Next mistake").click();
    await page.reload();
    await status(page, "2 of 2");
    await press(page, "c1");
    await shows(page, "c1 is not it");
    await button(page, "Show the answer").click();
    await cell(page, faults[1].better, ".x").waitFor();
    await button(page, "Next").click();
    await cell(page, faults[1].better_line[1], ".o").waitFor();
    await button(page, "Finish").click();
    await shows(page, "You put 1 of 2 right");
    await page.reload();
    await shows(page, "You put 1 of 2 right");
  });

  test("the analysis board keeps a tree of variations through a reload and a visit elsewhere", async () => {
    const page = await visit("#/analysis?game=gomoku&size=9&moves=e5,e6,f5,f6", device);
    const texts = (selector) => page.locator(selector).allTextContents();
    for (const other of ["d4", "d6"]) {
      await button(page, "1. e5").click();
      await press(page, other);
      await button(page, `2. ${other}`).waitFor();
    }
    assert.match(page.url(), /moves=e5,d6$/);
    assert.deepEqual([await cell(page, "e5").textContent(), await cell(page, "d6").textContent()], ["1", "2"]);
    await page.locator('[role="meter"]:not(.unknown)').waitFor();

    await page.reload();
    await cell(page, "d6", ".o").waitFor();
    assert.deepEqual(await texts(".tree > button"), ["1. e5", "2. e6", "3. f5", "4. f6"]);
    assert.deepEqual(await texts(".variation"), ["2. d4", "2. d6"]);
    await button(page, "Make main line").click();
    await button(page, "2. d4").click();
    await button(page, "Delete from here").click();
    await button(page, "Copy: Link to this position").click();
    await shows(page, "Copied");

    await link(page, "Play").click();
    await button(page, "Start game").waitFor();
    await link(page, "Analysis").click();
    await cell(page, "e5", ".x").waitFor();
    assert.deepEqual(
      [await texts(".tree > button"), await texts(".variation")],
      [["1. e5", "2. d6"], ["2. e63. f54. f6"]],
    );
  });

  test("two friends abort a game, and in its rematch take a move back", async () => {
    const { host, invitation } = await hostGame("Tic-tac-toe", {}, device);
    const friend = await visit(invitation, device);
    await confirm(friend, "Abort");
    await status(host, "Aborted");
    await button(host, "Rematch").click();
    await shows(friend, "Your friend has started a rematch");
    await move(friend, "b2");
    await status(host, "Your move");
    await move(host, "a1");
    assert.deepEqual([await button(host, "Abort").count(), await button(host, "Undo").count()], [0, 0]);

    await button(host, "Take back").click();
    await button(friend, "Allow the takeback").click();
    await shows(host, "Your friend agreed to take back a1");
    assert.deepEqual(await cells(host, ":not(.empty)"), ["b2"]);
    await host.bringToFront();
    await confirm(host, "Resign");
    await status(friend, "You win");
    await status(host, "Your friend wins");
    assert.equal(await focused(host), "Your friend wins");
  });
}
