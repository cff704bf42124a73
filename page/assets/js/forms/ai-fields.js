// The fields for an AI player: its level, its agent and that agent's settings.

import { field, fields, numberIn, remembered, select } from "../controls.js";
import { fill, html } from "../dom.js";
import { levelName, startingLevel, suggestLevel } from "../play/levels.js";
import { reworded } from "../problems.js";
import { savedModels } from "../saved.js";
import { weightFields } from "./weights.js";

/**
 * @param {Api.Catalog} catalog
 * @param {Api.GameInfo} info
 * @param {string} [side] the side's name, if there are two AIs to tell apart
 * @returns {Page.Fields<Api.Player> & {level: HTMLElement}} the level is shown apart from the rest
 */
export function aiFields(catalog, info, side = "") {
  const { levels, limits } = catalog;
  const key = `${info.name}.ai${side}`;
  /** @type {(label: string) => string} */
  const own = (label) => (side ? `${side}: ${label.toLowerCase()}` : label);
  const models = savedModels.all().filter(({ game }) => game === info.name);
  const agents = Object.fromEntries(info.agents.map(({ name }) => [name, name]));
  const titles = Object.fromEntries(models.map(({ id, title }) => [id, title]));

  const range = { type: "range", min: levels.minimum, max: levels.maximum, value: startingLevel(catalog, info) };
  // The level is remembered across all games, so its key has no game in it.
  const level = remembered(`level${side}`, html("input", range));
  const agent = remembered(`${key}.agent`, select(agents, info.default_agent, "agent"));
  const milliseconds = { type: "number", name: "time_ms", min: 1, max: limits.max_time_ms, placeholder: "Default" };
  const time = remembered(`${key}.time`, html("input", milliseconds));
  const model = remembered(`${key}.model`, select({ "": "Built in", ...titles }, "", "model"));
  const weights = weightFields(key);
  const aboutAgent = html("span");
  const aboutLevel = html("span");
  const levelField = field(own("Level"), level, aboutLevel);
  const timeField = field(own("Time a move, in ms"), time);
  const modelField = field(own("Model"), model);
  const choices = fields(field(own("Agent"), agent, aboutAgent), timeField, modelField);
  const element = html("div", { class: "stack" }, choices, weights.element);

  function draw() {
    const chosen = info.agents.find(({ name }) => name === agent.value);
    const full = level.valueAsNumber === levels.maximum;
    const suggestion = chosen?.name === info.default_agent && suggestLevel(catalog, info);
    const handicap = chosen?.levels && !full && ` Below level ${levels.maximum} it overlooks things on purpose.`;
    fill(aboutAgent, reworded(chosen?.description ?? ""), handicap);
    fill(
      aboutLevel,
      levelName(info, level.valueAsNumber),
      suggestion && `. Try ${suggestion.level}: ${suggestion.because}.`,
    );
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
