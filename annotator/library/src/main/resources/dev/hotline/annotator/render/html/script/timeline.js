// The samples over time: all of them stacked, and then a named lane for each activity. Dragging
// selects the time that all views sum up.

import { dispatchKey, el, svg } from "./dom.js";
import { amount, count, duration, points, quantity, share } from "./format.js";
import { rangeOf, secondsAt, select } from "./navigation.js";
import { profile } from "./profile.js";
import { stacks } from "./stacks.js";
import { sums } from "./sums.js";
import { hint } from "./widgets.js";

const MOST_TICKS = 8;

export function rangeWords({ from, to }) {
  return `From ${count(secondsAt(from))} s to ${count(secondsAt(to))} s`;
}

export function timelineView() {
  const { start, step, all, lanes } = profile.timeline;
  const title = el("h2", {}, "Timeline");
  if (all.length === 0) {
    return {
      element: el(
        "div.page",
        {},
        el("div.heading", {}, title, hint("The profile has no samples.")),
      ),
    };
  }
  const rows = [
    chartRow("All", lanes, all),
    ...(lanes.length > 1 ? lanes : []).map((lane) => chartRow(lane.label, [lane], lane.weights)),
  ];
  const readout = el("p.readout");
  const pointed = el("p.hint", { "aria-live": "polite" });
  const charts = el(
    "div.card.charts",
    {
      tabindex: 0,
      role: "slider",
      "aria-label": "Time",
      "aria-valuemin": 0,
      "aria-valuemax": all.length - 1,
      "--buckets": all.length,
    },
    rows.map((row) => row.element),
    axis(start, step * all.length),
  );
  const clear = el("button", { type: "button", onclick: () => choose(undefined) }, "Select all");
  let current = -1;
  // The bucket at which a drag, or a move with Shift, began.
  let anchor;

  function show(range) {
    const span = range ?? { from: 0, to: all.length };
    charts.classList.toggle("ranged", Boolean(range));
    charts.style.setProperty("--from", span.from);
    charts.style.setProperty("--to", span.to);
    clear.hidden = !range;
    const values = rows.map((row) => row.show(span, sumIn(all, span)));
    const words = range ? rangeWords(range) : profile.timeline.range;
    charts.ariaValueText = `${words}: ${values.join(", ")}`;
    const options = `--from ${secondsAt(span.from)}s --to ${secondsAt(span.to)}s`;
    const advice = range
      ? ["Every view shows this time. Other commands take ", el("code", {}, options)]
      : stacks.grain < all.length &&
        "Drag, or use Shift with the arrow keys, to select a time for every view.";
    readout.replaceChildren(el("b", {}, words), el("span.muted", {}, advice), clear);
  }

  function choose(range) {
    select(range);
    show(range);
  }

  function point(bucket) {
    current = Math.max(0, Math.min(all.length - 1, bucket));
    charts.classList.add("pointed");
    charts.style.setProperty("--bucket", current);
    charts.ariaValueNow = current;
    const words = rangeWords({ from: current, to: current + 1 });
    pointed.textContent = `${words}: ${rows
      .map((row) => row.at(current))
      .filter(Boolean)
      .join(", ")}`;
  }

  const spanned = () => rangeOf(Math.min(anchor, current), Math.max(anchor, current) + 1);
  const follow = ({ clientX }) => {
    const { left, width } = charts.querySelector(".plot").getBoundingClientRect();
    point(Math.floor(((clientX - left) / width) * all.length));
  };
  charts.addEventListener("pointerdown", (event) => {
    if (event.button === 0) {
      charts.setPointerCapture(event.pointerId);
      follow(event);
      anchor = current;
    }
  });
  charts.addEventListener("pointermove", (event) => {
    follow(event);
    if (charts.hasPointerCapture(event.pointerId)) {
      show(spanned());
    }
  });
  charts.addEventListener("pointerup", (event) => {
    if (charts.hasPointerCapture(event.pointerId)) {
      choose(anchor === current ? undefined : spanned());
      anchor = undefined;
    }
  });
  charts.addEventListener("pointercancel", () => show(sums.range));
  charts.addEventListener("keydown", (event) => {
    const to = (bucket) => () => {
      anchor = event.shiftKey ? (anchor ?? Math.max(0, current)) : undefined;
      point(bucket);
      if (event.shiftKey) {
        choose(spanned());
      }
    };
    dispatchKey(event, {
      ArrowRight: to(current + 1),
      ArrowLeft: to(current - 1),
      Home: to(0),
      End: to(all.length),
      Escape: () => choose(undefined),
    });
  });
  show(sums.range);
  const about = hint(
    `By ${profile.measure}, in steps of ${duration(step)}.`,
    stacks.grain > 1 &&
      (stacks.grain < all.length
        ? ` To keep this page small, a selection goes in steps of ${duration(step * stacks.grain)}.`
        : " This page does not have the times of its stacks, so no time can be selected."),
    profile.event === "cpu" &&
      lanes.some((lane) => lane.activity === "C1") &&
      " Warm-up is over when C2 has taken the place of the interpreter and C1.",
  );
  return {
    element: el("div.page", {}, el("div.heading", {}, title, about), readout, charts, pointed),
    focus: charts,
  };
}

function seconds(nanos) {
  return `${count(nanos / 1e9)} s`;
}

/** Draws `stacked` lanes on a scale of their own, beside the figures of their `weights`. */
function chartRow(label, stacked, weights) {
  const top = Math.max(1, ...weights);
  const floor = weights.map(() => 1);
  const shapes = stacked.map((lane) => {
    const bars = lane.weights.map((weight, i) => {
      floor[i] -= weight / top;
      return weight > 0 ? `M${i} ${floor[i]}h1v${weight / top}h-1z` : "";
    });
    return svg(`path.${lane.activity.toLowerCase()}`, { d: bars.join("") });
  });
  const value = el("span.muted");
  const box = {
    viewBox: `0 0 ${floor.length} 1`,
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  };
  const element = el(
    "div.lane",
    {},
    el("div.label", {}, el("b", {}, label), value),
    el("div.plot", { "data-top": amount(top) }, svg("svg", box, shapes)),
  );
  const show = (span, ofAll) => {
    const sum = sumIn(weights, span);
    value.textContent = `${points(share(sum, ofAll))}% · ${amount(sum)}`;
    return `${label} ${value.textContent}`;
  };
  const at = (bucket) => weights[bucket] > 0 && `${label} ${quantity(weights[bucket])}`;
  return { element, show, at };
}

function sumIn(weights, { from, to }) {
  return weights.slice(from, to).reduce((sum, weight) => sum + weight, 0);
}

function axis(start, length) {
  const power = 10 ** Math.floor(Math.log10(length / MOST_TICKS));
  const gap = [1, 2, 5, 10]
    .map((factor) => factor * power)
    .find((size) => length / size <= MOST_TICKS);
  const ticks = [];
  for (let time = Math.ceil(start / gap) * gap; time < start + 0.95 * length; time += gap) {
    ticks.push(el("span", { "--at": (time - start) / length }, seconds(time)));
  }
  return el("div.axis", { "aria-hidden": "true" }, ticks);
}
