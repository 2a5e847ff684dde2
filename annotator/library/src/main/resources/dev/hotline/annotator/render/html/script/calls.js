// The callers and the callees of a line. A walk up the callers keeps to the samples of the line at
// which it began: its trail is that line, and the steps taken since.

import { el } from "./dom.js";
import { percent, placeName, quantity } from "./format.js";
import { go, isPlainClick } from "./navigation.js";
import { fragmentOf, profile } from "./profile.js";
import { addTo, calleesOf, callerOf, endOf, heaviestFirst, placeAt, ROOT } from "./stacks.js";
import { sums } from "./sums.js";
import { heatBar, hint, leftOutHint, shortTable, wholeName } from "./widgets.js";

const CRUMBS = 3;

function nodesOf(line) {
  const { below } = sums;
  const nodes = [];
  for (let node = 1; node < below.length; node = below[node] > 0 ? node + 1 : endOf[node]) {
    if (below[node] > 0 && placeAt(node).rows[0] === line) {
      nodes.push(node);
    }
  }
  return nodes;
}

/** The weight by node of a line's samples, each at the innermost frame that it has on the line. */
function samplesOf(line) {
  const weights = new Map();
  const around = [];
  for (const node of nodesOf(line)) {
    while (around.length > 0 && endOf[around.at(-1)] <= node) {
      around.pop();
    }
    if (around.length > 0) {
      addTo(weights, around.at(-1), -sums.below[node]);
    }
    weights.set(node, sums.below[node]);
    around.push(node);
  }
  return new Map([...weights].filter(([, weight]) => weight > 0));
}

/** Takes each sample to its nearest caller in Java, or in the user's own code. By place. */
function climb(samples, toOwn) {
  const stops = ({ kind, name }) =>
    toOwn ? kind === "own" : kind !== "native" || name === "[Frames left out]";
  const byPlace = new Map();
  for (const [node, weight] of samples) {
    let at = callerOf[node];
    while (at !== ROOT && !stops(placeAt(at).routine)) {
      at = callerOf[at];
    }
    if (at !== ROOT) {
      const place = placeAt(at);
      byPlace.set(place.id, byPlace.get(place.id) ?? { place, weight: 0, samples: new Map() });
      byPlace.get(place.id).weight += weight;
      addTo(byPlace.get(place.id).samples, at, weight);
    }
  }
  return byPlace;
}

/** Like a total, a call counts once in a sample, however often a recursion repeats it. */
function calleesFrom(line) {
  const callees = new Map();
  const nodes = nodesOf(line).flatMap(calleesOf);
  for (const node of nodes.filter((it) => sums.below[it] > 0).sort((a, b) => a - b)) {
    const place = placeAt(node);
    const callee = callees.get(place.routine) ?? { weight: 0, countedUpTo: 0, lines: new Map() };
    callees.set(place.routine, callee);
    addTo(callee.lines, place, sums.below[node]);
    if (node >= callee.countedUpTo) {
      callee.countedUpTo = endOf[node];
      callee.weight += sums.below[node];
    }
  }
  return [...callees.values()].map(({ weight, lines }) => ({
    weight,
    place: heaviestFirst(lines)[0][0],
  }));
}

/** A trail is that of a walk which has led to this line. */
export function callsSection(line, walked) {
  const trail = walked ?? [{ file: line.file, line: line.line }];
  let samples = samplesOf(profile.files[trail[0].file].lines.get(trail[0].line));
  for (const { place, toOwn } of trail.slice(1)) {
    samples = climb(samples, toOwn).get(place)?.samples ?? new Map();
  }
  const weight = [...samples.values()].reduce((sum, more) => sum + more, 0);
  const upward = (toOwn) =>
    [...climb(samples, toOwn).values()].map((call) => {
      const { id, routine, line: number } = call.place;
      return { ...call, trail: [...trail, { file: routine.file, line: number, place: id, toOwn }] };
    });
  const own = profile.files[line.file].own ? [] : upward(true);
  return [
    trail.length > 1 && trailNote(trail, weight),
    el(
      "div.calls",
      {},
      own.length > 0 && callSection("Nearest lines of yours", own, weight),
      callSection("Callers", upward(false), weight, "None: this is the outermost Java frame."),
      callSection("Callees", calleesFrom(line), line.total, "None was sampled."),
    ),
    leftOutHint(),
  ];
}

/** A link to the last line of a trail, which unfolds it. */
function trailLink(trail, text) {
  const { file, line } = trail.at(-1);
  const href = fragmentOf(file, line);
  const onclick = (event) => {
    if (isPlainClick(event)) {
      event.preventDefault();
      go(href, { open: [line], trail });
    }
  };
  return el("a", { href, onclick }, text ?? placeName(profile.files[file].name, line));
}

function trailNote(trail, weight) {
  const crumbs = trail.map((_, i) => [i > 0 && " ‹ ", trailLink(trail.slice(0, i + 1))]);
  if (crumbs.length > CRUMBS + 2) {
    crumbs.splice(1, crumbs.length - CRUMBS - 1, " ‹ …");
  }
  return el(
    "p.trail",
    {},
    "The callers are those of the ",
    el("b", { title: quantity(weight) }, percent(weight)),
    " that you followed: ",
    crumbs,
    ". ",
    trailLink(trail.slice(-1), "Show all callers"),
  );
}

function callRow({ place, weight, trail }, most) {
  const { routine, line, rows } = place;
  const at = placeName(routine.fileName, line);
  const link = () =>
    trail ? trailLink(trail) : el("a", { href: fragmentOf(routine.file, line) }, at);
  return el(
    "tr",
    {},
    el("td.figure", { title: quantity(weight) }, percent(weight)),
    el("td.heat", {}, heatBar(weight, most)),
    el("td.name", {}, wholeName(routine.name)),
    el("td.at", {}, rows.length > 0 ? link() : at),
  );
}

function callSection(title, calls, most, none) {
  const sorted = calls.toSorted((a, b) => b.weight - a.weight);
  return el(
    "section",
    {},
    el("h3", {}, title),
    calls.length === 0 ? hint(none) : shortTable(title, sorted, (call) => callRow(call, most)),
  );
}
