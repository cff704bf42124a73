// Drives a stock Firefox by Marionette, its own WebDriver protocol. Playwright needs commands that the ESR lacks.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { findProgram } from "./support.js";

/** Keeps Firefox from calling anything but the test's server, which needs no name looked up. */
const QUIET = {
  "app.normandy.enabled": false,
  "browser.region.update.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.blocklist.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "toolkit.telemetry.enabled": false,
};

/** Each message is its length in bytes, a colon and JSON. */
async function* messages(socket) {
  let unread = Buffer.alloc(0);
  for await (const chunk of socket) {
    unread = Buffer.concat([unread, chunk]);
    for (let colon = unread.indexOf(":"); colon > 0; colon = unread.indexOf(":")) {
      const end = colon + 1 + Number(unread.subarray(0, colon).toString());
      if (unread.length < end) break;
      yield JSON.parse(unread.subarray(colon + 1, end).toString());
      unread = unread.subarray(end);
    }
  }
}

/** Starts Firefox with a new profile. `send` takes one WebDriver command at a time. */
export async function startFirefox(profile) {
  mkdirSync(profile);
  const preferences = Object.entries({ ...QUIET, "marionette.port": 0 });
  const lines = preferences.map(([name, value]) => `user_pref("${name}", ${value});`);
  writeFileSync(join(profile, "user.js"), lines.join("\n"));
  const program = findProgram("FIREFOX", "firefox-esr", "firefox");
  const firefox = spawn(program, ["--headless", "--marionette", "--no-remote", "--profile", profile], {
    stdio: "ignore",
  });
  const ended = once(firefox, "exit");

  const portFile = join(profile, "MarionetteActivePort");
  const port = () => existsSync(portFile) && Number(readFileSync(portFile, "utf8"));
  while (!port()) {
    if (firefox.exitCode !== null || firefox.signalCode) throw new Error("Firefox ended before it listened");
    await sleep(100);
  }
  const socket = connect(port(), "127.0.0.1");
  const answers = messages(socket);
  // Its greeting.
  await answers.next();

  async function send(command, parameters = {}) {
    const request = JSON.stringify([0, 0, `WebDriver:${command}`, parameters]);
    socket.write(`${Buffer.byteLength(request)}:${request}`);
    const [, , error, result] = (await answers.next()).value;
    if (error) throw new Error(`${command}: ${error.message}`);
    return result.value;
  }

  async function close() {
    socket.destroy();
    firefox.kill();
    await ended;
  }

  return { send, close };
}
