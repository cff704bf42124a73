import assert from "node:assert/strict";
import { test } from "node:test";
import { button, choose, fault, play, setUp, shows, start, status } from "./support.js";

const { visit } = setUp({ flags: ["--api-key", "open-sesame"] });

async function enterKey(page, key) {
  await page.getByLabel("API key", { exact: true }).fill(key);
  await button(page, "Use this key").click();
}

test("the key is asked for until it is right, then kept", async () => {
  const page = await visit();
  await button(page, "Start game").click();
  await button(page, "Cancel").click();
  assert.match(await fault(page), /^This needs the server's key/);

  await button(page, "Start game").click();
  await enterKey(page, "wrong");
  await page.getByText("The server refused that key").waitFor();
  await enterKey(page, " open-sesame ");
  await status(page, "Your move");

  await page.getByRole("link", { name: "Play", exact: true }).click();
  await start(page, "Nim", { Opponent: "A friend, by a link", "You move": "Second" });
  const friend = await visit(await page.getByLabel("Invitation link", { exact: true }).inputValue());
  await button(friend, "Hint").click();
  await shows(friend, /^Hint: 1.from.a$/);
  await play(friend, "a1");
  await status(page, "Your move");
});

test("cancelling the question turns thinking off, and it is not asked again", async () => {
  const host = await visit();
  await choose(host, "Tic-tac-toe", { Opponent: "A friend, by a link", "You move": "Second" });
  await button(host, "Start game").click();
  await enterKey(host, "open-sesame");
  const friend = await visit(await host.getByLabel("Invitation link", { exact: true }).inputValue());
  await friend.getByRole("switch").check();
  await friend.getByRole("dialog").waitFor();
  await button(friend, "Cancel").click();
  await friend.getByRole("switch", { checked: false }).waitFor();
  await play(friend, "b2");
  await status(host, "Your move");
  await play(host, "a1");
  await status(friend, "Your move");
  assert.equal(await friend.getByRole("dialog").count(), 0);
});
