// One whole game in Firefox, on a server that is under a path prefix.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startFirefox } from "./firefox.js";
import { Server } from "./support.js";

const FREE_CELL = '.stage .cell[aria-disabled="false"]';

test("a game is played, resumed after a reload and reviewed in Firefox", async (context) => {
  const server = new Server("--path-prefix", "/games");
  const { send, close } = await startFirefox(join(server.folder, "profile"));
  context.after(async () => {
    await close();
    await server.kill();
    rmSync(server.folder, { recursive: true, maxRetries: 10 });
  });
  await server.start();
  await send("NewSession");
  await send("SetTimeouts", { implicit: 60_000 });
  const find = async (value) => Object.values(await send("FindElement", { using: "css selector", value }))[0];
  const click = async (selector) => send("ElementClick", { id: await find(selector) });
  const read = (expression) => send("ExecuteScript", { script: `return ${expression}`, args: [] });

  await send("Navigate", { url: `${server.url}/games/` });
  await click(".lobby > form > button");
  await find(FREE_CELL);
  await send("Refresh");
  for (let version = 1; ; version++) {
    await find(`.table[data-version="${version}"]`);
    if (!(await read(`document.querySelector('${FREE_CELL}') !== null`))) break;
    await click(FREE_CELL);
  }
  assert.match(await read('document.querySelector(".status").textContent'), /The computer wins|A draw/);

  // Only the event stream can bring this news.
  const [{ id, token }] = JSON.parse(await read('window.localStorage.getItem("counterplay.games")'));
  await server.post(`/games/v1/games/${id}/undo`, {}, token);
  await find(FREE_CELL);
  await click(".spread > a");
  await find(".chances svg");
});
