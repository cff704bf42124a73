// Games between two browsers.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertInView,
  button,
  cell,
  cells,
  confirm,
  HUMANS,
  link,
  news,
  PHONE,
  play,
  setUp,
  shows,
  status,
  written,
} from "./support.js";

const { server, visit, hostGame } = setUp();

async function playInTurn(pages, ...moves) {
  for (const [ply, move] of moves.entries()) {
    await status(pages[ply % 2], "Your move");
    await play(pages[ply % 2], move);
  }
}

test("a friend joins by a link and a spectator watches live", async () => {
  const { host, invitation, spectate } = await hostGame();
  assert.match(new URL(invitation).hash, /token=/);
  assert.equal(new URL(invitation).search, "");
  const [friend, spectator] = [await visit(invitation), await visit(spectate)];
  await status(friend, "Your friend to move");
  assert.equal(friend.url(), spectate);

  await play(host, "b2");
  await status(friend, "Your move");
  await play(friend, "a1");
  for (const page of [host, spectator]) await cell(page, "a1", ".o.last").waitFor();
  assert.deepEqual(await cells(spectator, '[aria-disabled="false"]'), []);
  assert.ok(await button(friend, "Undo").isHidden());

  await friend.reload();
  await confirm(friend, "Resign");
  await status(host, "You win");
  await shows(host, "Your friend resigned.");

  await host.getByText("Share and download").click();
  await confirm(host, "Delete game", "Delete");
  await status(spectator, "This game was deleted");
  await status(friend, "This game was deleted");
  await link(friend, "Play").click();
  await shows(friend, "The games that you start in this browser");
});

test("a damaged invitation is called so, and takes no seat away", async () => {
  const { host, invitation } = await hostGame();
  const friend = await visit(invitation.slice(0, -3));
  await shows(friend, "This invitation is damaged. Ask your friend");
  await friend.goto(invitation);
  await status(friend, "Your friend to move");
  const cutShort = invitation.slice(0, invitation.indexOf("&seat"));
  for (const damaged of [invitation.replace("token=", "token=x"), cutShort, invitation.replace("seat=1", "seat=0")]) {
    await friend.goto("about:blank");
    await friend.goto(damaged);
    await shows(friend, "This invitation is damaged. You keep the seat");
  }
  await playInTurn([host, friend], "b2", "a1");
});

test("the owner who opens their own invitation stays the owner", async () => {
  const { host, invitation } = await hostGame();
  const tab = await host.context().newPage();
  await tab.goto(invitation);
  await shows(tab, "This is your own invitation");
  await play(tab, "b2");
  await written(tab, () => button(tab, "Undo").click());
});

test("a player who opens the other seat's invitation keeps their own", async () => {
  const game = await server.post("/v1/games", { game: "tictactoe", players: HUMANS });
  const invitation = (seat) => `${server.url}/#/game/${game.id}?seat=${seat}&token=${game.seat_tokens[seat]}`;
  const page = await visit(invitation(0));
  await status(page, "Your move");
  await page.goto(invitation(1));
  await shows(page, "This invitation is for the other player");
  await play(page, "b2");
});

test("on a phone the clocks and the invitation are in sight, and the friend's first move shifts nothing", async () => {
  const { host, invitation, spectate } = await hostGame("Gomoku", { Clock: "5 min + 3 s a move" }, PHONE);
  const board = await host.locator(".board").boundingBox();
  await play(host, "h8");
  await host.reload();
  await shows(host, "Not moved yet");
  for (const part of [".players", ".invitation"]) await assertInView(host, host.locator(part));

  const friend = await visit(`${spectate}.`);
  await shows(friend, "You are watching");
  await friend.goto(`${invitation}.`);
  await status(friend, "Your move");
  await play(friend, "h9");
  await host.locator(".invitation").waitFor({ state: "hidden" });
  assert.equal(await host.getByText("Not moved yet").count(), 0);
  assert.deepEqual(await host.locator(".board").boundingBox(), board);
});

test("a friend is told when their win is taken back", async () => {
  const { host, invitation } = await hostGame("Nim", { Heaps: "2", "The last move loses": false });
  const friend = await visit(invitation);
  await playInTurn([host, friend], "a1", "a1");
  await status(host, "Your friend wins");
  await button(host, "Undo").click();
  await shows(friend, /Your friend took back 1.from.a. Your win no longer stands/);
});

test("named friends agree a draw, and a rematch takes both along with seats exchanged", async () => {
  const { host, invitation } = await hostGame("Tic-tac-toe", { "Your name": "<b>Ann", "Your friend's name": "Bo" });
  const friend = await visit(invitation);
  await status(friend, "<b>Ann to move");
  await confirm(host, "Offer a draw", "Offer");
  await shows(host, "You have offered a draw");
  await shows(friend, "<b>Ann offers a draw");
  await button(friend, "Accept the draw").click();
  await status(host, "A draw");
  await friend.locator(".ending h2:focus").waitFor();
  await shows(host, "Both sides agreed");

  const first = host.url();
  await button(friend, "Rematch").click();
  await status(host, "Bo to move");
  await shows(host, "Bo has started a rematch");
  await playInTurn([friend, host], "b2", "a1");
  assert.equal(friend.url(), host.url());
  assert.deepEqual((await server.gameOn(host)).moves, ["b2", "a1"]);

  await host.goBack();
  await button(host, "Go to the rematch").waitFor();
  assert.equal(host.url(), first);

  const [{ id, token }] = JSON.parse(await host.evaluate(() => localStorage["counterplay.games"]));
  await server.delete({ id, token });
  await host.reload();
  await button(host, "Rematch").click();
  await status(host, "Bo to move");
  assert.ok(!host.url().includes(id));
  await news(friend, "<b>Ann has started a rematch");
});

test("a rematch that is opened by its address keeps the seat, and a seat that cannot be saved says so", async () => {
  const { host, invitation } = await hostGame("Tic-tac-toe", {});
  const friend = await visit(invitation);
  await playInTurn([host, friend], "b2", "a1");
  await confirm(friend, "Resign");
  await button(friend, "Rematch").waitFor();
  const first = friend.url();
  await friend.goto("about:blank");
  await button(host, "Rematch").click();
  await host.waitForURL((url) => url.href !== first);
  await friend.addInitScript(() => {
    window.Storage.prototype.setItem = () => {
      throw new Error("full");
    };
  });
  await friend.goto(host.url());
  await status(friend, "Your move");
  await shows(friend, "a reload would cost you your seat");
});

test("swap2 says whose step it is, and the colours follow the choice", async () => {
  const { host, invitation } = await hostGame("Gomoku", { Size: "9", Opening: "swap2" });
  const friend = await visit(invitation);
  await shows(host, "You are to place stone 1, a black one, anywhere");
  await play(host, "e5", "e6");
  await shows(friend, "Your friend is to place stone 3, a black one");
  await play(host, "f5");
  await written(friend, () => button(friend, "Take black").click());
  await status(host, "Your move");
  await play(host, "d4");
  assert.deepEqual(await cells(host, ".o"), ["e6", "d4"]);
  assert.match(await host.locator(".players li").first().textContent(), /You.*White/);

  await link(host, "Review so far").click();
  await button(host, "4. take black").waitFor();
  assert.deepEqual(await cells(host, ".o"), ["e6", "d4"]);
});
