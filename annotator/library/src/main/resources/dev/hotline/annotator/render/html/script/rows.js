// The rows of a source file, each with its figures.

import { el } from "./dom.js";
import { count, percent, quantity, shortName } from "./format.js";
import { fragmentOf, hasExecutions } from "./profile.js";
import { costliest } from "./sums.js";
import { coloured, tokensOf } from "./syntax.js";
import { heatBar } from "./widgets.js";

// The browser lays out, and we colour, only the chunks that come near the screen.
const CHUNK_LINES = 100;

/** The rows by line number, in their order, and the element that holds them. */
export function sourceRows(file, text = []) {
  const beyond = [...file.lines.keys()].filter((number) => number < 1 || number > text.length);
  const numbers = [...beyond, ...text.map((_, i) => i + 1)].sort((a, b) => a - b);
  const most = costliest(file.lines.values())[0]?.cost ?? 0;
  const base = fragmentOf(file.id, "");
  const rows = new Map(
    numbers.map((number) => [number, sourceRow(base, number, text[number - 1], file, most)]),
  );
  let tokens;
  const colourer = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        colourer.unobserve(target);
        tokens ??= tokensOf(text, file.name);
        for (const row of target.querySelectorAll(".row")) {
          row
            .querySelector("code")
            ?.replaceChildren(el("span", {}, coloured(tokens[row.dataset.line - 1] ?? [])));
        }
      }
    },
    { rootMargin: "100% 0px" },
  );
  const element = el("div.rows");
  for (let start = 0; start < numbers.length; start += CHUNK_LINES) {
    const own = numbers.slice(start, start + CHUNK_LINES).map((number) => rows.get(number));
    const chunk = el("div.chunk", { "--rows": own.length }, own);
    element.append(chunk);
    if (text.length > 0) {
      colourer.observe(chunk);
    }
  }
  return { element, rows };
}

function sourceRow(base, number, text, file, most) {
  const line = file.lines.get(number);
  const link = el("a.number", { href: base + number, tabindex: -1 }, number > 0 ? number : "–");
  const code = text === undefined ? standIn(line, file) : el("code", {}, text);
  const attributes = { "data-line": number, tabindex: -1 };
  if (!line) {
    return el("div.row", attributes, link, code);
  }
  return el(
    "div.row.sampled",
    {
      ...attributes,
      "--heat": most > 0 ? line.cost / most : 0,
      role: "button",
      "aria-expanded": "false",
    },
    el("span.self", { title: `Self: ${quantity(line.cost)}` }, line.cost > 0 && percent(line.cost)),
    heatBar(line.cost, most),
    el(
      "span.total",
      { title: `Total: ${quantity(line.total)}` },
      line.total > 0 && percent(line.total),
    ),
    line.executions !== undefined && el("span.executions", {}, count(line.executions)),
    link,
    code,
  );
}

/** For a line whose file is not in the page, or does not reach that far. */
function standIn(line, file) {
  if (line.text !== "") {
    return el("span.stand-in.code", {}, coloured(tokensOf([line.text], file.name)[0]));
  }
  const why = line.line === 0 ? "no line number, " : "";
  return el("span.stand-in.muted", {}, `${why}in ${shortName(line.method)}`);
}

export function rowTitles() {
  return el(
    "div.row.titles",
    { "aria-hidden": "true" },
    el("span.self", {}, "Self"),
    el("span.total", {}, "Total"),
    hasExecutions && el("span.executions", {}, "Executions"),
    el("span.number", {}, "Line"),
  );
}
