import assert from "node:assert/strict";
import { test } from "node:test";
import { button, play, problem, setUp, start, status } from "./support.js";

const { visit } = setUp("--api-key", "open-sesame");

async function enterKey(page, key) {
  await page.getByLabel("API key", { exact: true }).fill(key);
  await button(page, "Use this key").click();
}

test("the key is asked for until it is right, then kept", async () => {
  const page = await visit();
  await button(page, "Start game").click();
  await button(page, "Cancel").click();
  assert.match(await problem(page), /key/i);

  await button(page, "Start game").click();
  await enterKey(page, "wrong");
  await page.getByText("The server refused that key").waitFor();
  await enterKey(page, " open-sesame ");
  await status(page, "Your move");

  await page.getByRole("link", { name: "Play", exact: true }).click();
  await start(page, "Nim", { Opponent: "A friend, by a link", "You move": "Second" });
  const friend = await visit(await page.getByLabel("Invitation link", { exact: true }).inputValue());
  await button(friend, "Hint").click();
  await friend.getByText("Hint: a1", { exact: true }).waitFor();
  await play(friend, "a1");
  await status(page, "Your move");
});
