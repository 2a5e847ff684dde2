// The small pieces that several views share.

import { el } from "./dom.js";
import { count, placeName, quantity, shortName } from "./format.js";
import { fragmentOf } from "./profile.js";
import { stacks } from "./stacks.js";

const ROWS_AT_FIRST = 6;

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

/** The first few rows, and a button for the rest. */
export function shortTable(label, items, rowOf) {
  const body = el("tbody", {}, items.slice(0, ROWS_AT_FIRST).map(rowOf));
  const rest = el("p.hint", { tabindex: -1 });
  const onclick = () => {
    body.append(...items.slice(ROWS_AT_FIRST).map(rowOf));
    rest.replaceChildren();
    rest.focus({ preventScroll: true });
  };
  if (items.length > ROWS_AT_FIRST) {
    const more = `${count(items.length - ROWS_AT_FIRST)} more`;
    rest.append(el("button", { type: "button", onclick }, more));
  }
  return [el("table", { "aria-label": label }, body), rest];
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
