// The address and the history. Each entry has a state, in which its view notes what the reader has
// done, so that Back and a reload find it again. The selected time is the same for all entries.

import { profile } from "./profile.js";
import { stacks } from "./stacks.js";
import { sums, sumUp } from "./sums.js";

const MOST_ENTRIES = 200;

// A state names nodes and places, which mean nothing to a page that was written anew.
const STATES_KEY = `hotline ${location.pathname} ${profile.weight} ${stacks.nodes.place.length}`;

const states = new Map(JSON.parse(stored("sessionStorage", STATES_KEY) ?? "[]"));

/** Sends "leave" before the entry changes, "arrive" after, and "select" for a new selection. */
export const journey = new EventTarget();

/** Reads a value, or writes one. A browser may refuse its storage to a file. */
export function stored(storage, key, value) {
  try {
    return value === undefined ? window[storage].getItem(key) : window[storage].setItem(key, value);
  } catch {
    return undefined;
  }
}

function send(type) {
  journey.dispatchEvent(new Event(type));
}

function rawFragment() {
  return location.hash.slice(1).split("?")[0];
}

export function currentFragment() {
  try {
    return decodeURIComponent(rawFragment());
  } catch {
    return rawFragment(); // A percent sign that was typed as it is.
  }
}

/** The time at which one of the timeline's buckets begins, in seconds. */
export function secondsAt(bucket) {
  return (profile.timeline.start + bucket * profile.timeline.step) / 1e9;
}

function addressOf(fragment) {
  const { range } = sums;
  return range ? `${fragment}?from=${secondsAt(range.from)}&to=${secondsAt(range.to)}` : fragment;
}

function rangeInAddress() {
  const { start, step, all } = profile.timeline;
  const given = new URLSearchParams(location.hash.split("?")[1]);
  const bucketOf = (name) => Math.round((Number.parseFloat(given.get(name)) * 1e9 - start) / step);
  const [from, to] = [bucketOf("from"), bucketOf("to")];
  return rangeOf(Number.isNaN(from) ? 0 : from, Number.isNaN(to) ? all.length : to);
}

/** The buckets that can be selected to cover some, or none if that is all of them or nothing. */
export function rangeOf(first, end) {
  const { length } = profile.timeline.all;
  const from = Math.max(0, Math.floor(first / stacks.grain) * stacks.grain);
  const to = Math.min(length, Math.ceil(end / stacks.grain) * stacks.grain);
  return from < to && to - from < length ? { from, to } : undefined;
}

export function select(range) {
  sumUp(range);
  stayAt(`#${rawFragment()}`);
  send("select");
}

function newEntry(state) {
  const key = Math.random();
  if (state) {
    states.set(key, state);
  }
  return key;
}

/** The state of the present entry. One that has none yet gets a copy of `initial`. */
export function entryState(initial) {
  if (!states.has(history.state)) {
    states.set(history.state, structuredClone(initial));
  }
  return states.get(history.state);
}

/** Changes the address, and adds nothing for the back button to undo. */
export function stayAt(fragment) {
  history.replaceState(history.state ?? newEntry(), "", addressOf(fragment));
}

export function go(fragment, state, replaces = !state && fragment === `#${rawFragment()}`) {
  send("leave");
  history[replaces ? "replaceState" : "pushState"](newEntry(state), "", addressOf(fragment));
  send("arrive");
}

/** Makes the view anew, as the reader has it. */
export function refresh() {
  send("leave");
  send("arrive");
}

export function startNavigation() {
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    send("leave");
    if (history.state === null && location.hash.includes("?")) {
      select(rangeInAddress());
    }
    stayAt(`#${rawFragment()}`);
    send("arrive");
  });
  addEventListener("pagehide", () => {
    send("leave");
    stored("sessionStorage", STATES_KEY, JSON.stringify([...states].slice(-MOST_ENTRIES)));
  });
  document.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="#"]');
    if (link && isPlainClick(event)) {
      event.preventDefault();
      go(link.hash);
    }
  });
  select(rangeInAddress());
  send("arrive");
}

/** Whether a click on a link is still ours to follow, and not meant for another tab. */
export function isPlainClick(event) {
  return !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey);
}
