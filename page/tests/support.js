// A real server and a real browser for the flows, and the steps that they share.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, afterEach, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BINARY = resolve(ROOT, process.env.COUNTERPLAY_BIN ?? "target/debug/counterplay");

/** Each is kept from calling anything but the test's server, which needs no name looked up. */
const BROWSERS = {
  Chromium: () =>
    chromium.launch({
      executablePath: findProgram("CHROMIUM", "chromium", "chromium-browser", "google-chrome"),
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
    }),
  // This is a stock Firefox, driven by WebDriver BiDi. Playwright from 1.65 on sends a command that ESR 153 lacks.
  Firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
      firefoxUserPrefs: { "network.dns.disabled": true, "network.proxy.type": 0, "network.trr.mode": 5 },
    }),
};

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 375, height: 553 } };
export const NARROW_PHONE = { ...PHONE, viewport: { width: 360, height: 740 } };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

class Server {
  folder = mkdtempSync(join(tmpdir(), "counterplay-page-"));
  address = "127.0.0.1:0";

  constructor(flags, prefix) {
    this.flags = prefix ? [...flags, "--path-prefix", prefix] : flags;
    this.prefix = prefix;
  }

  get url() {
    return `http://${this.address}${this.prefix}`;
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

  async delete({ id, token }) {
    const headers = { Authorization: `Bearer ${token}` };
    assert.ok((await fetch(`${this.url}/v1/games/${id}`, { method: "DELETE", headers })).ok);
  }

  /** Changes a game with its owner's token. */
  act({ id, token }, action, body = {}) {
    return this.post(`/v1/games/${id}/${action}`, body, token);
  }

  /** The stored game that a page is showing. */
  async gameOn(page) {
    return (await fetch(`${this.url}/v1/games/${/game\/([\w-]+)/.exec(page.url())[1]}`)).json();
  }
}

/** The program that an environment variable names, or else the first of `names` on the PATH. */
function findProgram(variable, ...names) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env[variable] ?? onPath.find((path) => existsSync(path));
  assert.ok(found, `install ${names[0]}, or set ${variable} to its path`);
  return found;
}

/** Serves the working copy of the page under the server's headers, so that a change needs no build. */
async function serveFromDisk(context, server) {
  const policy = (await fetch(`${server.url}/`)).headers.get("Content-Security-Policy");
  await context.route(/\/(assets\/.*)?$/, (route) => {
    const path = join(ROOT, "page/assets", route.request().url().split("/assets/")[1] ?? "index.html");
    return route.fulfill({ path, headers: { "Content-Security-Policy": policy } });
  });
}

/** Gives a test file a server and a browser. A script error, a policy violation or an outside request fails a test. */
export function setUp({ flags = [], prefix = "", engine = "Chromium" } = {}) {
  const server = new Server(flags, prefix);
  let browser;
  const faults = [];

  before(async () => {
    await server.start();
    browser = await BROWSERS[engine]();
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
  async function visit(link = "", device = DESKTOP, prepare = () => {}) {
    const context = await browser.newContext({ reducedMotion: "reduce", ...device });
    context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (line) => /Content Security|Trusted/.test(line.text()) && faults.push(line.text()));
    context.on("request", (request) => request.url().startsWith(server.url) || faults.push(request.url()));
    if (process.env.PAGE_FROM_DISK) await serveFromDisk(context, server);
    const page = await context.newPage();
    await prepare(page);
    await page.goto(new URL(link.replace(/^\//, ""), `${server.url}/`).href);
    return page;
  }

  /** Opens a game that was set up through the API, from one of its seats. */
  async function sitAt(request, seat = 0, device = DESKTOP) {
    const game = await server.post("/v1/games", request);
    const page = await visit(`/#/game/${game.id}?seat=${seat}&token=${game.seat_tokens[seat]}`, device);
    await page.locator(".board").waitFor();
    return page;
  }

  /** Opens a game that was set up through the API as its owner, or another view with that game saved. */
  async function own(request, { seats = [0], device = DESKTOP, at = (id) => `#/game/${id}`, prepare } = {}) {
    const game = await server.post("/v1/games", request);
    const { id, token, seat_tokens: seatTokens } = game;
    const access = { id, token, seatTokens, seats, owner: true, warnings: [], started: Date.now() };
    const page = await visit(at(id), device, async (blank) => {
      await saveGames(blank, [access]);
      await prepare?.(blank);
    });
    await page.locator("main h1").waitFor();
    return { page, game };
  }

  /** Starts a game for a friend, who has not yet opened the invitation. */
  async function hostGame(title = "Tic-tac-toe", fields = {}, device = DESKTOP) {
    const host = await visit("/", device);
    await start(host, title, { Opponent: "A friend, by a link", ...fields });
    const value = (label) => host.getByLabel(label, { exact: true }).inputValue();
    return { host, invitation: await value("Invitation link"), spectate: await value("Spectator link") };
  }

  return { server, visit, sitAt, own, hostGame };
}

export const MARKUP = '<img src="x" onerror="document.title=1"><b>';
export const HUMANS = [{ type: "human" }, { type: "human" }];

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const cell = (page, name, state = "") => page.locator(`.stage [data-cell="${name}"]${state}`);
export const status = (page, hasText) => page.locator(".status", { hasText }).waitFor();
export const link = (page, name) => page.getByRole("link", { name, exact: true });
export const shows = (page, text) => page.locator("main").getByText(text).filter({ visible: true }).first().waitFor();
export const news = (page, hasText) => page.locator("#news > div", { hasText }).waitFor();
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

/** Runs `action`, and waits until the page has shown the server's answer to it, and any reply by the computer. */
export async function written(page, action) {
  const version = await page.locator(".table[data-version]:not([data-sending])").getAttribute("data-version");
  await action();
  await page.locator(`.table[data-version]:not([data-version="${version}"], [data-sending])`).waitFor();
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

export async function download(page, name, control = link) {
  const [file] = await Promise.all([page.waitForEvent("download"), control(page, name).click()]);
  return { name: file.suggestedFilename(), buffer: readFileSync(await file.path()), mimeType: "text/plain" };
}

/** Holds back the requests that match, until the function that it returns is called. */
export async function holdBack(page, pattern) {
  let letThrough;
  const held = new Promise((release) => (letThrough = release));
  await page.route(pattern, (route) => held.then(() => route.continue()));
  return letThrough;
}

export async function assertInView(page, locator) {
  let box;
  // A redraw can replace the element while it is being measured.
  while (!box) box = await locator.waitFor().then(() => locator.boundingBox());
  const { y, height } = box;
  assert.ok(y >= 0 && y + height <= page.viewportSize().height, `${locator} is from ${y} to ${y + height}`);
}

/** Makes the tab look hidden to the page, or shown again. */
export function setHidden(page, hidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

/** Gives a browser profile that has not yet opened the page a list of saved games. */
export function saveGames(blank, games) {
  const save = (list) => location.host && (localStorage["counterplay.games"] ??= list);
  return blank.addInitScript(save, JSON.stringify(games));
}

/** The text of the element that has the focus. `:focus` matches nothing in a window that is not in front. */
export const focused = (page) => page.evaluate(() => document.activeElement.textContent);
