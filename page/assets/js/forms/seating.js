// Chooses who plays.

import { field, fields, remembered, select } from "../controls.js";
import { fill, html } from "../dom.js";
import { t } from "../messages.js";
import { SEATS } from "../play/seats.js";
import { preferences } from "../saved.js";
import { aiFields } from "./ai-fields.js";

const OPPONENTS = /** @type {const} */ (["computer", "link", "here", "watch"]);
const LONGEST_NAME = 64;

/** @returns {HTMLSelectElement} whether the user moves first or second */
export const orderMenu = () => remembered("order", select({ first: t("order.first"), second: t("order.second") }));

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
 * @returns {Seating}
 */
export function seatingFields(catalog, info) {
  const opponent = remembered(
    "opponent",
    select(Object.fromEntries(OPPONENTS.map((kind) => [kind, t(`opponent.${kind}`)]))),
  );
  const order = orderMenu();
  const name = { maxlength: LONGEST_NAME, placeholder: t("optional") };
  const myName = remembered("name", html("input", { ...name, name: "name", autocomplete: "nickname" }), preferences);
  const friendsName = remembered("friend", html("input", { ...name, autocomplete: "off" }));
  const basics = [field(t("opponent"), opponent), field(t("order"), order)];
  const myField = field(t("name.yours"), myName, t("name.help"));
  const friendsField = field(t("name.friends"), friendsName);
  const element = html("div", { class: "fields seating" });
  const minds = html("div", { class: "stack" });
  /** @type {ReturnType<typeof aiFields>[]} */
  let ais = [];

  function draw() {
    const watched = opponent.value === "watch";
    const sides = watched ? SEATS : opponent.value === "computer" ? [undefined] : [];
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
    /** @type {Api.Seat} */
    const mine = here || order.value === "first" ? 0 : 1;
    const players = SEATS.map((seat) => (seat === mine ? human(myName) : (ais[0]?.read() ?? human(friendsName))));
    return { players, seats: here ? [...SEATS] : [mine] };
  }

  fill(element, ...basics);
  opponent.addEventListener("input", draw);
  draw();
  return { element, minds, names: fields(myField, friendsField), read };
}
