// What a search of the flame graph has found.

import { el } from "./dom.js";
import { count, percent, quantity, shortName } from "./format.js";

const MATCHES_AT_FIRST = 8;

/** The sum of what matches, in which each sample counts once, and each method that does. */
export function matchList(tree, zoomed, routines, zoom) {
  const sumIn = (box) => {
    let sum = 0;
    tree.forEachMatch(box, routines, (_, weight) => {
      sum += weight;
    });
    return sum;
  };
  const found = tree.totals(routines);
  const chip = ({ routine, weight, node }) =>
    el(
      "button.chip",
      { type: "button", title: routine.name, onclick: () => zoom(tree.boxAt(node)) },
      `${shortName(routine.name)} `,
      el("b", {}, percent(weight)),
    );
  const onclick = () => rest.replaceWith(...found.slice(MATCHES_AT_FIRST).map(chip));
  const more = found.length - MATCHES_AT_FIRST;
  const rest = more > 0 && el("button.chip", { type: "button", onclick }, `${count(more)} more`);
  const all = sumIn(tree.root);
  const methods = `${count(found.length)} ${found.length === 1 ? "method" : "methods"}`;
  const sum = [
    el("b", {}, percent(all)),
    ` · ${quantity(all)} in ${methods}`,
    zoomed !== tree.root && `, ${percent(sumIn(zoomed))} in this zoom`,
  ];
  return el(
    "div.chips",
    {},
    el("span.sum", {}, found.length > 0 ? sum : "No method matches."),
    found.slice(0, MATCHES_AT_FIRST).map(chip),
    rest,
  );
}
