// The views that list lines, methods and files, and the search over all three.

import { el } from "./dom.js";
import {
  AMOUNT_TITLE,
  amount,
  count,
  duration,
  percent,
  placeName,
  points,
  shortName,
} from "./format.js";
import { objectWords } from "./objects.js";
import { fragmentOf, hasExecutions, profile } from "./profile.js";
import { errorOf, hottestLineOf, sums, whyOf } from "./sums.js";
import { excerpt } from "./syntax.js";
import { rowKeys, table } from "./table.js";
import { heatBar, hint, kbd, leftOutHint } from "./widgets.js";

const RESULTS_PER_PAGE = 15;
const OWN_LINES_AT_FIRST = 10;
const LIBRARIES_AT_FIRST = 6;

function selfColumns(all, figure = "self") {
  const some = (write) => (row) => row[figure] > 0 && write(row[figure]);
  return [
    { title: "Self", kind: "figure.self", figure, cell: some(percent) },
    { title: "", kind: "heat", cell: (row) => heatBar(row[figure], all[0][figure]) },
    { title: AMOUNT_TITLE, kind: "figure.minor", cell: some(amount) },
  ];
}

const TOTAL_COLUMN = {
  title: "Total",
  kind: "figure.total",
  figure: "total",
  cell: (row) => percent(row.total),
};

function countColumns(title) {
  const cell = (row) => (row.executions === undefined ? "" : count(row.executions));
  return hasExecutions ? [{ title, kind: "figure.counts.minor", figure: "executions", cell }] : [];
}

function lineColumns(all, figure) {
  const each = (row) => (row.nanosEach === undefined ? "" : duration(row.nanosEach));
  const timed = profile.lines.some((row) => row.nanosEach !== undefined);
  return [
    ...selfColumns(all, figure),
    {
      title: "Error",
      kind: "figure.minor.error",
      cell: (row) => row[figure] > 0 && `±${points(errorOf(row[figure]))}`,
    },
    TOTAL_COLUMN,
    ...countColumns("Executions"),
    ...(timed ? [{ title: "Each", kind: "figure.minor", figure: "nanosEach", cell: each }] : []),
    { title: "Line", kind: "place", cell: lineLink },
    { title: "Source", kind: "text", cell: lineText },
  ];
}

function lineTable(rows, state, pageSize) {
  const columns = lineColumns(sums.lines, "self");
  if (sums.lines.some((line) => line.classes || line.live?.word)) {
    const cell = (line) => line.self > 0 && el("b", {}, objectWords(line, false));
    columns.splice(-1, 0, { title: "Why", kind: "why", cell });
  }
  return table("Lines", columns, rows, state, pageSize);
}

function ownTable(state, pageSize) {
  const columns = lineColumns(sums.own, "asked");
  columns.splice(-1, 0, { title: "Why", kind: "why", cell: whyCell });
  return table("Your lines", columns, sums.own, state, pageSize);
}

function whyCell(line) {
  const { cause = objectWords(line, true), callee, calleeWeight } = whyOf(line);
  return [
    cause && el("b", {}, cause),
    cause && callee && ", ",
    callee && el("span", { title: `${percent(calleeWeight)} is in this callee` }, `in ${callee}`),
  ];
}

function libraryTable(state) {
  const rows = sums.libraries.map(([name, self]) => ({ name, self }));
  const columns = [
    ...selfColumns(rows),
    { title: "Library", kind: "library", cell: (row) => row.name },
  ];
  return table("Libraries", columns, rows, state, LIBRARIES_AT_FIRST);
}

function lineLink(row) {
  const file = profile.files[row.file];
  return el(
    "a",
    {
      href: fragmentOf(row.file, row.line),
      title: `${placeName(file.path, row.line)}, in ${row.method}`,
    },
    el("span", {}, file.name),
    row.line > 0 && `:${row.line}`,
  );
}

function lineText(row) {
  const file = profile.files[row.file];
  if (row.text !== "") {
    return excerpt(row.text, file.name);
  }
  const why = row.line === 0 ? "no line number, " : file.stale ? "the source has changed, " : "";
  return el("span.muted", {}, `${why}in ${shortName(row.method)}`);
}

function methodTable(rows, state, pageSize) {
  const link = (row) =>
    el(
      "a",
      { href: fragmentOf(row.file, hottestLineOf(profile.files[row.file], row)), title: row.name },
      el("span", {}, shortName(row.name)),
    );
  const signature = (row) => el("span.muted", { title: row.signature }, row.signature);
  const columns = [
    ...selfColumns(sums.methods),
    TOTAL_COLUMN,
    ...countColumns("Calls"),
    { title: "Method", kind: "place.wide", cell: link },
    { title: "Signature", kind: "text", cell: signature },
  ];
  return table("Methods", columns, rows, state, pageSize);
}

function fileTable(rows, state, pageSize) {
  const link = (row) =>
    el("a", { href: fragmentOf(row.id, hottestLineOf(row)) }, el("span", {}, row.name));
  const remark = (row) => (row.stale ? " (changed since)" : row.location ? "" : " (no source)");
  const columns = [
    ...selfColumns(sums.files),
    TOTAL_COLUMN,
    { title: "File", kind: "place.wide", cell: link },
    { title: "Path", kind: "text", cell: (row) => el("span.muted", {}, row.path + remark(row)) },
  ];
  return table("Files", columns, rows, state, pageSize);
}

function listView(...content) {
  const untimed = hasExecutions && hint("Executions are those of the whole run.");
  const growth = profile.event === "live" && hint("Growth is that of the whole run.");
  const element = el("div.page", {}, content, sums.range && [untimed, growth, leftOutHint()]);
  return { element, keys: rowKeys(element) };
}

function heading(title, ...more) {
  return el("div.heading", {}, el("h2", {}, title), hint(...more));
}

function elsewhere() {
  const rows = sums.other.map(([name, self]) =>
    el("li.chip", {}, `${name} `, el("b", {}, percent(self))),
  );
  return rows.length > 0 && el("ul.chips", {}, el("li.muted", {}, "On no listed line"), rows);
}

export function linesView(state) {
  const advice = ["Click one, or press ", kbd("n"), " to go through them."];
  const by = `By ${profile.measure}. `;
  if (sums.own.length === 0 && sums.libraries.length === 0) {
    return listView(
      heading("Hottest lines", by, advice),
      elsewhere(),
      lineTable(sums.lines, state),
    );
  }
  const own = profile.oneList
    ? [heading("Your hottest lines", by, advice), ownTable(state, 2 * OWN_LINES_AT_FIRST)]
    : [
        heading("Your lines", `By ${profile.measure}, with what each asked of libraries. `, advice),
        ownTable(state, OWN_LINES_AT_FIRST),
      ];
  const libraries = [
    heading("In libraries", "No line of yours asked for this."),
    libraryTable(state),
  ];
  const anywhere = el(
    "details.anywhere",
    {
      open: (state.anywhere ?? (!profile.oneList || sums.own.length === 0)) && "",
      ontoggle: () => {
        state.anywhere = anywhere.open;
      },
    },
    el("summary", {}, heading("Hottest lines anywhere", "Each with only its own time.")),
    lineTable(sums.lines, state, 50),
  );
  return listView(
    sums.own.length > 0 && own,
    sums.libraries.length > 0 && libraries,
    elsewhere(),
    anywhere,
  );
}

export function methodsView(state) {
  return listView(
    heading("Hottest methods", "Each leads to its hottest line."),
    methodTable(sums.methods, state),
  );
}

export function filesView(state) {
  return listView(
    heading("Hottest files", "Each leads to its hottest line."),
    fileTable(sums.files, state),
  );
}

/** What has all the words of a query, in any order and any case. */
export function searchView(query, state) {
  const words = query.toLowerCase().split(/\s+/);
  const section = (title, all, textOf, tableOf) => {
    const rows = all.filter((row) => {
      const text = textOf(row).toLowerCase();
      return words.every((word) => text.includes(word));
    });
    return rows.length > 0
      ? [heading(title, `${count(rows.length)} found`), tableOf(rows, state, RESULTS_PER_PAGE)]
      : [];
  };
  const lineWords = (row) =>
    `${profile.files[row.file].path}:${row.line} ${row.method} ${row.text}`;
  const found = [
    ...section(
      "Files",
      sums.files,
      (row) => `${row.path} ${row.path.replaceAll("/", ".")}`,
      fileTable,
    ),
    ...section("Methods", sums.methods, (row) => row.name, methodTable),
    ...section("Lines", sums.lines, lineWords, lineTable),
  ];
  return listView(
    found.length > 0
      ? found
      : heading("Nothing found", `No sampled file, method or line has “${query}”.`),
  );
}

export function missingView(fragment) {
  return listView(heading("Not in this report", `It lists no file named “${fragment}”.`));
}
