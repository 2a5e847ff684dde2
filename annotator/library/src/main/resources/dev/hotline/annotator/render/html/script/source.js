// The view of one source file, with a selected line that can be unfolded.

import { lineDetail } from "./detail.js";
import { dispatchKey, el } from "./dom.js";
import { count, percent } from "./format.js";
import { outlineOf } from "./outline.js";
import { part } from "./parts.js";
import { fragmentOf, hasExecutions, ranked } from "./profile.js";
import { rowTitles, sourceRows } from "./rows.js";
import { heatStrip } from "./strip.js";
import { kbd } from "./widgets.js";

/** `byRank` goes some steps through the hottest lines of all files. */
export async function sourceView(file, byRank) {
  const text = await part(`source-${file.id}`);
  const { element: listing, rows } = sourceRows(file, text);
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
    const place = ranked.indexOf(file.lines.get(selected)) + 1;
    rank.textContent =
      place > 0 ? `Rank ${count(place)} of ${count(ranked.length)}` : "Not a hot line";
    row.focus({ preventScroll: true });
    if (block) {
      row.scrollIntoView({ block });
    }
  }

  /** A move within the file changes the address, and adds nothing for the back button to undo. */
  function move(number, block) {
    if (number !== undefined) {
      history.replaceState(null, "", fragmentOf(file.id, number));
      select(number, block);
    }
  }

  async function toggle() {
    const row = rows.get(selected);
    const open = row.ariaExpanded !== "true";
    row.ariaExpanded = String(open);
    const detail = open && (await lineDetail(file, selected));
    if (row.nextElementSibling?.matches(".detail")) {
      row.nextElementSibling.remove();
    }
    if (detail && row.ariaExpanded === "true") {
      row.after(detail);
      detail.scrollIntoView({ block: "nearest" });
      row.scrollIntoView({ block: "nearest" });
    }
  }

  listing.addEventListener("click", (event) => {
    const row = event.target.closest(".row");
    if (row && !event.target.closest("a") && getSelection().isCollapsed) {
      move(Number(row.dataset.line));
      toggle();
    }
  });
  const byLine = (by) => move(numbers[numbers.indexOf(selected) + by], "nearest");
  listing.addEventListener("keydown", (event) => {
    if (event.target.matches(".row")) {
      dispatchKey(event, {
        Enter: toggle,
        " ": toggle,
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
  return { element, keys, select };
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
      "self ",
      el("b", {}, percent(file.self)),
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
