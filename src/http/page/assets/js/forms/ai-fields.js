// Chooses an AI player: its agent and whatever that agent can be told.

import { field, numberIn, select } from "../controls.js";
import { fill, html } from "../dom.js";
import { savedModels } from "../saved.js";

/** The API's default is full strength; a person trying the page should stand a chance. */
const FIRST_LEVEL = 5;

/**
 * @param {Api.Catalog} catalog
 * @param {Api.GameInfo} info
 * @param {string} legend
 * @returns {Page.Fields<Api.Player>}
 */
export function aiFields({ levels, limits }, info, legend) {
  const agent = select(
    info.agents.map(({ name }) => [name, name]),
    info.default_agent,
  );
  const level = html("input", { type: "range", min: levels.minimum, max: levels.maximum, value: FIRST_LEVEL });
  const time = html("input", { type: "number", min: 1, max: limits.max_time_ms, placeholder: "Default" });
  const models = savedModels.all().filter(({ game }) => game === info.name);
  const model = select([
    ["", "Built in"],
    ...models.map(({ id, title }) => /** @type {[string, string]} */ ([id, title])),
  ]);
  const [aboutAgent, aboutLevel] = [html("span"), html("span")];
  const fields = {
    agent: field("Agent", agent, aboutAgent),
    level: field("Level", level, aboutLevel),
    time: field("Time a move, in ms", time),
    model: field("Model", model),
  };

  function draw() {
    const chosen = info.agents.find(({ name }) => name === agent.value);
    const full = level.valueAsNumber === levels.maximum;
    fill(aboutAgent, chosen?.description.replaceAll("`", ""));
    fill(aboutLevel, `${level.value} of ${levels.maximum}${full ? ": full strength" : ""}`);
    fields.level.hidden = !chosen?.levels;
    fields.time.hidden = time.disabled = !(chosen?.timed && full);
    fields.model.hidden = !(chosen?.models && models.length > 0);
  }

  const element = html("fieldset", {}, html("legend", {}, legend));
  element.append(html("div", { class: "fields" }, ...Object.values(fields)));
  element.addEventListener("input", draw);
  draw();

  /** @returns {Api.Player} */
  function read() {
    const trained = fields.model.hidden ? "" : model.value;
    return {
      type: "ai",
      // Unnamed, the default gives way to another agent where the options are too much for it.
      agent: agent.value === info.default_agent && !trained ? undefined : agent.value,
      level: fields.level.hidden ? undefined : level.valueAsNumber,
      time_ms: fields.time.hidden ? undefined : numberIn(time),
      model: trained || undefined,
    };
  }

  return { element, read };
}
