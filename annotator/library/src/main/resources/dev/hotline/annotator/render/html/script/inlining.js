// What the JIT made of the calls on a line.

import { el } from "./dom.js";
import { quantity, shortName } from "./format.js";
import { part } from "./parts.js";
import { timeFrame } from "./times.js";
import { hint, wholeName } from "./widgets.js";

export async function inliningSection(key) {
  const { lines, notes, whole } = await part("inlining");
  const line = lines[key];
  if (!line) {
    return undefined;
  }
  const isExplained = line.calls.every((call) => call.reason !== "");
  const frame = timeFrame("Inlining", [
    ...line.calls.map((call) => [call.weight, call.times]),
    ...line.calls.flatMap((call) => call.receivers).map((it) => [it.self, it.times]),
  ]);
  return el(
    "section.inlining",
    {},
    frame.title,
    line.calls.map((call) => decisionRow(call, frame)),
    line.remarks.map((remark) => el("p.notice", {}, remark)),
    frame.follows &&
      hint("The shares are of the selected time. What the JIT did is of the whole run."),
    !isExplained && notes.map((note) => hint(`Note: ${note}.`)),
    !whole && hint("The coldest call sites of this profile are left out."),
  );
}

function decisionRow(call, frame) {
  const { callee, inlined, outcome, tier, root, reason } = call;
  const weight = frame.weight(call.weight, call.times);
  const receivers = call.receivers
    .map(({ name, self, times }) => ({ name, self: frame.weight(self, times) }))
    .sort((a, b) => b.self - a.self);
  const target = ({ name, self }) =>
    el(
      "li",
      {},
      el("span.figure", { title: quantity(self) }, frame.percent(self)),
      el("span", {}, wholeName(name)),
    );
  return el(
    "div.decision",
    {},
    el("span.figure", { title: quantity(weight) }, weight > 0 && frame.percent(weight)),
    el(inlined ? "span.tag" : "span.tag.caution", {}, `${inlined ? "✓" : "✗"} ${outcome}`),
    el(
      "div",
      {},
      el("b", { title: callee }, shortName(callee)),
      el("span.muted", { title: root }, ` in the ${tier} code of ${shortName(root)}`),
      reason !== "" && el("div", {}, reason),
      receivers.length > 0 && [
        el("div.muted", {}, "Sampled in, by the time in its own code"),
        el("ul.receivers", {}, receivers.map(target)),
      ],
    ),
  );
}
