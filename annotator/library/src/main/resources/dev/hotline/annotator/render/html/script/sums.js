// Gives every line, method and file its figures for the selected time.

import { profile } from "./profile.js";
import {
  addTo,
  endOf,
  forEachCell,
  heaviestFirst,
  placeAt,
  places,
  stacks,
  weightsBelow,
} from "./stacks.js";

const Z_95 = 1.96;

/**
 * A row gets `self` and `total`; `asked`, its self with the library time that it asked for, if it
 * is the user's own; and `cost`, whichever of the two its source shows.
 */
const allRows = [...profile.lines, ...profile.methods, ...profile.files];
for (const row of allRows) {
  row.whole = { self: row.self, total: row.total };
}

/** The sums of the selected time. It is another object after each change of the selection. */
export let sums;

/** Takes a range of the timeline's buckets, or none for all the time. */
export function sumUp(range) {
  for (const row of allRows) {
    row.self = 0;
    row.asked = 0;
    row.total = range ? 0 : row.whole.total;
    row.kinds = undefined;
    row.callees = undefined;
    row.classes = undefined;
    row.askedClasses = undefined;
  }
  const below = weightsBelow(range);
  if (range) {
    addTotals(below);
  }
  const { other, libraries } = addCharges(range);
  for (const row of allRows) {
    row.cost = Math.max(row.self, row.asked);
  }
  const lines = hottestBy("self", profile.lines, range);
  const asking = profile.lines.filter((line) => line.asked > 0);
  const own = hottestBy("asked", asking.sort(byPlace), range);
  sums = {
    range,
    below,
    weight: below[0],
    lines,
    own,
    ranked: [...own, ...lines.filter((line) => line.self > 0 && line.asked === 0)],
    methods: hottestBy("self", profile.methods, range),
    files: hottestBy("self", profile.files, range),
    other: heaviestFirst(other),
    libraries: heaviestFirst(libraries),
  };
}

/** A subtree counts only for the outermost frame of each row. */
function addTotals(below) {
  for (const row of allRows) {
    row.countedUpTo = 0;
  }
  for (let node = 1; node < below.length; node = below[node] > 0 ? node + 1 : endOf[node]) {
    for (const row of placeAt(node).rows) {
      if (node >= row.countedUpTo) {
        row.countedUpTo = endOf[node];
        row.total += below[node];
      }
    }
  }
}

function addCharges(range) {
  const { charges, words } = stacks;
  const weights = new Float64Array(charges.self.length);
  forEachCell(range, (_, charge, weight) => {
    weights[charge] += weight;
  });
  const other = new Map();
  const libraries = new Map();
  for (let id = 0; id < weights.length; id++) {
    const weight = weights[id];
    if (weight === 0) {
      continue;
    }
    const allocated = words[charges.allocated[id]];
    if (charges.row[id] >= 0) {
      addTo(other, words[charges.row[id]], weight);
    } else {
      for (const row of places[charges.self[id]].rows) {
        row.self += weight;
      }
      addClass(places[charges.self[id]], "classes", allocated, weight);
    }
    if (charges.own[id] >= 0) {
      addAsked(places[charges.own[id]], words[charges.kind[id]], words[charges.callee[id]], weight);
      addClass(places[charges.own[id]], "askedClasses", allocated, weight);
    } else if (charges.library[id] >= 0) {
      addTo(libraries, words[charges.library[id]], weight);
    }
  }
  return { other, libraries };
}

function addAsked({ rows }, kind, callee, weight) {
  for (const row of rows) {
    row.asked += weight;
  }
  const [line] = rows;
  line.kinds ??= new Map();
  line.callees ??= new Map();
  addTo(line.kinds, kind, weight);
  if (callee !== undefined) {
    addTo(line.callees, callee, weight);
  }
}

function addClass({ rows: [line] }, classes, allocated, weight) {
  if (line && allocated !== undefined) {
    line[classes] ??= new Map();
    addTo(line[classes], allocated, weight);
  }
}

/** The order that reports give to lines of equal cost. */
function byPlace(a, b) {
  const [first, second] = [a, b].map((line) => profile.files[line.file].path);
  return first === second ? a.line - b.line : first < second ? -1 : 1;
}

/** A line that was only counted is in no stretch of time. */
function hottestBy(figure, rows, range) {
  return rows
    .filter((row) => !range || row.total > 0)
    .sort((a, b) => b[figure] - a[figure] || b.total - a.total);
}

/** Some of a file's rows, by what its source shows. */
export function costliest(rows) {
  return [...rows].sort((a, b) => b.cost - a.cost || b.total - a.total);
}

export function hottestLineOf(file, method) {
  const lines = [...file.lines.values()].filter((line) => !method || line.method === method.name);
  return costliest(lines)[0]?.line ?? method?.line ?? 1;
}

/** How many equal samples a weight is worth. */
function trialsOf(weight) {
  return (profile.trials * weight) / profile.weight;
}

/** Half the width of the 95% Wilson interval of a weight's share, in points. */
export function errorOf(weight) {
  const n = trialsOf(sums.weight);
  const part = weight / sums.weight;
  const spread = Math.sqrt((part * (1 - part)) / n + Z_95 ** 2 / (4 * n * n));
  return (100 * Z_95 * spread) / (1 + Z_95 ** 2 / n);
}

/** The kind that surely has most of an own line's time, and the callee that has much of it. */
export function whyOf(line) {
  const { hasKinds, fewestSamples, standardErrors, calleeShare, unknown } = profile.evidence;
  const [kind, kindWeight] = heaviestFirst(line.kinds ?? [])[0] ?? [];
  const [callee, calleeWeight] = heaviestFirst(line.callees ?? [])[0] ?? [];
  const n = trialsOf(line.asked);
  const sure = 0.5 + standardErrors * Math.sqrt(0.25 / n);
  const leads =
    hasKinds && n >= fewestSamples && kind !== unknown && kindWeight >= sure * line.asked;
  return {
    cause: leads ? kind : undefined,
    callee: calleeWeight >= calleeShare * line.asked ? callee : undefined,
    calleeWeight,
  };
}
