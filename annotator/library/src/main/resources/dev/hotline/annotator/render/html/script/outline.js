// The hottest lines and methods of a file, beside its source.

import { el } from "./dom.js";
import { percent, shortName } from "./format.js";
import { fragmentOf, profile } from "./profile.js";
import { costliest, hottestLineOf } from "./sums.js";
import { heatBar, hint, kbd } from "./widgets.js";

const OUTLINE_ENTRIES = 8;

export function outlineOf(file) {
  const ownClass = file.name.split(".")[0];
  const methodName = (method) => {
    const name = shortName(method.name);
    // An anonymous class has only a number, which names nothing by itself.
    const isOwn = name.startsWith(ownClass) && /^[.$]\D/.test(name.slice(ownClass.length));
    return isOwn ? name.slice(ownClass.length + 1) : name;
  };
  const lineName = (line) => [el("span.muted", {}, `${line.line} `), line.text];
  const methods = profile.methods.filter((method) => method.file === file.id);
  return el(
    "aside",
    { "aria-label": "Outline" },
    hint("Click a line or press ", kbd("Enter"), " to unfold it."),
    outlineEntries("Hottest lines", costliest(file.lines.values()), lineName),
    outlineEntries("Hottest methods", costliest(methods), methodName),
  );
}

function outlineEntries(title, rows, nameOf) {
  const links = rows
    .slice(0, OUTLINE_ENTRIES)
    .filter((row) => row.cost > 0)
    .map((row) =>
      el(
        "a",
        {
          href: fragmentOf(
            row.file,
            row.signature ? hottestLineOf(profile.files[row.file], row) : row.line,
          ),
          title: row.signature ?? row.text,
        },
        el("span", {}, nameOf(row)),
        el("span.self", {}, percent(row.cost)),
        heatBar(row.cost, rows[0].cost),
      ),
    );
  return links.length > 0 && [el("h3", {}, title), links];
}
