// How numbers and names are written.

import { profile } from "./profile.js";
import { sums } from "./sums.js";

const WHOLE = new Intl.NumberFormat("en-US");
const SIGNIFICANT = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });

export function count(number) {
  return WHOLE.format(number);
}

export function duration(nanos) {
  return nanos > 0 && nanos < 1
    ? `${points(nanos)} ns`
    : scaled(nanos, 1000, ["ns", "µs", "ms", "s"]);
}

function scaled(value, step, units) {
  let unit = 0;
  while (unit < units.length - 1 && value >= step ** (unit + 1)) {
    unit++;
  }
  return `${SIGNIFICANT.format(value / step ** unit)} ${units[unit]}`;
}

/** A weight in the profile's unit, for a column that names it. */
export function amount(weight) {
  switch (profile.unit) {
    case "nanoseconds":
      return duration(weight);
    case "bytes":
      return scaled(weight, 1024, ["B", "KiB", "MiB", "GiB", "TiB", "PiB"]);
    default:
      return count(weight);
  }
}

export const AMOUNT_TITLE = { nanoseconds: "Time", bytes: "Bytes" }[profile.unit] ?? "Samples";

/** A weight that stands by itself. */
export function quantity(weight) {
  return amount(weight) + (profile.unit !== "samples" ? "" : weight === 1 ? " sample" : " samples");
}

export function share(weight, all = sums.weight) {
  return all === 0 ? 0 : (100 * weight) / all;
}

/** Of the selected time. */
export function percent(weight) {
  return `${points(share(weight))}%`;
}

/** For a figure that does not follow the selection. */
export function percentOfAll(weight) {
  return `${points(share(weight, profile.weight))}%`;
}

/** A flat profile needs the second decimal to tell its lines apart. */
export function points(value) {
  if (value > 0 && value < 0.005) {
    return "<0.01";
  }
  return value.toFixed(value > 0 && value < 0.995 ? 2 : 1);
}

/** Class.method, without the package. */
export function shortName(qualified) {
  return qualified.replace(/^(?:[\p{L}\p{N}_$]+\.)+(?=[^. ]+\.[^. ]+(?: .*)?$)/u, "");
}

export function placeName(fileName, line) {
  return line === 0 ? fileName : `${fileName}:${line}`;
}
