// The objects that a line made: their classes, and whether those that are live kept growing.

import { el } from "./dom.js";
import { amount, points, share } from "./format.js";
import { profile } from "./profile.js";
import { heaviestFirst } from "./stacks.js";
import { sums } from "./sums.js";
import { titleOf } from "./times.js";
import { heatBar, hint, shortTable } from "./widgets.js";

const QUARTERS = ["first", "second", "third", "last"];

/** With `asked`, they include those that an own line asked of libraries. */
function objectsOf(line, asked) {
  return {
    classes: heaviestFirst((asked ? line.askedClasses : line.classes) ?? []),
    live: asked ? line.askedLive : line.live,
  };
}

function simpleName(type) {
  return type.slice(type.lastIndexOf(".") + 1);
}

/** As in "growing, byte[] and Node", as far as each part is known. */
export function objectWords(line, asked) {
  const { classShare, classesShown } = profile.evidence;
  const { classes, live } = objectsOf(line, asked);
  const all = classes.reduce((sum, [, bytes]) => sum + bytes, 0);
  const leading = classes.filter(([, bytes]) => bytes >= classShare * all).slice(0, classesShown);
  const names =
    leading.length === 0 && classes.length > 0
      ? [simpleName(classes[0][0]), "others"]
      : [...new Set(leading.map(([type]) => simpleName(type)))];
  return [live?.word, names.join(" and ")].filter(Boolean).join(", ");
}

export function objectsSection(line) {
  const { classes, live } = objectsOf(line, line.asked >= line.self);
  const classRow = ([type, bytes]) => {
    const name = simpleName(type);
    const inPackage = el("span.muted", {}, type.slice(0, type.length - name.length));
    return bytesRow(bytes, line.cost, inPackage, el("wbr"), name);
  };
  return (
    (classes.length > 0 || live) &&
    el(
      "div.calls.objects",
      {},
      classes.length > 0 &&
        el("section", {}, el("h3", {}, "Classes"), shortTable("Classes", classes, classRow)),
      live && growthSection(live),
    )
  );
}

function growthSection({ sentence, advice, quarters }) {
  const all = quarters.reduce((sum, bytes) => sum + bytes, 0);
  const rows = quarters.map((bytes, i) =>
    bytesRow(bytes, all, `made in the recording's ${QUARTERS[i]} quarter`),
  );
  return el(
    "section.growth",
    {},
    titleOf("Growth", sums.range),
    el("p", {}, el("b", {}, `${sentence}.`)),
    rows.length > 0 && el("table", { "aria-label": "Live bytes by age" }, el("tbody", {}, rows)),
    advice && hint(advice),
  );
}

function bytesRow(bytes, all, ...name) {
  return el(
    "tr",
    {},
    el("td.figure.bytes", {}, amount(bytes)),
    el("td.figure", { title: "Of this line" }, `${points(share(bytes, all))}%`),
    el("td.heat", {}, heatBar(bytes, all)),
    el("td.name", {}, name),
  );
}
