// The data lies packed in script elements, and each part is unpacked when it is first needed.

import { eventPrefix } from "./events.js";

const unpacked = new Map();

/** The value of a part, or undefined if the page has none of that name. */
export function part(name) {
  if (!unpacked.has(name)) {
    unpacked.set(name, unpack(elementOf(eventPrefix + name)));
  }
  return unpacked.get(name);
}

/** Events share the parts that are equal, such as their sources. */
function elementOf(name) {
  const element = document.getElementById(`part-${name}`);
  return element?.dataset.sameAs ? elementOf(element.dataset.sameAs) : element;
}

async function unpack(element) {
  if (!element) {
    return undefined;
  }
  const text = atob(element.textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    bytes[i] = text.charCodeAt(i);
  }
  return await new Response(
    new Response(bytes).body.pipeThrough(new DecompressionStream("gzip")),
  ).json();
}
