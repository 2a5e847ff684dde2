// A list that can be sorted by its figures, and that grows a page at a time.

import { el } from "./dom.js";
import { count } from "./format.js";

/**
 * Each column has a title, a class, a function that makes a row's cell and, if it can be sorted by,
 * the name of a figure. The rows come sorted by the first such figure. The view's state keeps the
 * order and the length, under the label.
 */
export function table(label, columns, given, state, pageSize = 100) {
  state[label] ??= { figure: columns.find((column) => column.figure).figure, length: pageSize };
  const kept = state[label];
  let rows;
  const body = el("tbody", { onclick: followRow });
  const more = el("button.more", {
    type: "button",
    onclick: () => {
      kept.length += Math.max(pageSize, kept.length);
      grow()?.querySelector("a")?.focus();
    },
  });
  const heads = columns.map((column) =>
    el(
      `th.${column.kind}`,
      { scope: "col" },
      column.figure
        ? el("button", { type: "button", onclick: () => sort(column.figure) }, column.title)
        : column.title,
    ),
  );

  function sort(figure) {
    kept.figure = figure;
    rows = given.toSorted((a, b) => (b[figure] ?? -1) - (a[figure] ?? -1));
    body.replaceChildren();
    grow();
  }

  /** Returns the first row that it added. */
  function grow() {
    const shown = body.childElementCount;
    for (const row of rows.slice(shown, kept.length)) {
      const cells = columns.map((column) => el(`td.${column.kind}`, {}, column.cell(row)));
      body.append(el("tr", {}, cells));
    }
    heads.forEach((head, i) => {
      head.ariaSort = columns[i].figure === kept.figure ? "descending" : null;
    });
    more.hidden = body.childElementCount === rows.length;
    more.textContent = `Show more (${count(body.childElementCount)} of ${count(rows.length)})`;
    return body.children[shown];
  }

  sort(kept.figure);
  return el(
    "div.card",
    {},
    el("table.list", { "aria-label": label }, el("thead", {}, el("tr", {}, heads)), body),
    more,
  );
}

/** The whole row is as good as its link, except to someone who is selecting its text. */
function followRow(event) {
  if (!event.target.closest("a") && getSelection().isCollapsed) {
    const link = event.target.closest("tr")?.querySelector("a");
    link?.focus({ preventScroll: true });
    link?.click();
  }
}

/** The keys that move through the rows of all the lists in an element. */
export function rowKeys(element) {
  const step = (by) => {
    const links = [...element.querySelectorAll("tbody a")].filter(
      (a) => !a.closest("details:not([open])"),
    );
    const next =
      links[links.indexOf(document.activeElement) + by] ?? links[by > 0 ? links.length - 1 : 0];
    next?.focus({ preventScroll: true });
    next?.scrollIntoView({ block: "nearest" });
  };
  return { j: () => step(1), k: () => step(-1) };
}
