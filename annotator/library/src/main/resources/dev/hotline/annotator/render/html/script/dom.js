// The page is built with these two alone. Strings become text nodes, so none is ever markup.

/** An element from "tag.class.class", its attributes and its children. Empty values are skipped. */
export function el(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  return filled(document.createElement(tag), classes, attributes, children);
}

export function svg(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return filled(element, classes, attributes, children);
}

function filled(element, classes, attributes, children) {
  if (classes.length > 0) {
    element.setAttribute("class", classes.join(" "));
  }
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) {
      element.style.setProperty(name, value);
    } else if (name.startsWith("on")) {
      element.addEventListener(name.slice(2), value);
    } else if (isPresent(value)) {
      element.setAttribute(name, value);
    }
  }
  for (const child of children.flat(Infinity).filter(isPresent)) {
    element.append(child);
  }
  return element;
}

function isPresent(value) {
  return value !== undefined && value !== null && value !== false;
}

/** Runs the action for an event's key, if there is one and the browser's own keys are not meant. */
export function dispatchKey(event, actions) {
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (!modified && !event.defaultPrevented && Object.hasOwn(actions, event.key)) {
    event.preventDefault();
    actions[event.key]();
  }
}
