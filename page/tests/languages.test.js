// The page in each of its languages.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { button, fault, play, setUp, SMALL_PHONE, status } from "./support.js";

const { server, visit, own } = setUp();

const ASSETS = new URL("../assets/", import.meta.url);
const read = (path) => readFileSync(new URL(path, ASSETS), "utf8");
const FILES = Object.fromEntries(
  readdirSync(new URL("messages", ASSETS)).map((name) => [
    name.replace(".json", ""),
    JSON.parse(read(`messages/${name}`)),
  ]),
);

/** The values that a message's general variant uses. Another variant may leave one out, as "You win" does the name. */
const valuesIn = (text) => [...new Set(text.match(/\{\w+\}/g))].sort();

test("every language has every message, with the same values and all its plurals", () => {
  assert.deepEqual(Object.keys(FILES), ["en", "ru", "zh"]);
  for (const [tag, messages] of Object.entries(FILES)) {
    assert.deepEqual(Object.keys(messages), Object.keys(FILES.en), tag);
    for (const [key, message] of Object.entries(messages)) {
      const variants = typeof message === "string" ? { other: message } : message;
      const values = valuesIn(FILES.en[key].other ?? FILES.en[key]);
      assert.deepEqual(valuesIn(variants.other), values, `${tag} ${key}`);
      for (const [form, text] of Object.entries(variants)) {
        assert.ok(["you", "pieces", "one", "few", "other"].includes(form), `${tag} ${key} ${form}`);
        assert.ok(
          valuesIn(text).every((value) => values.includes(value)),
          `${tag} ${key} ${form}`,
        );
      }
      if (tag === "ru" && FILES.en[key].one) assert.ok(variants.one, `${key} needs plurals`);
    }
  }
});

// The type checker finds a missing message whose key is in the code. These keys come from the server.
test("every name in the catalog and every refusal that the page can get has a message", async () => {
  const get = async (path) => (await fetch(server.url + path)).json();
  const { Code, Reason } = (await get("/openapi.json")).components.schemas;
  const neverCaused = [
    "malformed_json",
    "method_not_allowed",
    "precondition_failed",
    "already_matched",
    "cursor_expired",
  ];
  const keys = [
    ...Code.enum.filter((code) => !neverCaused.includes(code)).map((code) => `problem.${code}`),
    ...Reason.enum.map((reason) => `reason.${reason}`),
  ];
  for (const { name: game, agents, options, levels } of (await get("/v1/catalog")).games) {
    keys.push(`game.${game}`, `game.about.${game}`, ...levels.map(({ level }) => `level.${level}`));
    for (const { name } of agents) keys.push(`agent.${name}`, `agent.about.${name}`);
    for (const { name, values } of options) {
      keys.push(
        `option.${name}`,
        ...(values?.flatMap((value) => [`${name}.${value}`, `${name}.about.${value}`]) ?? [`option.about.${name}`]),
      );
    }
  }
  assert.deepEqual(
    keys.filter((key) => !(key in FILES.en)),
    [],
  );
});

/** The names that stay as they are in every language. */
const NAMES =
  /Counterplay|English|API|CSV|SGF|PSQ|POS|SVG|REC|RIF|LIB|SAV|Piskvork|RenLib|Enter|Swap2|(Long )?Pro|\w+\.(csv|svg)/g;

/** Checks all that a view shows or tells a screen reader, folded or not. */
async function assertTranslated(page, ready) {
  await page.locator(ready).first().waitFor();
  const text = await page.evaluate(() => {
    const named = [...document.querySelectorAll("body *")].filter((element) => !element.closest("noscript"));
    const texts = (element) =>
      [...element.childNodes].flatMap((node) => (node.nodeType === Node.TEXT_NODE ? node.data : []));
    return [
      document.title,
      ...named.flatMap((element) => [...texts(element), element.ariaLabel, element.title, element.placeholder]),
    ].join(" ");
  });
  assert.deepEqual(text.replace(NAMES, "").match(/[a-z]{3,}|\{|undefined/gi), null, page.url());
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width, page.url());
}

for (const locale of ["zh-CN", "ru-RU"]) {
  test(`no view has English in ${locale}`, async () => {
    const tag = locale.slice(0, 2);
    const words = FILES[tag];
    const request = { game: "gomoku", options: { size: 9 }, players: [{ type: "human" }, { type: "ai", level: 1 }] };
    const moves = ["a1", "e5", "a3", "f5", "c1", "g5", "i9", "d5", "c5", "h5"];
    const { page, game } = await own({ ...request, moves }, { device: { ...SMALL_PHONE, locale } });
    const open = (address) => page.goto(`${server.url}/#/${address}`);
    assert.equal(await page.locator("html").getAttribute("lang"), tag);
    await assertTranslated(page, ".ending");
    await open(`game/${game.id}/review`);
    await assertTranslated(page, ".chances");
    await open(`game/${game.id}/learn`);
    await assertTranslated(page, ".pips");
    await open("analysis?game=nim&moves=a1");
    await assertTranslated(page, ".lines-found button");
    await open("puzzles?game=tictactoe");
    await assertTranslated(page, ".puzzle");
    await open("train");
    await page.getByRole("radio", { name: words["game.nim"] }).check();
    await assertTranslated(page, ".picker");
    await button(page, words["train.start"]).click();
    await assertTranslated(page, ".values span");

    await open("");
    await page.getByRole("radio", { name: words["game.gomoku"] }).check();
    await page.getByLabel(words["import.text"]).fill("h8，h8");
    await button(page, words["import.submit"]).click();
    await assertTranslated(page, ".fault");
    // A cause that the page has no words for comes in the server's English, after its gist.
    await page.getByLabel(words["import.text"]).fill("(;GM[4]SZ[15];B;W[aa])");
    await button(page, words["import.submit"]).click();
    await page.locator('.fault [lang="en"]').waitFor();
    assert.ok((await fault(page)).startsWith(words["problem.invalid_record"]));

    await page.getByRole("radio", { name: words["game.nim"] }).check();
    await page.locator("summary", { hasText: words["form.rules"] }).click();
    await page.getByLabel(words["option.heaps"], { exact: true }).fill("1，３、5；7");
    await button(page, words.start).click();
    await page.getByRole("switch").check();
    await play(page, "d1");
    await assertTranslated(page, ".candidates");
    assert.deepEqual((await server.gameOn(page)).options.heaps, [1, 3, 5, 7]);
  });
}

test("the usual refusals and warnings of an import are translated", async () => {
  const records = [
    "h8 h9",
    "(;SZ[19]KM[6.5];B[dd])",
    "(;GM[2];B[dd])",
    "(;GM[4]SZ[15:13];B[aa])",
    "(;GM[4]SZ[15];B[aa][bb])",
    "(;GM[4]SZ[15];B[zz])",
    "(;GM[4]SZ[15];B[aa];W[bb];W[cc];B[dd])",
    "(;GM[4]SZ[15]RU[Odd]RE[Odd];W[aa]) Good game",
  ];
  const page = await visit("", { locale: "ru-RU" });
  await button(page, "Начать партию").waitFor();
  for (const body of records) {
    const { detail, warnings } = await (await fetch(`${server.url}/v1/games/import`, { method: "POST", body })).json();
    for (const text of detail ? [detail] : warnings) {
      const reword = async (english) => (await import("./assets/js/refusals.js")).reworded(english, "")[0];
      assert.match(await page.evaluate(reword, text), /[а-я]/, text);
    }
  }
});

test("another language takes over the page, the reasons and the screen reader's text, and is kept", async () => {
  const page = await visit("", { locale: "ru-RU" });
  await button(page, "Начать партию").click();
  await play(page, "b2");
  assert.match(await page.locator('.reason [lang="ru"]').textContent(), /[а-я]/);
  await page.getByLabel("Язык").selectOption("zh");
  await page.locator('.reason [lang="zh"]', { hasText: /[一-鿿]/ }).waitFor();
  assert.doesNotMatch((await page.locator("body").textContent()).replace("Русский", ""), /[а-я]/);
  await page.reload();
  await status(page, "轮到你");
});
