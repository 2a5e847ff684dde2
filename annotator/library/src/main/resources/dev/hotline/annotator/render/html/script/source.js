// The view of one source file, with a selected line that can be unfolded.

import { lineDetail } from "./detail.js";
import { dispatchKey, el } from "./dom.js";
import { count, percent } from "./format.js";
import { isPlainClick, stayAt } from "./navigation.js";
import { outlineOf } from "./outline.js";
import { part } from "./parts.js";
import { fragmentOf, hasExecutions } from "./profile.js";
import { rowTitles, sourceRows } from "./rows.js";
import { heatStrip } from "./strip.js";
import { sums } from "./sums.js";
import { kbd } from "./widgets.js";

// The rows of the last file, which take long to make and much memory to keep.
let lastRows;

function rowsOf(file, text) {
  if (lastRows?.file !== file || lastRows.sums !== sums) {
    lastRows = { file, sums, ...sourceRows(file, text) };
  }
  return lastRows;
}

/**
 * Its state has the `open` lines, the `trail` of a walk up the callers, and an `anchor`: a row, and
 * where on the screen it was. `byRank` goes some steps through the hottest lines of all files.
 */
export async function sourceView(file, first, state, byRank) {
  const text = await part(`source-${file.id}`);
  const trailTo = (number) => (state.trail?.at(-1).line === number ? state.trail : undefined);
  const detailOf = (number) => lineDetail(file, number, trailTo(number));
  state.open ??= [];
  const opened = await Promise.all(state.open.map(async (it) => [it, await detailOf(it)]));
  const { element: chunks, rows } = rowsOf(file, text);
  const listing = el("div");
  const numbers = [...rows.keys()];
  const sampled = numbers.filter((number) => file.lines.get(number)?.total > 0);
  const strip = heatStrip(file, numbers, (number) => move(number, "center"));
  const rank = el("span.rank", { "aria-live": "polite" });
  let selected;

  function select(number, block) {
    rows.get(selected)?.removeAttribute("aria-current");
    selected = rows.has(number)
      ? number
      : (numbers.find((other) => other > number) ?? numbers.at(-1));
    const row = rows.get(selected);
    row.ariaCurrent = "location";
    strip.point(selected);
    const { ranked } = sums;
    const place = ranked.indexOf(file.lines.get(selected)) + 1;
    rank.textContent =
      place > 0 ? `Rank ${count(place)} of ${count(ranked.length)}` : "Not a hot line";
    row.focus({ preventScroll: true });
    if (block) {
      row.scrollIntoView({ block });
    }
  }

  function move(number, block) {
    if (number !== undefined) {
      stayAt(fragmentOf(file.id, number));
      select(number, block);
    }
  }

  /** Folds a row, or with a detail unfolds it. */
  function unfold(row, detail) {
    if (row.nextElementSibling?.matches(".detail")) {
      row.nextElementSibling.remove();
    }
    row.ariaExpanded = String(Boolean(detail));
    if (detail) {
      row.after(detail);
    }
  }

  /** Returns the detail, if it unfolds one. */
  async function toggle() {
    const number = selected;
    const wasOpen = state.open.includes(number);
    state.open = wasOpen ? state.open.filter((it) => it !== number) : [...state.open, number];
    const detail = !wasOpen && (await detailOf(number));
    const shown = state.open.includes(number) && listing.isConnected && detail;
    unfold(rows.get(number), shown);
    return shown;
  }

  async function toggleInSight() {
    const detail = await toggle();
    if (detail) {
      detail.scrollIntoView({ block: "nearest" });
      detail.previousElementSibling.scrollIntoView({ block: "nearest" });
    }
  }

  // A click scrolls nothing, so that the next one finds the same line under the mouse.
  listing.addEventListener("click", (event) => {
    const row = event.target.closest(".row");
    // The first half of a double click may have been on a link to here.
    const isStray = event.detail > 1 && !row?.ariaCurrent;
    if (row && !isStray && isPlainClick(event) && getSelection().isCollapsed) {
      event.preventDefault();
      move(Number(row.dataset.line));
      if (!event.target.closest("a")) {
        toggle();
      }
    }
  });
  const byLine = (by) => move(numbers[numbers.indexOf(selected) + by], "nearest");
  listing.addEventListener("keydown", (event) => {
    if (event.target.matches(".row")) {
      dispatchKey(event, {
        Enter: toggleInSight,
        " ": toggleInSight,
        ArrowDown: () => byLine(1),
        ArrowUp: () => byLine(-1),
      });
    }
  });

  const keys = {
    j: () => move(sampled.find((number) => number > selected) ?? sampled[0], "center"),
    k: () => move(sampled.findLast((number) => number < selected) ?? sampled.at(-1), "center"),
  };
  const steps = el(
    "div.steps",
    {},
    stepButton("Hotter", "p", () => byRank(-1)),
    rank,
    stepButton("Colder", "n", () => byRank(1)),
    stepButton("Up", "k", keys.k),
    stepButton("Down", "j", keys.j),
  );
  const element = el(
    hasExecutions ? "div.source.counted" : "div.source",
    {},
    el("div.source-head", {}, fileTitle(file), steps),
    outlineOf(file),
    el("div.listing", {}, el("div.pinned", {}, fileNotice(file, text), rowTitles()), listing),
    strip.element,
  );

  function arrive() {
    listing.append(chunks);
    for (const row of chunks.querySelectorAll('[aria-current], [aria-expanded="true"]')) {
      row.removeAttribute("aria-current");
      unfold(row);
    }
    for (const [number, detail] of opened.filter(([it]) => rows.has(it))) {
      unfold(rows.get(number), detail);
    }
    const anchor = rows.get(state.anchor?.line);
    select(first, !anchor && (state.trail ? "start" : "center"));
    if (anchor) {
      anchor.scrollIntoView();
      scrollBy(0, anchor.getBoundingClientRect().top - state.anchor.top);
    }
  }

  // Chunks that were never seen have only a guess for a height, so a distance would not do.
  function leave() {
    const isSeen = (it) => it.getBoundingClientRect().bottom > innerHeight / 3;
    const chunk = [...chunks.children].find(isSeen) ?? chunks.lastElementChild;
    const inChunk = [...chunk.querySelectorAll(".row")];
    const row = inChunk.find(isSeen) ?? inChunk.at(-1);
    state.anchor = { line: Number(row.dataset.line), top: row.getBoundingClientRect().top };
  }

  return { element, keys, arrive, leave };
}

function stepButton(label, key, onclick) {
  return el("button", { type: "button", onclick }, `${label} `, kbd(key));
}

function fileTitle(file) {
  return el(
    "div.file",
    {},
    el("h2", {}, file.name),
    el(
      "span.sums",
      {},
      file.asked > file.self ? "self with libraries " : "self ",
      el("b", {}, percent(file.cost)),
      " total ",
      el("b", {}, percent(file.total)),
    ),
    el("span.muted", { title: file.location }, file.path),
  );
}

function fileNotice(file, text) {
  const say = (words) => el("p.notice", {}, el("strong", {}, "Warning: "), words);
  if (file.stale) {
    return say(
      `this source has changed since its class was compiled, so figures may stand beside the wrong text: ${file.stale}.`,
    );
  }
  if (!file.location) {
    return say(
      "the source of this file was not found. The warnings of the report say how to supply it.",
    );
  }
  if (!text) {
    return say("only the sampled lines of this file are here, to keep the page small.");
  }
  return file.stripped && say("compiled without line numbers, so only whole methods have figures.");
}
