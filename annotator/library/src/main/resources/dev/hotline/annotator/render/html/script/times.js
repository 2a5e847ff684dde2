// Figures that are no sums of the stacks. Each brings its own times, unless there was no room.

import { el } from "./dom.js";
import { percent, percentOfAll } from "./format.js";
import { sums } from "./sums.js";

export function titleOf(title, ignoresSelection) {
  return el("h3", {}, title, ignoresSelection && ", over the whole run and not only the selection");
}

/**
 * How a section shows its figures, each of which is a whole weight and its times. They follow the
 * selection together or not at all, and then the title says so.
 */
export function timeFrame(title, figures) {
  const { range } = sums;
  const follows = Boolean(range) && figures.every(([whole, times]) => whole === 0 || times);
  const isWhole = Boolean(range) && !follows;
  return {
    follows,
    title: titleOf(title, isWhole),
    weight: (whole, times = []) => (follows ? weightIn(range, times) : whole),
    percent: isWhole ? percentOfAll : percent,
  };
}

/** Times are pairs: how far a bucket is after the one before, and its weight. */
function weightIn({ from, to }, times) {
  let sum = 0;
  for (let i = 0, bucket = 0; i < times.length; i += 2) {
    bucket += times[i];
    sum += bucket >= from && bucket < to ? times[i + 1] : 0;
  }
  return sum;
}
