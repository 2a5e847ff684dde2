// Syntax colouring. Prism only finds the tokens, and never writes markup.

import { el } from "./dom.js";

const LANGUAGES = new Map([
  ["java", "java"],
  ["kt", "kotlin"],
  ["kts", "kotlin"],
  ["scala", "scala"],
  ["sc", "scala"],
  ["groovy", "groovy"],
  ["gvy", "groovy"],
  ["gradle", "groovy"],
  ["clj", "clojure"],
  ["cljc", "clojure"],
]);

// On a generated line longer than this, Prism's patterns would hold up the page.
const LONGEST_COLOURED = 2000;

/** For each line its tokens, as pairs of a type and a text. */
export function tokensOf(lines, fileName) {
  const extension = /\.(\w+)(?: \[.*)?$/.exec(fileName)?.[1];
  const grammar = Prism.languages[LANGUAGES.get(extension)] ?? {};
  const rows = [[]];
  const add = (token, type) => {
    if (typeof token === "string") {
      token.split("\n").forEach((text, i) => {
        if (i > 0) {
          rows.push([]);
        }
        rows.at(-1).push([type, text]);
      });
    } else if (Array.isArray(token)) {
      for (const inner of token) {
        add(inner, type);
      }
    } else {
      add(token.content, [token.alias ?? token.type].flat()[0]);
    }
  };
  const isLong = (line) => line.length > LONGEST_COLOURED;
  add(Prism.tokenize(lines.map((line) => (isLong(line) ? "" : line)).join("\n"), grammar), "");
  return rows.map((row, i) => (isLong(lines[i] ?? "") ? [["", lines[i]]] : row));
}

export function coloured(tokens) {
  return tokens.map(([type, text]) =>
    type === "" || type === "punctuation" ? text : el(`span.t-${type}`, {}, text),
  );
}

/** One line out of its context. */
export function excerpt(text, fileName) {
  return el("code", {}, coloured(tokensOf([text], fileName)[0]));
}
