// A real server and a real Chromium for the flows, and the steps that they share.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, afterEach, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BINARY = resolve(ROOT, process.env.COUNTERPLAY_BIN ?? "target/debug/counterplay");
const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

export class Server {
  folder = mkdtempSync(join(tmpdir(), "counterplay-page-"));
  address = "127.0.0.1:0";

  constructor(...flags) {
    this.flags = flags;
  }

  get url() {
    return `http://${this.address}`;
  }

  /** A second start keeps the first one's port. Each `place` has a database of its own. */
  async start(place = "usual") {
    const cwd = join(this.folder, place);
    mkdirSync(cwd, { recursive: true });
    const args = ["serve", "--listen", this.address, "--rate-limit", "0", ...this.flags];
    this.process = spawn(BINARY, args, { cwd, env: {} });
    this.address = await new Promise((found, failed) => {
      let log = "";
      for (const stream of [this.process.stdout, this.process.stderr]) {
        stream.on("data", (chunk) => {
          const address = /http:\/\/(127\.0\.0\.1:\d+)\D/.exec((log += chunk));
          if (address) found(address[1]);
        });
      }
      this.process.on("error", failed);
      this.process.on("exit", () => failed(new Error(`the server ended: ${log}`)));
    });
  }

  async kill() {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }

  async post(path, body, token) {
    const headers = token ? { Authorization: `Bearer ${token}` } : {};
    const response = await fetch(this.url + path, { method: "POST", headers, body: JSON.stringify(body) });
    assert.ok(response.ok, `${path} answered ${response.status}`);
    return response.json();
  }

  /** The stored game that a page is showing. */
  async gameOn(page) {
    return (await fetch(`${this.url}/v1/games/${/game\/([\w-]+)/.exec(page.url())[1]}`)).json();
  }
}

/** The program that an environment variable names, or else the first of `names` on the PATH. */
export function findProgram(variable, ...names) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env[variable] ?? onPath.find((path) => existsSync(path));
  assert.ok(found, `install ${names[0]}, or set ${variable} to its path`);
  return found;
}

/** Serves the working copy of the page under the server's headers, so that a change needs no build. */
async function serveFromDisk(context, server) {
  const policy = (await fetch(server.url)).headers.get("Content-Security-Policy");
  await context.route(
    ({ pathname }) => pathname === "/" || pathname.startsWith("/assets/"),
    (route) => {
      const file = new URL(route.request().url()).pathname.slice("/assets/".length) || "index.html";
      const path = join(ROOT, "page/assets", file);
      return route.fulfill({ path, headers: { "Content-Security-Policy": policy } });
    },
  );
}

/** Gives a test file a server and a browser. A script error, a policy violation or an outside request fails a test. */
export function setUp(...flags) {
  const server = new Server(...flags);
  let browser;
  const faults = [];

  before(async () => {
    await server.start();
    const executablePath = findProgram("CHROMIUM", "chromium", "chromium-browser", "google-chrome");
    browser = await chromium.launch({ executablePath, args: QUIET });
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(faults.splice(0), []);
  });
  after(async () => {
    await browser?.close();
    await server.kill();
    rmSync(server.folder, { recursive: true });
  });

  /** Opens a link in a browser profile of its own, once `prepare` has had the blank page. */
  async function visit(link = "/", device = DESKTOP, prepare = () => {}) {
    const context = await browser.newContext({ reducedMotion: "reduce", ...device });
    context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (line) => /Content Security|Trusted/.test(line.text()) && faults.push(line.text()));
    context.on("request", (request) => request.url().startsWith(server.url) || faults.push(request.url()));
    if (process.env.PAGE_FROM_DISK) await serveFromDisk(context, server);
    const page = await context.newPage();
    await prepare(page);
    await page.goto(new URL(link, server.url).href);
    return page;
  }

  /** Opens a game that was set up through the API, from one of its seats. */
  async function sitAt(request, seat = 0, device = DESKTOP) {
    const game = await server.post("/v1/games", request);
    const page = await visit(`/#/game/${game.id}?seat=${seat}&token=${game.seat_tokens[seat]}`, device);
    await page.locator(".board").waitFor();
    return page;
  }

  /** Starts a game for a friend, who has not yet opened the invitation. */
  async function hostGame(title = "Tic-tac-toe", fields = {}, device = DESKTOP) {
    const host = await visit("/", device);
    await start(host, title, { Opponent: "A friend, by a link", ...fields });
    const value = (label) => host.getByLabel(label, { exact: true }).inputValue();
    return { host, invitation: await value("Invitation link"), spectate: await value("Spectator link") };
  }

  return { server, visit, sitAt, hostGame };
}

export const MARKUP = '<img src="x" onerror="document.title=1"><b>';
export const HUMANS = [{ type: "human" }, { type: "human" }];

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const cell = (page, name, state = "") => page.locator(`.stage [data-cell="${name}"]${state}`);
export const status = (page, hasText) => page.locator(".status", { hasText }).waitFor();
export const link = (page, name) => page.getByRole("link", { name, exact: true });
export const shows = (page, text) => page.locator("main").getByText(text).filter({ visible: true }).first().waitFor();
export const fault = (page) => page.locator(".fault").textContent();
export const problem = (page) => page.locator("#problem p").textContent();

/** The names of the board's cells that match a selector. */
export function cells(page, selector) {
  return page.locator(`.stage [data-cell]${selector}`).evaluateAll((all) => all.map((one) => one.dataset.cell));
}

/** Chooses a game and fills the form's fields by their labels. */
export async function choose(page, title, fields = {}) {
  await page.getByRole("radio", { name: title }).check();
  await fillIn(page, fields);
}

export async function fillIn(page, fields) {
  for (const [label, value] of Object.entries(fields)) {
    const control = page.getByLabel(label, { exact: true }).first();
    await control.evaluate((element) => element.closest("details")?.setAttribute("open", ""));
    if (typeof value === "boolean") await control.setChecked(value);
    else if ((await control.evaluate((element) => element.tagName)) === "SELECT") await control.selectOption(value);
    else await control.fill(value);
  }
}

export async function start(page, title, fields) {
  await choose(page, title, fields);
  await button(page, "Start game").click();
  await page.locator(".stage").waitFor();
}

/** Runs `action`, and waits until the page has shown the server's answer to it. */
export async function written(page, action) {
  const write = /games\/.*\/(moves|undo|resign|ai-move)$/;
  const answer = page.waitForResponse((response) => write.test(response.url()));
  await action();
  const { version } = await (await answer).json();
  await page.locator(`.table[data-version="${version}"]`).waitFor();
}

export async function play(page, ...moves) {
  for (const move of moves) await written(page, () => cell(page, move).click());
}

/** Presses a button, and then the one that agrees in its dialog. */
export async function confirm(page, name, yes = name) {
  await button(page, name).click();
  await button(page.getByRole("dialog"), yes).click();
}

export async function importText(page, text) {
  await page.getByLabel("Or paste it").fill(text);
  await button(page, "Import and review").click();
}

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
  return { name: file.suggestedFilename(), buffer: readFileSync(await file.path()), mimeType: "text/plain" };
}
