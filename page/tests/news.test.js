// A player hears of what the friend does, wherever they are.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, confirm, HUMANS, link, news, saveGames, setHidden, setUp, shows, status } from "./support.js";

const { server, visit } = setUp();

const PLAYERS = [{ type: "human", name: "Ann" }, { type: "human" }];

/** Seats a guest in a game of Ann's, in which both have moved. Ann plays through the API. */
async function joinGame(terms) {
  const game = await server.post("/v1/games", { game: "tictactoe", players: PLAYERS, ...terms });
  for (const move of ["a1", "b2"]) await server.act(game, "moves", { move });
  const page = await visit(`#/game/${game.id}?seat=1&token=${game.seat_tokens[1]}`, undefined, (blank) =>
    blank.clock.install(),
  );
  await status(page, "Ann to move");
  return { page, game };
}

/** Goes forward to the page's next look at its games, and waits for the news that it brings. */
async function hears(page, text) {
  await page.clock.fastForward(3000);
  await news(page, text);
}

test("on another screen, a player hears of a declined offer, an undo, a rematch and a deletion", async () => {
  const { page, game } = await joinGame();
  await confirm(page, "Offer a draw", "Offer");
  await shows(page, "You have offered a draw");
  await link(page, "Train").click();
  await server.act(game, "moves", { move: "c3" });
  await hears(page, "Ann declined the draw. Your move.");
  await server.act(game, "undo");
  await hears(page, "Ann took back c3.");
  await server.act(game, "resign", { seat: 0 });
  await hears(page, "Ann declined the draw. Ann took back c3. You win.");
  const rematch = await server.act(game, "rematch");
  await hears(page, "Ann has started a rematch.");
  await link(page, "Open").click();
  await status(page, "Your move");
  assert.ok(page.url().endsWith(rematch.id));
  assert.equal(await page.locator("#news > div").count(), 0);

  await link(page, "Play").click();
  await shows(page, "Your games");
  await server.delete({ id: rematch.id, token: game.token });
  await hears(page, "has deleted it");
  assert.deepEqual(await page.locator(".saved .state").allTextContents(), ["Deleted", "You win, 2 moves"]);
});

test("back at a hidden or a closed tab, a player hears what happened, and a deleted game's clock stops", async () => {
  const { page, game } = await joinGame({ clock: { move_ms: 600_000 } });
  await button(page, "Take back").click();
  await shows(page, "You have asked to take your last move back");
  await setHidden(page, true);
  await server.act(game, "moves", { move: "c3" });
  await setHidden(page, false);
  await shows(page, "Ann declined the takeback");

  const address = page.url();
  await page.goto("about:blank");
  await server.act(game, "undo");
  await page.goto(address);
  await shows(page, "Ann took back c3");

  await setHidden(page, true);
  await server.delete(game);
  await setHidden(page, false);
  await status(page, "This game was deleted");
  const clocks = await page.getByRole("timer").allTextContents();
  await page.clock.fastForward(60_000);
  assert.deepEqual(await page.getByRole("timer").allTextContents(), clocks);
});

test("the list of games is true past its tenth entry, and for a game that had finished", async () => {
  const create = () => server.post("/v1/games", { game: "tictactoe", players: HUMANS });
  const games = await Promise.all(Array.from({ length: 13 }, create));
  await server.act(games[12], "resign", { seat: 0 });
  const saved = games.map(({ id, token }) => ({ id, token, seats: [0, 1], started: 0 }));
  const page = await visit("", undefined, (blank) => saveGames(blank, saved));
  await shows(page, "O wins, 0 moves");
  await server.act(games[10], "moves", { move: "b2" });
  await server.delete(games[11]);
  await server.act(games[12], "undo");
  await page.reload();
  await page.locator(".saved li").last().getByText("X to move").waitFor();
  const states = await page.locator(".saved .state").allTextContents();
  assert.deepEqual(states.slice(10), ["O to move, 1 move", "Deleted", "X to move, 0 moves"]);
});
