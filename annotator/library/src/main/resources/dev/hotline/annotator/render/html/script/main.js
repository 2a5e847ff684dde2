// Starts the page, and holds what all views share: the keys, the search field, the theme and the
// selected time.

import { dispatchKey } from "./dom.js";
import { showNextEvent } from "./events.js";
import {
  currentFragment,
  go,
  journey,
  refresh,
  select,
  startNavigation,
  stored,
} from "./navigation.js";
import { goByRank, leaveView, route, SEARCH, shownView } from "./router.js";
import { sums } from "./sums.js";
import { rangeWords } from "./timeline.js";

const THEME_KEY = "hotline theme";

const queryField = document.getElementById("query");
const helpDialog = document.getElementById("help");
const selectionButton = document.getElementById("selection");

function switchTheme() {
  const { style } = document.documentElement;
  const scheme =
    style.colorScheme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  style.colorScheme = scheme === "dark" ? "light" : "dark";
  stored("localStorage", THEME_KEY, style.colorScheme);
}

/** One search is one step of the history, however many letters are typed. */
function search() {
  const query = queryField.value.trim();
  const fragment =
    query === "" ? "#lines" : `#${SEARCH}${encodeURIComponent(query.toWellFormed())}`;
  go(fragment, {}, currentFragment().startsWith(SEARCH));
}

function followAddress() {
  const fragment = currentFragment();
  const query = fragment.startsWith(SEARCH) ? fragment.slice(SEARCH.length) : "";
  if (queryField.value.trim() !== query) {
    queryField.value = query;
  }
  route();
}

function showSelection() {
  selectionButton.hidden = !sums.range;
  selectionButton.textContent = sums.range ? `${rangeWords(sums.range)} ✕` : "";
}

const PAGE_KEYS = {
  n: () => goByRank(1),
  p: () => goByRank(-1),
  e: showNextEvent,
  t: switchTheme,
  "/": () => queryField.focus(),
  "?": () => helpDialog.showModal(),
};
document.querySelectorAll("nav a").forEach((tab, i) => {
  PAGE_KEYS[i + 1] = () => tab.click();
});

document.addEventListener("keydown", (event) => {
  if (!event.target.closest("input") && !helpDialog.open) {
    dispatchKey(event, { ...PAGE_KEYS, ...shownView()?.keys });
  }
});
queryField.addEventListener("input", search);
queryField.addEventListener("keydown", (event) => {
  const first = queryField.value === "" ? undefined : document.querySelector("main tbody a");
  if (first) {
    dispatchKey(event, { ArrowDown: () => first.focus(), Enter: () => first.click() });
  } else {
    dispatchKey(event, { Escape: () => queryField.blur() });
  }
});
document.getElementById("theme").addEventListener("click", switchTheme);
document.getElementById("keys").addEventListener("click", PAGE_KEYS["?"]);
document.getElementById("close").addEventListener("click", () => helpDialog.close());
selectionButton.addEventListener("click", () => {
  select(undefined);
  refresh();
});
journey.addEventListener("leave", leaveView);
journey.addEventListener("arrive", followAddress);
journey.addEventListener("select", showSelection);

// What sticks below the header has to know its height, which grows where it wraps.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--top", `${target.offsetHeight}px`);
}).observe(document.querySelector(".top"));

document.documentElement.style.colorScheme = stored("localStorage", THEME_KEY) ?? "";
startNavigation();
