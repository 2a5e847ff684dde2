// The sampled stacks as a tree. A node is its index, and the nodes come depth first. Each is at a
// place: a line of a routine, or a routine that has no lines.

import { part } from "./parts.js";
import { profile } from "./profile.js";

export const stacks = await part("stacks");

/** The node above all others, which stands for the whole profile. */
export const ROOT = 0;

/** A listed place has the rows of the index that its samples count for. */
export const places = stacks.places.routine.map((number, id) => {
  const routine = stacks.routines[number];
  const line = stacks.places.line[id];
  const file = stacks.places.listed[id] ? profile.files[routine.file] : undefined;
  const rows = file ? [file.lines.get(line), profile.methods[routine.method], file] : [];
  return { id, routine, line, rows };
});

const nodeCount = stacks.nodes.place.length;

export const callerOf = new Int32Array(nodeCount);

/** The first node after each one's subtree. */
export const endOf = new Int32Array(nodeCount).fill(nodeCount);

for (let node = 1; node < nodeCount; node++) {
  let caller = node - 1;
  for (let rise = stacks.nodes.rise[node]; rise > 0; rise--) {
    endOf[caller] = node;
    caller = callerOf[caller];
  }
  callerOf[node] = caller;
}

export function placeAt(node) {
  return places[stacks.nodes.place[node]];
}

export function calleesOf(node) {
  const callees = [];
  for (let callee = node + 1; callee < endOf[node]; callee = endOf[callee]) {
    callees.push(callee);
  }
  return callees;
}

/** Visits the node, the charge and the weight of each cell in a range of buckets, or of all. */
export function forEachCell(range, visit) {
  const { gap, charge, step, weight } = stacks.cells;
  let node = ROOT;
  for (let cell = 0; cell < gap.length; cell++) {
    node += gap[cell];
    const bucket = step[cell] * stacks.grain;
    if (!range || (bucket >= range.from && bucket < range.to)) {
      visit(node, charge[cell], weight[cell]);
    }
  }
}

/** The weight of each node with all that it calls. `endAt` may cut a cell's stack short. */
export function weightsBelow(range, endAt = (node) => node) {
  const below = new Float64Array(nodeCount);
  forEachCell(range, (node, charge, weight) => {
    below[endAt(node, charge)] += weight;
  });
  for (let node = nodeCount - 1; node > ROOT; node--) {
    below[callerOf[node]] += below[node];
  }
  return below;
}

export function addTo(sums, key, weight) {
  sums.set(key, (sums.get(key) ?? 0) + weight);
}

/** The entries of a map of weights. */
export function heaviestFirst(sums) {
  return [...sums].sort((a, b) => b[1] - a[1]);
}
