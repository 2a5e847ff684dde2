// Shows the view that the URL's fragment names. A view keeps its state while another is shown.

import { flameView } from "./flame.js";
import { filesView, linesView, methodsView, missingView, searchView } from "./lists.js";
import { fragmentOf, placeOf, ranked } from "./profile.js";
import { sourceView } from "./source.js";
import { timelineView } from "./timeline.js";

export const SEARCH = "search=";

const TABS = new Map([
  ["lines", linesView],
  ["methods", methodsView],
  ["files", filesView],
  ["flame", flameView],
  ["timeline", timelineView],
]);

// The rows of a long source take much memory.
const MOST_KEPT = 16;

const kept = new Map();
let shown;
let lastRank = -1;
let requests = 0;

export function shownView() {
  return shown;
}

export function currentFragment() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1); // A percent sign that was typed as it is.
  }
}

/** Goes some steps through the hottest lines, from the selected one or else from the last seen. */
export function goByRank(by) {
  const place = placeOf(currentFragment());
  noteRank(place);
  const next = ranked[Math.max(0, Math.min(ranked.length - 1, place ? lastRank + by : 0))];
  if (next) {
    location.hash = fragmentOf(next.file, next.line);
  }
}

function noteRank(place) {
  const rank = ranked.indexOf(place?.file.lines.get(place.line));
  lastRank = rank >= 0 ? rank : lastRank;
}

function keptView(key, make) {
  const view = kept.get(key) ?? make();
  kept.delete(key);
  kept.set(key, view);
  if (kept.size > MOST_KEPT) {
    kept.delete(kept.keys().next().value);
  }
  return view;
}

function viewOf(name, place) {
  if (TABS.has(name)) {
    return keptView(name, TABS.get(name));
  }
  if (place) {
    return keptView(place.file, () => sourceView(place.file, goByRank));
  }
  return name.startsWith(SEARCH) ? searchView(name.slice(SEARCH.length)) : missingView(name);
}

export async function route() {
  const request = ++requests;
  const fragment = currentFragment();
  const name = ["", "warnings"].includes(fragment) ? "lines" : fragment;
  const place = TABS.has(name) ? undefined : placeOf(name);
  const view = await viewOf(name, place);
  if (request !== requests) {
    return;
  }
  if (view !== shown) {
    swapTo(view, name, place);
  }
  if (place) {
    noteRank(place);
    view.select(place.line, "center");
  } else if (fragment === "warnings") {
    scrollTo(0, 0);
    document.getElementById("cautions")?.focus();
  }
}

function swapTo(view, name, place) {
  if (shown) {
    shown.scrolled = scrollY;
    shown.focus = shown.element.contains(document.activeElement)
      ? document.activeElement
      : shown.focus;
  }
  shown = view;
  document.body.dataset.view = place ? "source" : TABS.has(name) ? name : "other";
  for (const tab of document.querySelectorAll("nav a")) {
    tab.ariaCurrent = tab.hash === `#${name}` ? "page" : null;
  }
  document.querySelector("main").replaceChildren(view.element);
  scrollTo(0, view.scrolled ?? 0);
  view.focus?.focus({ preventScroll: true });
}
