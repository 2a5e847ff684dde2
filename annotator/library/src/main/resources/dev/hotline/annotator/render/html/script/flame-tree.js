// The boxes of the flame graph as a tree. A box is its index, and the boxes come depth first.

import { profile } from "./profile.js";

/** The box above all others, which stands for the whole profile. */
export const ROOT = 0;

export function flameTree(packed) {
  const depth = [0, ...packed.depth.map((level) => level + 1)];
  const weight = [profile.weight, ...packed.weight];
  const caller = new Int32Array(depth.length);
  const start = new Float64Array(depth.length);
  const end = new Int32Array(depth.length).fill(depth.length);
  const open = [ROOT];
  for (let box = 1; box < depth.length; box++) {
    const closed = open.splice(depth[box]);
    for (const other of closed) {
      end[other] = box;
    }
    caller[box] = open.at(-1);
    start[box] = closed.length > 0 ? start[closed[0]] + weight[closed[0]] : start[caller[box]];
    open.push(box);
  }
  return {
    depth,
    weight,
    caller,
    start,
    /** The first box after each one's subtree. */
    end,
    routine: (box) =>
      packed.routines[packed.routine[box - 1]] ?? { name: "All", kind: "native", file: -1 },
    line: (box) => packed.line[box - 1],
    callees(box) {
      const callees = [];
      for (let callee = box + 1; callee < end[box]; callee = end[callee]) {
        callees.push(callee);
      }
      return callees;
    },
  };
}
