// A page may hold several events. The address names the one that is shown, and a change loads the
// page anew, so that every other module knows only one profile.

const buttons = [...document.querySelectorAll("#events button")];
const asked = new URLSearchParams(location.search).get("event");
const shownIndex = Math.max(
  0,
  buttons.findIndex((button) => button.value === asked),
);

/** What the names of the shown event's parts begin with. */
export const eventPrefix = shownIndex > 0 ? `${asked}-` : "";

function showEvent(button) {
  const address = new URL(location.href);
  address.searchParams.set("event", button.value);
  location.assign(address);
}

export function showNextEvent() {
  if (buttons.length > 0) {
    showEvent(buttons[(shownIndex + 1) % buttons.length]);
  }
}

buttons.forEach((button, index) => {
  button.ariaPressed = index === shownIndex;
  button.addEventListener("click", () => showEvent(button));
});
if (shownIndex > 0) {
  document.getElementById("intro").replaceWith(document.getElementById(`intro-${asked}`).content);
}
if (!document.querySelector("#cautions > .warning")) {
  document.querySelector(".tools .caution")?.remove();
}
