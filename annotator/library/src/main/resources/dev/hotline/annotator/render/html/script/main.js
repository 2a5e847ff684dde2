// Starts the page, and holds what all views share: the keys, the search field and the theme.

import { dispatchKey } from "./dom.js";
import { currentFragment, goByRank, route, SEARCH, shownView } from "./router.js";

const queryField = document.getElementById("query");
const helpDialog = document.getElementById("help");

function switchTheme() {
  const { style } = document.documentElement;
  const scheme =
    style.colorScheme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  style.colorScheme = scheme === "dark" ? "light" : "dark";
}

/** One search is one step of the history, however many letters are typed. */
function search() {
  const query = queryField.value.trim();
  const fragment =
    query === "" ? "#lines" : `#${SEARCH}${encodeURIComponent(query.toWellFormed())}`;
  history[currentFragment().startsWith(SEARCH) ? "replaceState" : "pushState"](null, "", fragment);
  route().then(() => queryField.focus());
}

function followAddress() {
  const fragment = currentFragment();
  queryField.value = fragment.startsWith(SEARCH) ? fragment.slice(SEARCH.length) : "";
  return route();
}

const PAGE_KEYS = {
  n: () => goByRank(1),
  p: () => goByRank(-1),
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
addEventListener("hashchange", followAddress);
// A link to the present address changes nothing, yet should bring its line back into sight.
document.addEventListener("click", ({ target }) => {
  if (target.closest("a")?.hash === location.hash) {
    route();
  }
});

// What sticks below the header has to know its height, which grows where it wraps.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--top", `${target.offsetHeight}px`);
}).observe(document.querySelector(".top"));

history.scrollRestoration = "manual";
await followAddress();
