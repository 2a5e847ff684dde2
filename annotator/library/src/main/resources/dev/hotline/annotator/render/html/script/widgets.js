// The small pieces that several views share.

import { el } from "./dom.js";
import { placeName } from "./format.js";
import { fragmentOf } from "./profile.js";

/** A bar whose length, and not only its colour, tells a weight's part of the largest. */
export function heatBar(weight, most) {
  const heat = most > 0 ? Math.min(1, weight / most) : 0;
  return el("span.bar", { "aria-hidden": "true" }, weight > 0 && el("i", { "--heat": heat }));
}

/** A link to a line, or plain text where the page does not list the file. */
export function placeLink({ fileName, file, line }) {
  const name = placeName(fileName, line);
  return file < 0 ? el("span", {}, name) : el("a", { href: fragmentOf(file, line) }, name);
}

export function hint(...text) {
  return el("p.hint", {}, text);
}

export function kbd(key) {
  return el("kbd", {}, key);
}
