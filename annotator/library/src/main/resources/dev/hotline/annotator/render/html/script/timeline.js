// The samples over time: all of them stacked, and then a named lane for each activity.

import { dispatchKey, el, svg } from "./dom.js";
import { amount, count, duration, percent, quantity } from "./format.js";
import { profile } from "./profile.js";
import { hint } from "./widgets.js";

const MOST_TICKS = 8;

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
    chartRow("All", lanes, { weights: all, total: profile.weight }),
    ...(lanes.length > 1 ? lanes : []).map((lane) => chartRow(lane.label, [lane], lane)),
  ];
  const readout = el("p.readout");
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
  let current = -1;

  function point(bucket) {
    current = bucket;
    charts.classList.toggle("pointed", bucket >= 0);
    charts.style.setProperty("--bucket", bucket);
    const values = rows.map((row) => row.show(bucket));
    const from = seconds(start + bucket * step);
    const span =
      bucket < 0 ? "The whole run" : `From ${from} to ${seconds(start + (bucket + 1) * step)}`;
    charts.ariaValueNow = Math.max(0, bucket);
    charts.ariaValueText = `${span}: ${values.join(", ")}`;
    const advice =
      bucket < 0
        ? ["Point at a time, or use the arrow keys."]
        : [
            "To leave out all before it, write the report with ",
            el("code", {}, `--from ${from.replace(/[ ,]/g, "")}`),
          ];
    readout.replaceChildren(el("b", {}, span), el("span.muted", {}, advice));
  }

  const pointAt = (bucket) => point(Math.max(0, Math.min(all.length - 1, bucket)));
  charts.addEventListener("pointermove", (event) => {
    const { left, width } = charts.querySelector(".plot").getBoundingClientRect();
    pointAt(Math.floor(((event.clientX - left) / width) * all.length));
  });
  charts.addEventListener("keydown", (event) =>
    dispatchKey(event, {
      ArrowRight: () => pointAt(current + 1),
      ArrowLeft: () => pointAt(current - 1),
      Home: () => pointAt(0),
      End: () => pointAt(all.length),
      Escape: () => point(-1),
    }),
  );
  point(-1);
  const about = hint(
    `By ${profile.measure}, in steps of ${duration(step)}.`,
    profile.event === "cpu" &&
      lanes.some((lane) => lane.activity === "C1") &&
      " Warm-up is over when C2 has taken the place of the interpreter and C1.",
  );
  return {
    element: el("div.page", {}, el("div.heading", {}, title, about), readout, charts),
    focus: charts,
  };
}

function seconds(nanos) {
  return `${count(nanos / 1e9)} s`;
}

/** Draws `stacked` lanes on a scale of their own, beside the figures of `sums`. */
function chartRow(label, stacked, sums) {
  const top = Math.max(1, ...sums.weights);
  const floor = sums.weights.map(() => 1);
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
  const show = (bucket) => {
    value.textContent =
      bucket < 0
        ? `${percent(sums.total)} · ${amount(sums.total)}`
        : quantity(sums.weights[bucket]);
    return `${label} ${value.textContent}`;
  };
  return { element, show };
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
