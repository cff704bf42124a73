// Chooses who plays.

import { lookOf } from "../boards/index.js";
import { field, fields, remembered, select } from "../controls.js";
import { fill, html } from "../dom.js";
import { otherSeat, SEATS } from "../play/seats.js";
import { preferences } from "../saved.js";
import { aiFields } from "./ai-fields.js";

const OPPONENTS = {
  computer: "The computer",
  link: "A friend, by a link",
  here: "A friend, here",
  watch: "Two computers",
};
const LONGEST_NAME = 64;

/**
 * @typedef {object} Seating
 * @property {HTMLElement} element the basic fields, which are always shown
 * @property {HTMLElement} minds the computers' settings
 * @property {HTMLElement} names
 * @property {() => {players: Api.Player[], seats: Api.Seat[]}} read `seats` are those played from this browser
 */

/**
 * @param {Api.Catalog} catalog
 * @param {Api.GameInfo} info
 * @param {Api.Seat} [first] the seat that moves first
 * @returns {Seating}
 */
export function seatingFields(catalog, info, first = 0) {
  const opponent = remembered("opponent", select(OPPONENTS));
  const order = remembered("order", select({ first: "First", second: "Second" }));
  const name = { maxlength: LONGEST_NAME, placeholder: "Optional" };
  const myName = remembered("name", html("input", { ...name, name: "name", autocomplete: "nickname" }), preferences);
  const friendsName = remembered("friend", html("input", { ...name, autocomplete: "off" }));
  const basics = [field("Opponent", opponent), field("You move", order)];
  const myField = field("Your name", myName, "Shown to whoever opens the game.");
  const friendsField = field("Your friend's name", friendsName);
  const element = html("div", { class: "fields seating" });
  const minds = html("div", { class: "stack" });
  /** @type {ReturnType<typeof aiFields>[]} */
  let ais = [];

  function draw() {
    const watched = opponent.value === "watch";
    const sides = watched ? lookOf(info.name).sides : opponent.value === "computer" ? [""] : [];
    for (const { level } of ais) level.remove();
    ais = sides.map((side) => aiFields(catalog, info, side));
    element.append(...ais.map(({ level }) => level));
    fill(minds, ...ais.map((ai) => ai.element));
    order.parentElement?.toggleAttribute("hidden", watched || opponent.value === "here");
    myField.hidden = watched;
    friendsField.hidden = ais.length > 0;
  }

  /** @type {(input: HTMLInputElement) => Api.Player} */
  const human = (input) => ({ type: "human", name: input.value.trim() || undefined });

  function read() {
    if (opponent.value === "watch") return { players: ais.map((ai) => ai.read()), seats: [] };
    const here = opponent.value === "here";
    const mine = here || order.value === "first" ? first : otherSeat(first);
    const players = SEATS.map((seat) => (seat === mine ? human(myName) : (ais[0]?.read() ?? human(friendsName))));
    return { players, seats: here ? [...SEATS] : [mine] };
  }

  fill(element, ...basics);
  opponent.addEventListener("input", draw);
  draw();
  return { element, minds, names: fields(myField, friendsField), read };
}
