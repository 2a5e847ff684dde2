// Every line, method and file of the report, and the addresses of their lines.

import { part } from "./parts.js";

// The stacks are unpacked meanwhile.
export const [profile] = await Promise.all([part("index"), part("stacks")]);

export const hasExecutions = profile.lines.some((line) => line.executions !== undefined);

profile.files.forEach((file, id) => {
  file.id = id;
  file.lines = new Map();
});
for (const line of profile.lines) {
  profile.files[line.file].lines.set(line.line, line);
}

/** The fragment of a line, as in #com/acme/Scan.java:42. */
export function fragmentOf(fileId, line) {
  return `#${profile.files[fileId].path.split("/").map(encodeURIComponent).join("/")}:${line}`;
}

/** The file that a decoded fragment names, if the page has it, and the line if it names one. */
export function placeOf(fragment) {
  const [, path, line] = /^(.*?)(?::(\d{1,9}))?$/s.exec(fragment);
  const file = profile.files.find((candidate) => candidate.path === path);
  return file && { file, line: line && Number(line) };
}
