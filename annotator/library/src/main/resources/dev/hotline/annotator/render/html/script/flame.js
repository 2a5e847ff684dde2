// The flame graph, with the callers on top. Only the boxes that are wide enough to see are drawn.

import { dispatchKey, el } from "./dom.js";
import { matchList } from "./flame-matches.js";
import { flameTree } from "./flame-tree.js";
import { percent, quantity, shortName } from "./format.js";
import { go } from "./navigation.js";
import { fragmentOf } from "./profile.js";
import { ROOT, stacks } from "./stacks.js";
import { excerpt } from "./syntax.js";
import { hint, kbd, leftOutHint, placeLink } from "./widgets.js";

const NARROWEST_BOX = 2;
const NARROWEST_LABEL = 30;
const MARK_WIDTH = 3;

/** Its state has a node of the `zoomed` box and one of the `selected`, and the `search`. */
export function flameView(state) {
  const tree = flameTree();
  const zoomed = tree.boxAt(state.zoomed ?? ROOT);
  const drawn = new Map();
  let selected = tree.boxAt(state.selected ?? ROOT);
  let matching = new Set();
  let width = 0;

  const chosen = el("div.chosen", { "aria-live": "polite" });
  const matches = el("div.matches", { "aria-live": "polite" });
  const tip = el("div.tip", { hidden: "" });
  const filter = el("input", {
    type: "search",
    placeholder: "Find methods",
    "aria-label": "Find methods",
    value: state.search,
    oninput: () => {
      find();
      draw();
    },
  });
  const graph = el("div.graph", { tabindex: 0, role: "application", "aria-label": "Flame graph" });

  function find() {
    state.search = filter.value;
    const word = filter.value.trim().toLowerCase();
    const has = (routine) =>
      routine !== tree.root.routine && routine.name.toLowerCase().includes(word);
    matching = new Set(word === "" ? [] : stacks.routines.filter(has));
    graph.classList.toggle("searched", word !== "");
    matches.replaceChildren(word === "" ? "" : matchList(tree, zoomed, matching, zoom));
  }

  function draw() {
    width = graph.clientWidth;
    drawn.clear();
    const above = [];
    for (let box = zoomed.caller; box; box = box.caller) {
      above.unshift(box);
    }
    for (const box of above) {
      drawn.set(box, boxElement(box, 0, 1));
    }
    const leftOf = (box) => (box.start - zoomed.start) / (zoomed.weight || 1);
    // Of the matches in boxes too narrow to draw, the heaviest at each spot.
    const marks = new Map();
    let deepest = 0;
    for (const waiting = [zoomed]; waiting.length > 0; ) {
      const box = waiting.pop();
      const size = box === zoomed ? 1 : box.weight / zoomed.weight;
      if (size * width >= NARROWEST_BOX) {
        drawn.set(box, boxElement(box, leftOf(box), size));
        deepest = Math.max(deepest, box.depth);
        waiting.push(...tree.callees(box).toReversed());
      } else if (matching.size > 0) {
        tree.forEachMatch(box, matching, (node, weight, depth) => {
          const spot = `${Math.floor((leftOf(box) * width) / MARK_WIDTH)} ${depth}`;
          if (weight > (marks.get(spot)?.weight ?? 0)) {
            marks.set(spot, { node, weight, depth, left: leftOf(box), stem: depth - box.depth });
          }
          deepest = Math.max(deepest, depth);
        });
      }
    }
    graph.style.setProperty("--levels", deepest + 1);
    const hits = [...drawn.keys()]
      .filter((box) => box.depth > zoomed.depth && matching.has(box.routine))
      .map((box) => ({ left: leftOf(box), weight: box.weight }));
    graph.replaceChildren(
      el(
        "div",
        {},
        [...drawn.values()],
        [...marks.values()].map(markElement),
        [...hits, ...marks.values()].map(hitElement),
      ),
    );
    choose(selected);
  }

  /** Shows on the zoomed box where a match is, which may be far below the screen. */
  function hitElement({ left, weight }) {
    return el("div.hit", {
      "--left": left,
      "--size": weight / zoomed.weight,
      "--depth": zoomed.depth,
    });
  }

  function boxElement(box, left, size) {
    const { name, kind } = box.routine;
    const match = matching.has(box.routine) ? ".match" : "";
    const element = el(
      `div.box.${kind}${match}${box.depth < zoomed.depth ? ".above" : ""}`,
      { "data-node": box.nodes[0] },
      size * width >= NARROWEST_LABEL && shortName(name),
    );
    Object.assign(element.style, {
      left: `${100 * left}%`,
      width: `${100 * size}%`,
      top: `${1.25 * box.depth}rem`,
    });
    return element;
  }

  /** Each zoom is a step of the history. */
  function zoom(box) {
    const [node] = box.nodes;
    if (box === zoomed) {
      choose(box);
    } else {
      go("#flame", { search: state.search, scrolled: scrollY, zoomed: node, selected: node });
    }
  }

  function choose(box) {
    drawn.get(selected)?.classList.remove("selected");
    selected = box;
    [state.selected] = box.nodes;
    drawn.get(box)?.classList.add("selected");
    chosen.replaceChildren(...describeBox(tree, box));
  }

  function walk(box = selected) {
    if (!drawn.has(box) || box.depth < zoomed.depth) {
      zoom(box);
    } else {
      choose(box);
      drawn.get(box).scrollIntoView({ block: "nearest" });
    }
  }

  function sideways(by) {
    const siblings = selected.caller ? tree.callees(selected.caller) : [];
    walk(siblings[siblings.indexOf(selected) + by]);
  }

  function openSource() {
    const { routine, line, rows } = tree.hottestPlace(selected);
    if (rows.length > 0) {
      go(fragmentOf(routine.file, line));
    }
  }

  graph.addEventListener("click", ({ target }) => {
    const box = target.dataset.node && tree.boxAt(Number(target.dataset.node));
    if (box === zoomed && box === selected) {
      openSource();
    } else if (box) {
      zoom(box);
    }
  });
  graph.addEventListener("keydown", (event) =>
    dispatchKey(event, {
      ArrowDown: () => walk(tree.callees(selected).toSorted((a, b) => b.weight - a.weight)[0]),
      ArrowUp: () => walk(selected.caller),
      ArrowLeft: () => sideways(-1),
      ArrowRight: () => sideways(1),
      " ": () => zoom(selected),
      Escape: () => zoom(tree.root),
      Enter: openSource,
    }),
  );
  followMouse(graph, tip, tree);
  new ResizeObserver(() => {
    if (graph.clientWidth > 0 && graph.clientWidth !== width) {
      requestAnimationFrame(draw);
    }
  }).observe(graph);

  function arrive() {
    find();
    draw();
    // A page that got shorter would move the box away from under the mouse.
    element.style.minHeight = state.scrolled > 0 ? `${state.scrolled + innerHeight}px` : "";
    scrollTo(0, state.scrolled ?? 0);
    graph.focus({ preventScroll: true });
    // A zoom that was chosen from the matches may be anywhere.
    if (state.link === undefined) {
      drawn.get(selected)?.scrollIntoView({ block: "nearest" });
    }
  }

  const reset = el("button", { type: "button", onclick: () => zoom(tree.root) }, "Zoom out");
  const element = el(
    "div.page.flame",
    {},
    flameHeading(),
    el("div.flame-bar", {}, chosen, filter, reset),
    matches,
    graph,
    leftOutHint(),
    tip,
  );
  return { element, arrive };
}

/** For a match too narrow to draw. Its stem leads up to the nearest box that is drawn. */
function markElement({ node, depth, left, stem }) {
  return el("div.mark", { "data-node": node, "--left": left, "--depth": depth, "--stem": stem });
}

function flameHeading() {
  const kinds = {
    own: "Your code",
    library: "Libraries",
    jdk: "JDK",
    native: "Native code and JVM",
  };
  return el(
    "div.heading",
    {},
    el("h2", {}, "Flame graph"),
    hint(
      "Click to zoom, and again for the source. Arrows move, ",
      kbd("Space"),
      " zooms, ",
      kbd("Enter"),
      " opens.",
    ),
    el(
      "div.legend",
      {},
      Object.entries(kinds).map(([kind, label]) => el(`span.box.${kind}`, {}, label)),
    ),
  );
}

function describeBox(tree, box) {
  const { name, file, fileName } = box.routine;
  const figures = `${percent(box.weight)} · ${quantity(box.weight)}`;
  const first = el("div", {}, el("b", {}, name), el("span.muted", {}, figures));
  const { line, rows } = tree.hottestPlace(box);
  if (rows.length === 0) {
    const why = box.caller
      ? "Its source is not in this report."
      : "Choose a box to see its hottest line.";
    return [first, el("div.muted", {}, why)];
  }
  return [
    first,
    el("div", {}, placeLink({ fileName, file, line }), excerpt(rows[0].text, fileName)),
  ];
}

function followMouse(graph, tip, tree) {
  const hide = () => {
    tip.hidden = true;
  };
  graph.addEventListener("mouseleave", hide);
  graph.addEventListener("click", hide);
  graph.addEventListener("mousemove", ({ target, clientX, clientY }) => {
    tip.hidden = !target.dataset.node;
    if (!tip.hidden) {
      const { weight, routine } = tree.boxAt(Number(target.dataset.node));
      tip.replaceChildren(el("b", {}, percent(weight)), ` ${routine.name}`);
      tip.style.left = `${Math.max(0, Math.min(clientX + 12, document.body.clientWidth - tip.offsetWidth - 4))}px`;
      tip.style.top = `${clientY + 18}px`;
    }
  });
}
