// Every view at both widths and in both themes. SCREENSHOTS=folder also saves a picture of each.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { button, cell, choose, DESKTOP, HUMANS, importText, link, NARROW_PHONE, setUp } from "./support.js";

const { server, visit, hostGame } = setUp();

async function inspect(page, name) {
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(overflow <= page.viewportSize().width, `${name} is ${overflow} pixels wide`);
  await page.evaluate(axe.source);
  for (const [colorScheme, runOnly] of [["light"], ["dark", "color-contrast"]]) {
    await page.emulateMedia({ colorScheme });
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: `${folder}/${name}-${colorScheme}.png`, fullPage: true });
    const settings = { runOnly, preload: false, resultTypes: ["violations"] };
    const { violations } = await page.evaluate((chosen) => window.axe.run(chosen), settings);
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
    assert.deepEqual(found, [], `${name}, ${colorScheme}: ${found.join("; ")}`);
  }
}

const GAMES = {
  tictactoe: { game: "tictactoe", moves: ["a1", "b2", "c3"] },
  gomoku: {
    game: "gomoku",
    options: { rule: "renju" },
    moves: ["g8", "f9", "i8", "j9", "h7", "h5", "h9"],
    players: [{ type: "human" }, { type: "ai", agent: "weights" }],
  },
  nim: { game: "nim", options: { heaps: [3, 10, 40] }, moves: ["b2"] },
  opening: {
    game: "gomoku",
    options: { rule: "renju", opening: "taraguchi10" },
    moves: ["h8", "white", "h9", "black", "j10", "black"],
    players: [
      { type: "human", name: "Seat one" },
      { type: "human", name: "Seat two" },
    ],
    clock: { initial_ms: 300_000 },
  },
  lost: { game: "tictactoe", moves: ["b3", "b2", "a2", "a3", "b1", "c1"] },
  "nim-large": { game: "nim", options: { heaps: [160, 7], max_take: null }, players: HUMANS },
};

for (const [width, device] of Object.entries({ phone: NARROW_PHONE, desktop: DESKTOP })) {
  test(`the forms and the views for study fit a ${width} and pass axe`, async () => {
    const page = await visit("/", device);
    await choose(page, "Gomoku");
    await inspect(page, `home-${width}`);
    await choose(page, "Gomoku", { Size: "8", Opening: "pro", "Way of playing": "weights", Clock: "1 min" });
    await button(page, "Start game").click();
    await page.locator(".fault").waitFor();
    await inspect(page, `settings-${width}`);

    await importText(page, "h8 h9 i8 i9 j8 a1 k8 g8 l8");
    await page.locator(".chances").waitFor();
    await inspect(page, `review-${width}`);

    await link(page, "Learn from White's mistakes").click();
    await button(page, "Show the answer").click();
    await inspect(page, `lesson-${width}`);

    await link(page, "Back to the review").click();
    await link(page, "Analyse").click();
    await page.getByText("Game, rules and pasting").click();
    await cell(page, "c3").click();
    await page.locator('[aria-busy="false"] .lines-found').waitFor();
    await inspect(page, `analysis-${width}`);

    await link(page, "Puzzles").click();
    await button(page, "Another puzzle").waitFor();
    await inspect(page, `puzzle-${width}`);

    await link(page, "Train").click();
    await button(page, "Start training").waitFor();
    await choose(page, "Nim", { Heaps: "21" });
    await inspect(page, `train-${width}`);
    await button(page, "Start training").click();
    await page.locator(".candidates").waitFor();
    await page.locator(".values .good").first().waitFor();
    await inspect(page, `model-${width}`);
  });

  test(`each game fits a ${width} and passes axe`, async () => {
    for (const [name, request] of Object.entries(GAMES)) {
      const { id, seat_tokens: tokens } = await server.post("/v1/games", request);
      const page = await visit(`#/game/${id}?seat=0&token=${tokens[0]}`, device);
      await page.getByRole("switch").check();
      await page.locator(".candidates").waitFor();
      await inspect(page, `${name}-${width}`);
      await page.close();
    }
    const { host } = await hostGame("Gomoku", { Size: "9", Opening: "swap2", Clock: "1 min" }, device);
    await inspect(host, `invitation-${width}`);
  });
}
