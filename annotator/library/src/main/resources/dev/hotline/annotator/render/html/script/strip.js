// The strip beside the scrollbar, which shows where in the whole file the heat is.

import { el } from "./dom.js";
import { percent } from "./format.js";
import { costliest } from "./sums.js";

/** `numbers` are those of the file's rows. A click goes to the nearest mark. */
export function heatStrip(file, numbers, goTo) {
  const places = new Map(numbers.map((number, i) => [number, (i + 0.5) / numbers.length]));
  const hot = costliest(file.lines.values()).filter((line) => line.cost > 0);
  const marks = hot.toReversed().map((line) =>
    el("i", {
      "--at": places.get(line.line),
      "--heat": line.cost / hot[0].cost,
      title: `Line ${line.line}: ${percent(line.cost)}`,
    }),
  );
  const pointer = el("b");
  const onclick = (event) => {
    const { top, height } = element.getBoundingClientRect();
    // Of the marks under the mouse, which all count as near, the hottest comes first.
    const distance = (line) =>
      Math.max(3, Math.abs(top + places.get(line.line) * height - event.clientY));
    const [nearest] = hot.toSorted((a, b) => distance(a) - distance(b));
    if (nearest) {
      goTo(nearest.line);
    }
  };
  const element = el("div.strip", { "aria-hidden": "true", onclick }, marks, pointer);
  return { element, point: (number) => pointer.style.setProperty("--at", places.get(number) ?? 0) };
}
