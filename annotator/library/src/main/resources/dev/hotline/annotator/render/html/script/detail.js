// What a line unfolds into.

import { el } from "./dom.js";
import { count, duration, percent, points, quantity, share, shortName } from "./format.js";
import { inliningSection } from "./inlining.js";
import { instructionsSection } from "./instructions.js";
import { part } from "./parts.js";
import { heatBar, hint, placeLink } from "./widgets.js";

const CALLS_AT_FIRST = 6;

export async function lineDetail(file, number) {
  const key = `${file.id}:${number}`;
  const line = file.lines.get(number);
  const [calls, inlining, instructions] = await Promise.all([
    part("calls").then((all) => all[key]),
    inliningSection(key),
    instructionsSection(file.id, number),
  ]);
  return el(
    "div.detail",
    { role: "group", "aria-label": `Line ${number}` },
    line ? figuresOf(line) : hint("No sample was taken on this line."),
    calls &&
      el(
        "div.calls",
        {},
        callSection("Callers", calls.callers, line, "None: this is the outermost Java frame."),
        callSection("Callees", calls.callees, line, "None was sampled."),
      ),
    inlining,
    instructions,
  );
}

function figuresOf(line) {
  const figure = (title, value, ...more) =>
    el("div", {}, el("dt", {}, title), el("dd", {}, el("b", {}, value), more));
  const note = (text) => text && el("span.muted", {}, text);
  const low = Math.max(0, share(line.self) - line.error);
  const high = Math.min(100, share(line.self) + line.error);
  return el(
    "dl.figures",
    {},
    figure("Self", percent(line.self), note(quantity(line.self))),
    line.self > 0 &&
      figure("Error, at 95%", `±${points(line.error)}`, errorBar(low, share(line.self), high)),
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

function callSection(title, { rows, count: all }, line, none) {
  const items = rows.map((call) =>
    el(
      "tr",
      {},
      el("td.figure", { title: quantity(call.weight) }, percent(call.weight)),
      el("td.heat", {}, heatBar(call.weight, line.total)),
      el("td.name", { title: call.method }, shortName(call.method)),
      el("td.at", {}, placeLink(call)),
    ),
  );
  const body = el("tbody", {}, items.slice(0, CALLS_AT_FIRST));
  const rest = el("p.hint", { tabindex: -1 });
  const onclick = () => {
    body.append(...items.slice(CALLS_AT_FIRST));
    rest.replaceChildren(all > rows.length ? `and ${count(all - rows.length)} lighter ones` : "");
    rest.focus({ preventScroll: true });
  };
  if (all > CALLS_AT_FIRST) {
    rest.append(el("button", { type: "button", onclick }, `${count(all - CALLS_AT_FIRST)} more`));
  }
  return el(
    "section",
    {},
    el("h3", {}, title),
    all === 0 ? hint(none) : el("table", { "aria-label": title }, body),
    rest,
  );
}
