// Links to copy, and files to download.

import { button, field } from "./controls.js";
import { html } from "./dom.js";
import { sendForFile } from "./http.js";
import { t } from "./messages.js";
import { announce, attempt } from "./notices.js";

/** A browser reads a file's address some time after the click that starts its download. */
const KEEP_FILE_MS = 60_000;

/**
 * @param {string} label
 * @param {string} link
 * @param {string} [help]
 * @returns {{element: HTMLElement, show: (link: string) => void}} a box with the link, and a button that copies it
 */
export function linkField(label, link, help) {
  const input = html("input", { readonly: true, value: link });
  input.addEventListener("focus", () => input.select());
  const copy = button(t("link.copy"), copyLink, { "aria-label": t("link.copyOf", { label }) });

  async function copyLink() {
    input.select();
    // The clipboard API is missing over plain HTTP, which is how a classroom's server is reached.
    const copied = await navigator.clipboard?.writeText(input.value).then(
      () => true,
      () => false,
    );
    if (!copied && !document.execCommand("copy")) throw new Error(t("link.copyByHand"));
    copy.textContent = t("link.copied");
    announce(t("link.copied"));
  }

  /** @param {string} next */
  function show(next) {
    if (next !== input.value) copy.textContent = t("link.copy");
    input.value = next;
  }

  return { element: html("div", { class: "link" }, field(label, input, help), copy), show };
}

/**
 * @param {Blob} file
 * @param {string} name
 */
export function saveFile(file, name) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}

/**
 * The page fetches each file itself, because a browser's own download hides the reason for a refusal.
 * @param {{label: string, path: string, name: string}[]} files
 * @param {string} [token]
 * @returns {HTMLElement}
 */
export function downloadLinks(files, token) {
  const links = files.map(({ label, path, name }) => {
    const link = html("a", { href: path, download: name }, label);
    link.addEventListener("click", (event) => {
      event.preventDefault();
      attempt(async () => saveFile(await sendForFile(path, { token, keyed: !token }), name));
    });
    return link;
  });
  return html("p", { class: "row downloads" }, html("span", {}, t("download")), ...links);
}
