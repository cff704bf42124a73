// The fields for an AI player: its level, its agent and that agent's settings.

import { lookOf } from "../boards/index.js";
import { field, fields, menuOf, numberIn, remembered, select } from "../controls.js";
import { fill, html } from "../dom.js";
import { t, term } from "../messages.js";
import { namedModels } from "../models.js";
import { levelKey, levelName, startingLevel, suggestLevel } from "../play/levels.js";
import { weightFields } from "./weights.js";

/**
 * @param {Api.Catalog} catalog
 * @param {Api.GameInfo} info
 * @param {Page.Side} [side] if there are two AIs to tell apart
 * @returns {Page.Fields<Api.Player> & {level: HTMLElement}} the level is shown apart from the rest
 */
export function aiFields(catalog, info, side) {
  const { levels, limits } = catalog;
  const key = `${info.name}.ai${side ?? ""}`;
  /** @type {(label: string) => string} */
  const own = (label) =>
    side === undefined ? label : t("ai.ofSide", { ...lookOf(info.name).side(side), label: label.toLowerCase() });
  const models = namedModels().filter(({ game }) => game === info.name);
  const titles = Object.fromEntries(models.map(({ id, name }) => [id, name]));

  const range = { type: "range", min: levels.minimum, max: levels.maximum, value: startingLevel(catalog, info) };
  const level = remembered(levelKey(info, side), html("input", range));
  const agent = remembered(`${key}.agent`, menuOf("agent", info.agents, info.default_agent));
  const milliseconds = { type: "number", name: "time_ms", min: 1, max: limits.max_time_ms, placeholder: t("default") };
  const time = remembered(`${key}.time`, html("input", milliseconds));
  const model = remembered(`${key}.model`, select({ "": t("ai.builtIn"), ...titles }, "", "model"));
  const weights = weightFields(key);
  const aboutAgent = html("span");
  const aboutLevel = html("span");
  const levelField = field(own(t("level")), level, aboutLevel);
  const timeField = field(own(t("ai.time")), time);
  const modelField = field(own(t("ai.model")), model);
  const choices = fields(field(own(t("ai.agent")), agent, aboutAgent), timeField, modelField);
  const element = html("div", { class: "stack" }, choices, weights.element);

  function draw() {
    const chosen = info.agents.find(({ name }) => name === agent.value);
    const full = level.valueAsNumber === levels.maximum;
    const suggestion = chosen?.name === info.default_agent && suggestLevel(catalog, info);
    const handicap = chosen?.levels && !full && ` ${t("ai.handicap", { level: levels.maximum })}`;
    fill(aboutAgent, term("agent.about", agent.value, chosen?.description), handicap);
    fill(aboutLevel, levelName(level.valueAsNumber), suggestion && ` · ${t("level.try", suggestion)}`);
    levelField.hidden = !chosen?.levels;
    timeField.hidden = !(chosen?.timed && full);
    time.disabled = timeField.hidden;
    modelField.hidden = !(chosen?.models && models.length > 0);
    weights.element.hidden = !chosen?.weights;
  }

  agent.addEventListener("input", draw);
  level.addEventListener("input", draw);
  draw();

  /** @returns {Api.Player} */
  function read() {
    const trained = modelField.hidden ? "" : model.value;
    return {
      type: "ai",
      // The default agent is left unnamed, so that the server can pick another if it cannot play these options.
      agent: agent.value === info.default_agent && !trained ? undefined : agent.value,
      level: levelField.hidden ? undefined : level.valueAsNumber,
      time_ms: timeField.hidden ? undefined : numberIn(time),
      model: trained || undefined,
      weights: weights.element.hidden ? undefined : weights.read(),
    };
  }

  return { element, level: levelField, read };
}
