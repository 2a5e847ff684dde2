// The figures of every line, method and file, and the addresses of their lines.

import { part } from "./parts.js";

export const profile = await part("index");

/** The lines that have a self, hottest first. */
export const ranked = profile.lines.filter((line) => line.self > 0);

export const hasExecutions = profile.lines.some((line) => line.executions !== undefined);

profile.files.forEach((file, id) => {
  file.id = id;
  file.lines = new Map();
});
for (const line of profile.lines) {
  profile.files[line.file].lines.set(line.line, line);
}

export function hottestLineOf(file) {
  return file.lines.keys().next().value ?? 1;
}

/** The fragment of a line, as in #com/acme/Scan.java:42. */
export function fragmentOf(fileId, line) {
  return `#${profile.files[fileId].path.split("/").map(encodeURIComponent).join("/")}:${line}`;
}

/** The file and the line that a decoded fragment names, if the page has that file. */
export function placeOf(fragment) {
  const [, path, line] = /^(.*?)(?::(\d{1,9}))?$/s.exec(fragment);
  const file = profile.files.find((candidate) => candidate.path === path);
  return file && { file, line: line === undefined ? hottestLineOf(file) : Number(line) };
}
