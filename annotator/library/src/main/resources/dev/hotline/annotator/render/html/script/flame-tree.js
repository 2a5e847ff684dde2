// The boxes of the flame graph. A box has the nodes of one routine in one calling context, whatever
// their lines, and finds its callees only when it is first drawn.

import {
  addTo,
  calleesOf,
  callerOf,
  endOf,
  heaviestFirst,
  placeAt,
  ROOT,
  stacks,
  weightsBelow,
} from "./stacks.js";
import { sums } from "./sums.js";

/** With --charge-to, a stack ends at the frame that was charged. */
function shownEnd(node, charge) {
  let at = node;
  while (
    stacks.charges.cut[charge] &&
    at !== ROOT &&
    placeAt(at).id !== stacks.charges.self[charge]
  ) {
    at = callerOf[at];
  }
  return at === ROOT ? node : at;
}

export function flameTree() {
  const below = weightsBelow(sums.range, shownEnd);
  const boxOf = (routine, caller) => ({
    routine,
    caller,
    depth: caller ? caller.depth + 1 : 0,
    nodes: [],
    weight: 0,
    start: 0,
  });
  const root = { ...boxOf(placeAt(ROOT).routine), nodes: [ROOT], weight: below[ROOT] };

  /** By name. */
  function callees(box) {
    if (!box.callees) {
      const byRoutine = new Map();
      for (const node of box.nodes.flatMap(calleesOf).filter((it) => below[it] > 0)) {
        const { routine } = placeAt(node);
        const callee = byRoutine.get(routine) ?? boxOf(routine, box);
        byRoutine.set(routine, callee);
        callee.nodes.push(node);
        callee.weight += below[node];
      }
      box.callees = [...byRoutine.values()].sort((a, b) =>
        a.routine.name < b.routine.name ? -1 : 1,
      );
      let { start } = box;
      for (const callee of box.callees) {
        callee.start = start;
        start += callee.weight;
      }
    }
    return box.callees;
  }

  /** The box of a node, or the nearest above it that has samples in the selected time. */
  function boxAt(node) {
    const path = [];
    for (let at = node; at !== ROOT; at = callerOf[at]) {
      path.push(placeAt(at).routine);
    }
    let box = root;
    for (const routine of path.reverse()) {
      const callee = callees(box).find((it) => it.routine === routine);
      if (!callee) {
        break;
      }
      box = callee;
    }
    return box;
  }

  function hottestPlace(box) {
    const weights = new Map();
    for (const node of box.nodes) {
      addTo(weights, placeAt(node), below[node]);
    }
    return heaviestFirst(weights)[0][0];
  }

  /** Visits the outermost nodes in a box that are in some routines, each with its depth. */
  function forEachMatch(box, routines, visit) {
    for (const top of box.nodes) {
      for (let node = top; node < endOf[top]; ) {
        const matches = below[node] > 0 && routines.has(placeAt(node).routine);
        if (matches) {
          let { depth } = box;
          for (let at = node; at !== top; at = callerOf[at]) {
            depth++;
          }
          visit(node, below[node], depth);
        }
        node = matches || below[node] === 0 ? endOf[node] : node + 1;
      }
    }
  }

  /** The total of each of some routines that has one, and its heaviest node. */
  function totals(routines) {
    const found = new Map();
    for (let node = 1; node < below.length; node = below[node] > 0 ? node + 1 : endOf[node]) {
      const { routine } = placeAt(node);
      if (below[node] > 0 && routines.has(routine)) {
        const sum = found.get(routine) ?? { routine, weight: 0, countedUpTo: 0, node };
        found.set(routine, sum);
        if (node >= sum.countedUpTo) {
          sum.countedUpTo = endOf[node];
          sum.weight += below[node];
          sum.node = below[node] > below[sum.node] ? node : sum.node;
        }
      }
    }
    return [...found.values()].sort((a, b) => b.weight - a.weight);
  }

  return { root, callees, boxAt, hottestPlace, forEachMatch, totals };
}
