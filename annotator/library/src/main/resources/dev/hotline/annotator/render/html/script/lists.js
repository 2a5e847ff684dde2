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
import { fragmentOf, hasExecutions, hottestLineOf, profile } from "./profile.js";
import { excerpt } from "./syntax.js";
import { rowKeys, table } from "./table.js";
import { heatBar, hint, kbd } from "./widgets.js";

const RESULTS_PER_PAGE = 15;

function selfColumns(all) {
  return [
    {
      title: "Self",
      kind: "figure.self",
      figure: "self",
      cell: (row) => row.self > 0 && percent(row.self),
    },
    { title: "", kind: "heat", cell: (row) => heatBar(row.self, all[0].self) },
    { title: AMOUNT_TITLE, kind: "figure.minor", cell: (row) => row.self > 0 && amount(row.self) },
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

function lineTable(rows, pageSize) {
  const each = (row) => (row.nanosEach === undefined ? "" : duration(row.nanosEach));
  const timed = profile.lines.some((row) => row.nanosEach !== undefined);
  const columns = [
    ...selfColumns(profile.lines),
    {
      title: "Error",
      kind: "figure.minor.error",
      cell: (row) => row.self > 0 && `±${points(row.error)}`,
    },
    TOTAL_COLUMN,
    ...countColumns("Executions"),
    ...(timed ? [{ title: "Each", kind: "figure.minor", figure: "nanosEach", cell: each }] : []),
    { title: "Line", kind: "place", cell: lineLink },
    { title: "Source", kind: "text", cell: lineText },
  ];
  return table("Lines", columns, rows, pageSize);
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

function methodTable(rows, pageSize) {
  const link = (row) =>
    el(
      "a",
      { href: fragmentOf(row.file, row.line), title: row.name },
      el("span", {}, shortName(row.name)),
    );
  const signature = (row) => el("span.muted", { title: row.signature }, row.signature);
  const columns = [
    ...selfColumns(profile.methods),
    TOTAL_COLUMN,
    ...countColumns("Calls"),
    { title: "Method", kind: "place.wide", cell: link },
    { title: "Signature", kind: "text", cell: signature },
  ];
  return table("Methods", columns, rows, pageSize);
}

function fileTable(rows, pageSize) {
  const link = (row) =>
    el("a", { href: fragmentOf(row.id, hottestLineOf(row)) }, el("span", {}, row.name));
  const state = (row) => (row.stale ? " (changed since)" : row.location ? "" : " (no source)");
  const columns = [
    ...selfColumns(profile.files),
    TOTAL_COLUMN,
    { title: "File", kind: "place.wide", cell: link },
    { title: "Path", kind: "text", cell: (row) => el("span.muted", {}, row.path + state(row)) },
  ];
  return table("Files", columns, rows, pageSize);
}

function listView(...content) {
  const element = el("div.page", {}, content);
  return { element, keys: rowKeys(element) };
}

function heading(title, ...more) {
  return el("div.heading", {}, el("h2", {}, title), hint(...more));
}

function elsewhere() {
  const rows = profile.other.map((row) =>
    el("li.chip", {}, `${row.name} `, el("b", {}, percent(row.self))),
  );
  return rows.length > 0 && el("ul.chips", {}, el("li.muted", {}, "On no listed line"), rows);
}

export function linesView() {
  return listView(
    heading(
      "Hottest lines",
      `By ${profile.measure}. Click one, or press `,
      kbd("n"),
      " to go through them.",
    ),
    elsewhere(),
    lineTable(profile.lines),
  );
}

export function methodsView() {
  return listView(
    heading("Hottest methods", "Each leads to its hottest line."),
    methodTable(profile.methods),
  );
}

export function filesView() {
  return listView(
    heading("Hottest files", "Each leads to its hottest line."),
    fileTable(profile.files),
  );
}

/** What has all the words of a query, in any order and any case. */
export function searchView(query) {
  const words = query.toLowerCase().split(/\s+/);
  const section = (title, all, textOf, tableOf) => {
    const rows = all.filter((row) => {
      const text = textOf(row).toLowerCase();
      return words.every((word) => text.includes(word));
    });
    return rows.length > 0
      ? [heading(title, `${count(rows.length)} found`), tableOf(rows, RESULTS_PER_PAGE)]
      : [];
  };
  const lineWords = (row) =>
    `${profile.files[row.file].path}:${row.line} ${row.method} ${row.text}`;
  const found = [
    ...section(
      "Files",
      profile.files,
      (row) => `${row.path} ${row.path.replaceAll("/", ".")}`,
      fileTable,
    ),
    ...section("Methods", profile.methods, (row) => row.name, methodTable),
    ...section("Lines", profile.lines, lineWords, lineTable),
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
