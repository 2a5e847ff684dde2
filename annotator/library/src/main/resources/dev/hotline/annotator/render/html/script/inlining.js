// What the JIT made of the calls on a line.

import { el } from "./dom.js";
import { percentOfAll, quantity, shortName } from "./format.js";
import { part } from "./parts.js";
import { hint, untimedTitle, wholeName } from "./widgets.js";

export async function inliningSection(key) {
  const { lines, notes, whole } = await part("inlining");
  const line = lines[key];
  const isExplained = line?.calls.every((call) => call.reason !== "");
  return (
    line &&
    el(
      "section.inlining",
      {},
      untimedTitle("Inlining"),
      line.calls.map(decisionRow),
      line.remarks.map((remark) => el("p.notice", {}, remark)),
      !isExplained && notes.map((note) => hint(`Note: ${note}.`)),
      !whole && hint("The coldest call sites of this profile are left out."),
    )
  );
}

function decisionRow({ callee, inlined, outcome, tier, root, reason, receivers, weight }) {
  const target = ({ name, self }) =>
    el(
      "li",
      {},
      el("span.figure", { title: quantity(self) }, percentOfAll(self)),
      el("span", {}, wholeName(name)),
    );
  return el(
    "div.decision",
    {},
    el("span.figure", { title: quantity(weight) }, weight > 0 && percentOfAll(weight)),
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
