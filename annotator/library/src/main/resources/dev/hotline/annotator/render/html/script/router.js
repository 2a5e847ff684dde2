// Shows the view that the URL's fragment names.
//
// A view is made from the state of its entry in the history, and is an object with an `element`.
// It may have `keys`, a `focus`, and `arrive` and `leave` to keep more than how far it is scrolled.

import { flameView } from "./flame.js";
import { placeName } from "./format.js";
import { filesView, linesView, methodsView, missingView, searchView } from "./lists.js";
import { currentFragment, entryState, go } from "./navigation.js";
import { fragmentOf, placeOf } from "./profile.js";
import { sourceView } from "./source.js";
import { hottestLineOf, sums } from "./sums.js";
import { timelineView } from "./timeline.js";

export const SEARCH = "search=";

const TABS = new Map([
  ["lines", linesView],
  ["methods", methodsView],
  ["files", filesView],
  ["flame", flameView],
  ["timeline", timelineView],
]);

// A narrow tab shows only the first words, and two reports never share a file.
const PAGE_NAME = new URLSearchParams(`name=${location.pathname.split("/").at(-1)}`).get("name");
const REPORT_TITLE = document.title;

// A new visit to a tab begins where the last one ended.
const lastStates = new Map();
let shown;
let lastRank = -1;
let requests = 0;

export function shownView() {
  return shown?.view;
}

/** Goes some steps through the hottest lines, from the selected one or else from the last seen. */
export function goByRank(by) {
  const place = placeOf(currentFragment());
  noteRank(place);
  const next =
    sums.ranked[Math.max(0, Math.min(sums.ranked.length - 1, place ? lastRank + by : 0))];
  if (next) {
    go(fragmentOf(next.file, next.line));
  }
}

function noteRank(place) {
  const rank = sums.ranked.indexOf(place?.file.lines.get(place.line));
  lastRank = rank >= 0 ? rank : lastRank;
}

function viewOf(name, place, state) {
  if (TABS.has(name)) {
    return TABS.get(name)(state);
  }
  if (place) {
    return sourceView(place.file, place.line, state, goByRank);
  }
  return name.startsWith(SEARCH) ? searchView(name.slice(SEARCH.length), state) : missingView(name);
}

export function leaveView() {
  if (shown) {
    const { view, state, name } = shown;
    state.scrolled = scrollY;
    state.link = [...view.element.querySelectorAll("tbody a")].indexOf(document.activeElement);
    view.leave?.();
    if (TABS.has(name)) {
      lastStates.set(name, state);
    }
  }
}

export async function route() {
  const request = ++requests;
  const fragment = currentFragment();
  const name = ["", "warnings"].includes(fragment) ? "lines" : fragment;
  const place = TABS.has(name) ? undefined : placeOf(name);
  if (place) {
    place.line ??= hottestLineOf(place.file);
    noteRank(place);
  }
  const state = entryState(lastStates.get(name) ?? {});
  const view = await viewOf(name, place, state);
  if (request !== requests) {
    return;
  }
  shown = { view, state, name };
  document.body.dataset.view = place ? "source" : TABS.has(name) ? name : "other";
  for (const tab of document.querySelectorAll("nav a")) {
    tab.ariaCurrent = tab.hash === `#${name}` ? "page" : null;
  }
  const where = place && placeName(place.file.name, place.line);
  document.title = [PAGE_NAME, where, REPORT_TITLE].filter(Boolean).join(" · ");
  document.querySelector("main").replaceChildren(view.element);
  if (view.arrive) {
    view.arrive();
  } else {
    scrollTo(0, state.scrolled ?? 0);
    (view.focus ?? view.element.querySelectorAll("tbody a")[state.link])?.focus({
      preventScroll: true,
    });
  }
  if (fragment === "warnings") {
    scrollTo(0, 0);
    for (const folded of document.querySelectorAll("#cautions details")) {
      folded.open = true;
    }
  }
}
