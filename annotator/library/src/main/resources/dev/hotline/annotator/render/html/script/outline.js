// The hottest lines and methods of a file, beside its source.

import { el } from "./dom.js";
import { percent, shortName } from "./format.js";
import { fragmentOf, profile } from "./profile.js";
import { heatBar, hint, kbd } from "./widgets.js";

const OUTLINE_ENTRIES = 8;

export function outlineOf(file) {
  const ownClass = file.name.split(".")[0];
  const methodName = (method) => {
    const name = shortName(method.name);
    const isOwn = name.startsWith(`${ownClass}.`) || name.startsWith(`${ownClass}$`);
    return isOwn ? name.slice(ownClass.length + 1) : name;
  };
  const lineName = (line) => [el("span.muted", {}, `${line.line} `), line.text];
  const methods = profile.methods.filter((method) => method.file === file.id);
  return el(
    "aside",
    { "aria-label": "Outline" },
    hint("Click a line or press ", kbd("Enter"), " to unfold it."),
    outlineEntries("Hottest lines", [...file.lines.values()], lineName),
    outlineEntries("Hottest methods", methods, methodName),
  );
}

function outlineEntries(title, rows, nameOf) {
  const links = rows
    .slice(0, OUTLINE_ENTRIES)
    .filter((row) => row.self > 0)
    .map((row) =>
      el(
        "a",
        { href: fragmentOf(row.file, row.line), title: row.signature ?? row.text },
        el("span", {}, nameOf(row)),
        el("span.self", {}, percent(row.self)),
        heatBar(row.self, rows[0].self),
      ),
    );
  return links.length > 0 && [el("h3", {}, title), links];
}
