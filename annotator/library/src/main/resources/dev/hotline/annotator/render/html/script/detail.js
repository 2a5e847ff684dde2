// What a line unfolds into.

import { callsSection } from "./calls.js";
import { el } from "./dom.js";
import { count, duration, percent, points, quantity, share, shortName } from "./format.js";
import { inliningSection } from "./inlining.js";
import { instructionsSection } from "./instructions.js";
import { objectsSection } from "./objects.js";
import { profile } from "./profile.js";
import { heaviestFirst } from "./stacks.js";
import { errorOf } from "./sums.js";
import { hint } from "./widgets.js";

const KINDS_NAMED = 5;

/** The `trail` is that of a walk up the callers, if one has led here. */
export async function lineDetail(file, number, trail) {
  const line = file.lines.get(number);
  const [inlining, instructions] = await Promise.all([
    inliningSection(`${file.id}:${number}`),
    instructionsSection(file.id, number),
  ]);
  return el(
    "div.detail",
    { role: "group", "aria-label": `Line ${number}` },
    line ? figuresOf(line) : hint("No sample was taken on this line."),
    line?.kinds && profile.evidence.hasKinds && kindsOf(line),
    line?.cost > 0 && objectsSection(line),
    line?.total > 0 && callsSection(line, trail),
    inlining,
    instructions,
  );
}

function kindsOf(line) {
  const chips = heaviestFirst(line.kinds)
    .slice(0, KINDS_NAMED)
    .map(([kind, weight]) => el("li.chip", {}, `${kind} `, el("b", {}, percent(weight))));
  return el("ul.chips.kinds", {}, el("li.muted", {}, "Its time goes to"), chips);
}

function figuresOf(line) {
  const figure = (title, value, ...more) =>
    el("div", {}, el("dt", {}, title), el("dd", {}, el("b", {}, value), more));
  const note = (text) => text && el("span.muted", {}, text);
  const error = errorOf(line.cost);
  const low = Math.max(0, share(line.cost) - error);
  const high = Math.min(100, share(line.cost) + error);
  return el(
    "dl.figures",
    {},
    figure("Self", percent(line.cost), note(quantity(line.cost))),
    line.asked > line.self && figure("Of that in libraries", percent(line.asked - line.self)),
    line.cost > 0 &&
      figure("Error, at 95%", `±${points(error)}`, errorBar(low, share(line.cost), high)),
    figure("Total", percent(line.total), note(quantity(line.total))),
    line.executions !== undefined &&
      figure(
        "Executions",
        count(line.executions),
        note(line.countedSince && `counted from ${duration(line.countedSince)} on`),
      ),
    line.nanosEach !== undefined && figure("Self for each", duration(line.nanosEach)),
    figure("Method", el("span", { title: line.method }, shortName(line.method))),
  );
}

/** A bar from zero to the line's share, with whiskers. */
function errorBar(low, middle, high) {
  const ends = { "--low": low / high, "--middle": middle / high };
  return el("span.error-bar", { ...ends, "aria-hidden": "true" }, el("i"), el("u"));
}
