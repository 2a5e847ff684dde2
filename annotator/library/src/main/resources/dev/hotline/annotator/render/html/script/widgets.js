// The small pieces that several views share.

import { el } from "./dom.js";
import { placeName, quantity, shortName } from "./format.js";
import { fragmentOf } from "./profile.js";
import { stacks } from "./stacks.js";
import { sums } from "./sums.js";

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

/** A method's name with its package, which gives way to the eye but is never cut. */
export function wholeName(name) {
  const short = shortName(name);
  return [el("span.muted", {}, name.slice(0, -short.length)), el("wbr"), short];
}

/** A heading for figures that have no times. */
export function untimedTitle(title) {
  return el("h3", {}, title, sums.range && ", over all the time and not only the selection");
}

export function leftOutHint() {
  return (
    stacks.cutoff > 0 &&
    hint(
      `To keep this page small, it leaves out the calls that have ${quantity(stacks.cutoff)} or less. `,
      "Every self is exact, but callers, callees and the totals of a selection may be too low.",
    )
  );
}

export function hint(...text) {
  return el("p.hint", {}, text);
}

export function kbd(key) {
  return el("kbd", {}, key);
}
