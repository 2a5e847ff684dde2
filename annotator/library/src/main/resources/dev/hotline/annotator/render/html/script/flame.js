// The flame graph, with the callers on top. Only the boxes that are wide enough to see are drawn.

import { dispatchKey, el } from "./dom.js";
import { flameTree, ROOT } from "./flame-tree.js";
import { percent, quantity, shortName } from "./format.js";
import { part } from "./parts.js";
import { fragmentOf, profile } from "./profile.js";
import { excerpt } from "./syntax.js";
import { hint, kbd, placeLink } from "./widgets.js";

const NARROWEST_BOX = 2;
const NARROWEST_LABEL = 30;

export async function flameView() {
  const packed = await part("flame");
  const tree = flameTree(packed);
  const drawn = new Map();
  let zoomed = ROOT;
  let selected = ROOT;
  let width = 0;

  const chosen = el("div.chosen", { "aria-live": "polite" });
  const tip = el("div.tip", { hidden: "" });
  const filter = el("input", {
    type: "search",
    placeholder: "Highlight",
    "aria-label": "Highlight methods",
    oninput: draw,
  });
  const graph = el("div.graph", { tabindex: 0, role: "application", "aria-label": "Flame graph" });

  function draw() {
    drawn.clear();
    for (let box = zoomed; box !== ROOT; box = tree.caller[box]) {
      drawn.set(tree.caller[box], boxElement(tree.caller[box], 0, 1));
    }
    let deepest = 0;
    for (let box = zoomed; box < tree.end[zoomed]; ) {
      const size = box === zoomed ? 1 : tree.weight[box] / tree.weight[zoomed];
      if (size * width < NARROWEST_BOX) {
        box = tree.end[box];
      } else {
        drawn.set(
          box,
          boxElement(
            box,
            (tree.start[box] - tree.start[zoomed]) / (tree.weight[zoomed] || 1),
            size,
          ),
        );
        deepest = Math.max(deepest, tree.depth[box++]);
      }
    }
    graph.style.setProperty("--levels", deepest + 1);
    graph.replaceChildren(el("div", {}, [...drawn.values()]));
    drawn.get(selected)?.classList.add("selected");
  }

  function boxElement(box, left, size) {
    const { name, kind } = tree.routine(box);
    const word = filter.value.trim().toLowerCase();
    const match = word === "" ? "" : name.toLowerCase().includes(word) ? ".match" : ".faded";
    const element = el(
      `div.box.${kind}${match}${box < zoomed ? ".above" : ""}`,
      { "data-box": box },
      size * width >= NARROWEST_LABEL && shortName(name),
    );
    Object.assign(element.style, {
      left: `${100 * left}%`,
      width: `${100 * size}%`,
      top: `${1.25 * tree.depth[box]}rem`,
    });
    return element;
  }

  function zoom(box) {
    zoomed = box;
    draw();
    choose(box);
  }

  function choose(box) {
    drawn.get(selected)?.classList.remove("selected");
    selected = box;
    drawn.get(box)?.classList.add("selected");
    chosen.replaceChildren(...describeBox(tree, box));
  }

  function walk(box = selected) {
    if (!drawn.has(box) || box < zoomed) {
      zoom(box);
    }
    choose(box);
    drawn.get(box).scrollIntoView({ block: "nearest" });
  }

  function sideways(by) {
    const siblings = selected === ROOT ? [] : tree.callees(tree.caller[selected]);
    walk(siblings[siblings.indexOf(selected) + by]);
  }

  function openSource() {
    const { file } = tree.routine(selected);
    if (file >= 0) {
      location.hash = fragmentOf(file, tree.line(selected));
    }
  }

  graph.addEventListener("click", ({ target }) => {
    const box = Number(target.dataset.box);
    if (box === zoomed && box === selected) {
      openSource();
    } else if (box >= 0) {
      zoom(box);
    }
  });
  graph.addEventListener("keydown", (event) =>
    dispatchKey(event, {
      ArrowDown: () =>
        walk(tree.callees(selected).sort((a, b) => tree.weight[b] - tree.weight[a])[0]),
      ArrowUp: () => walk(tree.caller[selected]),
      ArrowLeft: () => sideways(-1),
      ArrowRight: () => sideways(1),
      " ": () => zoom(selected),
      Escape: () => zoom(ROOT),
      Enter: openSource,
    }),
  );
  followMouse(graph, tip, tree);
  new ResizeObserver(() => {
    if (graph.clientWidth > 0 && graph.clientWidth !== width) {
      width = graph.clientWidth;
      requestAnimationFrame(draw);
    }
  }).observe(graph);
  choose(ROOT);

  const reset = el("button", { type: "button", onclick: () => zoom(ROOT) }, "Zoom out");
  const element = el(
    "div.page.flame",
    {},
    flameHeading(),
    el("div.flame-bar", {}, chosen, filter, reset),
    graph,
    packed.cutoff > 0 && hint(`Boxes of ${quantity(packed.cutoff)} or less are left out.`),
    tip,
  );
  return { element, focus: graph };
}

function flameHeading() {
  const kinds = { program: "Program and libraries", jdk: "JDK", native: "Native code and JVM" };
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
  const { name, file } = tree.routine(box);
  const figures = `${percent(tree.weight[box])} · ${quantity(tree.weight[box])}`;
  const first = el("div", {}, el("b", {}, name), el("span.muted", {}, figures));
  if (file < 0) {
    return [
      first,
      el(
        "div.muted",
        {},
        box === ROOT
          ? "Choose a box to see its hottest line."
          : "Its source is not in this report.",
      ),
    ];
  }
  const line = tree.line(box);
  const { name: fileName, lines } = profile.files[file];
  return [
    first,
    el(
      "div",
      {},
      placeLink({ fileName, file, line }),
      excerpt(lines.get(line)?.text ?? "", fileName),
    ),
  ];
}

function followMouse(graph, tip, tree) {
  const hide = () => {
    tip.hidden = true;
  };
  graph.addEventListener("mouseleave", hide);
  graph.addEventListener("click", hide);
  graph.addEventListener("mousemove", ({ target, clientX, clientY }) => {
    const box = Number(target.dataset.box);
    tip.hidden = Number.isNaN(box);
    if (!tip.hidden) {
      tip.replaceChildren(el("b", {}, percent(tree.weight[box])), ` ${tree.routine(box).name}`);
      tip.style.left = `${Math.max(0, Math.min(clientX + 12, document.body.clientWidth - tip.offsetWidth - 4))}px`;
      tip.style.top = `${clientY + 18}px`;
    }
  });
}
