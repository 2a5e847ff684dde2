// The machine instructions of a line, in each piece of compiled code that has some.

import { el } from "./dom.js";
import { count, placeName, quantity, shortName } from "./format.js";
import { part } from "./parts.js";
import { profile } from "./profile.js";
import { timeFrame } from "./times.js";
import { heatBar, hint, placeLink } from "./widgets.js";

const MOST_PIECES = 8;
const NEIGHBOURS = 2;
const MARKS = {
  exact: ["=", "The line is exact"],
  inferred: ["~", "The line is inferred"],
  jvm: ["?", "The line is the JVM's"],
};

/** A line's instructions are those that have its samples, its own, and those inlined through it. */
export async function instructionsSection(file, line) {
  const code = await part("code");
  const key = `${file}:${line}`;
  const through = code.paths.map((path) => path.some((at) => at.file === file && at.line === line));
  const all = code.pieces
    .map((piece) => {
      const { self, times, addresses } = piece.shares[key] ?? { self: 0, addresses: [] };
      const isOwn = (instruction) =>
        through[instruction.path] || addresses.includes(instruction.address);
      return { piece, self, times, isOwn };
    })
    .filter(({ piece, isOwn }) => piece.regions.some((region) => region.some(isOwn)));
  const figures = all.flatMap((entry) => [entry, ...entry.piece.regions.flat()]);
  const frame = timeFrame(
    "Instructions",
    figures.map((it) => [it.self, it.times]),
  );
  const ran = ({ piece }) => piece.regions.flat().some((it) => frame.weight(it.self, it.times) > 0);
  const found = all
    .filter((entry) => !frame.follows || ran(entry))
    .map((entry) => ({ ...entry, self: frame.weight(entry.self, entry.times) }))
    .sort((a, b) => b.self - a.self);
  const row = profile.files[file].lines.get(line);
  const self = (frame.follows ? row : row?.whole)?.self ?? 0;
  const rest = found.reduce((left, entry) => left - entry.self, self);
  if (found.length === 0 && (rest === 0 || code.pieces.length === 0)) {
    return undefined;
  }
  const where = code.whole
    ? "the profile does not hold"
    : "this page leaves out; hotline annotate --assembly prints all that the profile holds";
  return el(
    "section.instructions",
    {},
    frame.title,
    found.slice(0, MOST_PIECES).map((entry, i) => pieceOf(entry, code.paths, frame, i === 0)),
    found.length > MOST_PIECES &&
      hint(`and ${count(found.length - MOST_PIECES)} colder pieces of code`),
    rest > 0 &&
      hint(
        `Of its self, ${quantity(rest)}: in the interpreter, in native code, or in code that ${where}.`,
      ),
  );
}

function pieceOf({ piece, self, isOwn }, paths, frame, open) {
  // The wrapper of a native method has no lines, and neither compiler made it.
  const hasLines = piece.regions.flat().some(({ path }) => paths[path].length > 0);
  const title = el(
    "summary",
    {},
    hasLines && ["C1", "C2"].includes(piece.tier) && el("span.tag", {}, piece.tier),
    el("span", { title: piece.method }, shortName(piece.method)),
    self > 0 && el("span.muted", {}, `${frame.percent(self)} is on this line`),
  );
  const details = el("details", { open: open && "" }, title);
  const fill = () => details.append(instructionTable(piece.regions, isOwn, paths, frame));
  if (open) {
    fill();
  } else {
    details.addEventListener("toggle", fill, { once: true });
  }
  return details;
}

function instructionTable(regions, isOwn, paths, frame) {
  const runs = regions
    .flatMap((region) => runsOf(region, isOwn))
    .map((run) => run.map((it) => ({ ...it, self: frame.weight(it.self, it.times) })));
  const most = runs
    .flat()
    .filter(isOwn)
    .reduce((hottest, instruction) => Math.max(hottest, instruction.self), 0);
  const rows = runs.map((run, i) => [
    i > 0 && el("tr.gap", {}, el("td", { colspan: 2 }), el("td", { colspan: 4 }, "⋯")),
    run.map((instruction) =>
      instructionRow(instruction, isOwn(instruction), paths[instruction.path], most, frame),
    ),
  ]);
  const label = { "aria-label": "Instructions" };
  const box = el("div.assembly", { tabindex: 0 }, el("table", label, el("tbody", {}, rows)));
  const hottest = runs
    .flat()
    .findIndex((instruction) => isOwn(instruction) && instruction.self === most);
  // It has no size, and so cannot scroll, until it is in the page.
  const shown = new ResizeObserver(() => {
    shown.disconnect();
    const row = box.querySelectorAll("tr:not(.gap)")[hottest];
    box.scrollTop = (row?.offsetTop ?? 0) - box.clientHeight / 2;
  });
  shown.observe(box);
  return box;
}

/** The stretches of a region that are the line's own, each with a few neighbours. */
function runsOf(region, isOwn) {
  const own = region.map(isOwn);
  const runs = [[]];
  region.forEach((instruction, i) => {
    if (own.slice(Math.max(0, i - NEIGHBOURS), i + NEIGHBOURS + 1).includes(true)) {
      runs.at(-1).push(instruction);
    } else {
      runs.push([]);
    }
  });
  return runs.filter((run) => run.length > 0);
}

function instructionRow({ address, text, self, placement }, own, path, most, frame) {
  const [, mnemonic, operands] = /^(\S*)\s*(.*)$/s.exec(text);
  const [mark, meaning] = MARKS[placement];
  const calls = path.map((at) => placeName(at.fileName, at.line)).join(" › ");
  return el(
    own ? "tr.own" : "tr",
    {},
    el("td.figure", {}, self > 0 && frame.percent(self)),
    el("td.heat", {}, heatBar(self, most)),
    el("td.address", {}, address),
    el("td.mnemonic", {}, mnemonic),
    el("td.operands", {}, operands),
    el(
      "td",
      { title: calls },
      el("abbr", { title: meaning }, mark),
      path.length > 0 && placeLink(path.at(-1)),
    ),
  );
}
