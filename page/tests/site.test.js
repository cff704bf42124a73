// The example in examples/site, which starts a server of its own.

import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BINARY = resolve(ROOT, process.env.COUNTERPLAY_BIN ?? "target/debug/counterplay");
const MARKUP = "<img src=x><b>Bob";
const folder = mkdtempSync(join(tmpdir(), "counterplay-site-"));
const faults = [];
let site, url, browser;

async function startSite(port) {
  const options = { cwd: folder, env: { PATH: process.env.PATH, COUNTERPLAY_BIN: BINARY } };
  site = spawn("python3", [join(ROOT, "examples/site/server.py"), port], options);
  let log = "";
  site.stderr.on("data", (chunk) => (log += chunk));
  for await (const line of createInterface(site.stdout)) return new URL(line.replace("Open ", ""));
  assert.fail(`the site ended: ${log}`);
}

async function stopSite() {
  if (site.kill()) await once(site, "exit");
}

before(async () => {
  url = await startSite("0");
  const found = "command -v chromium || command -v chromium-browser || command -v google-chrome";
  const executablePath = process.env.CHROMIUM ?? execSync(found, { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-background-networking"] });
});
after(async () => {
  await browser?.close();
  await stopSite();
  rmSync(folder, { recursive: true });
});

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const status = (page, hasText) => page.locator("#status", { hasText }).waitFor();
const askForToken = (page) => page.evaluate(async () => (await fetch("/token", { method: "POST" })).json());

async function arrive(name) {
  const page = await browser.newPage();
  page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(url.href);
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Game").selectOption("Tic-tac-toe");
  return page;
}

test("two people meet, play through a reload, a lost token and a restart, and are rated", async () => {
  const [ann, bob] = await Promise.all([arrive("Ann"), arrive(MARKUP)]);
  await press(ann, "Find an opponent");
  await ann.getByRole("button", { name: "Cancel" }).waitFor();
  await ann.reload();
  await press(ann, "Cancel");
  await Promise.all([press(ann, "Find an opponent"), press(bob, "Find an opponent")]);
  await Promise.all([status(ann, "move"), status(bob, "move")]);
  const isAnnFirst = (await ann.locator("#player0").textContent()) === "Black (you): Ann";
  const [first, second] = isAnnFirst ? [ann, bob] : [bob, ann];

  await press(first, "a1, empty");
  await press(second, "b1, empty");
  await first.reload();
  await press(first, "a2, empty");
  // A person has at most 32 tokens, so these revoke the one that the page holds.
  for (let count = 0; count < 32; count++) await askForToken(second);
  await press(second, "b2, empty");
  await status(first, "Your move");

  const { api } = await askForToken(first);
  await stopSite();
  await assert.rejects(fetch(api), "Counterplay stops with the site");
  await first.getByText("The server does not answer").waitFor();
  await startSite(url.port);
  await first.getByText("The server does not answer").waitFor({ state: "hidden" });
  await press(first, "a3, empty");

  await status(first, "You won. Rating +162.");
  await status(second, "You lost. Rating -162.");
  await first.getByRole("listitem").nth(1).waitFor();
  const [winner, loser] = isAnnFirst ? ["Ann", MARKUP] : [MARKUP, "Ann"];
  assert.deepEqual(await first.locator("li > *").allTextContents(), [
    `1. ${winner} (you)`,
    "1662?",
    `2. ${loser}`,
    "1338?",
  ]);

  await Promise.all([press(ann, "Find an opponent"), press(bob, "Find an opponent")]);
  await press(ann, "Resign");
  await status(bob, "You won by resignation. Not rated.");
  assert.deepEqual(faults, []);
});

test("only a visitor's own cookie gets their token", async () => {
  const ask = (cookie, query = "") => fetch(`${url}token${query}`, { method: "POST", headers: { cookie } });
  async function refOf(answer) {
    const { api, token } = await answer.json();
    const body = JSON.stringify({ game: "nim" });
    const made = await fetch(`${api}/games`, { method: "POST", headers: { Authorization: `Bearer ${token}` }, body });
    return (await made.json()).players[0].ref;
  }
  const cookie = (await fetch(url)).headers.get("Set-Cookie").split(";")[0];
  const ref = await refOf(await ask(cookie));

  assert.equal(await refOf(await ask(`other={"a b"}; ${cookie}`, "?name=Renamed")), ref);
  assert.notEqual(await refOf(await ask(`visitor=${ref}`, `?ref=${ref}`)), ref);
  assert.equal((await ask("")).status, 403);
  assert.equal((await fetch(`${url}server.py`)).status, 404);
});
