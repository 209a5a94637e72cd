// Keyboard navigation. The template's help dialog lists these keys.

const STOPS = ".entry, .step, .table tbody tr";

function moveFocus(direction, selector = STOPS) {
  const stops = [...byId("main").querySelectorAll(selector)];
  const here = document.activeElement.closest(STOPS);
  const side = direction > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const ahead = here ? stops.filter((stop) => here.compareDocumentPosition(stop) & side) : stops;
  const next = ahead.at(direction > 0 ? 0 : -1);
  if (!next) return;
  (next.matches(".step") ? next : next.querySelector("button, a")).focus({ preventScroll: true });
  (next.querySelector(".row") ?? next).scrollIntoView({ block: "nearest" });
}

/** Clicks a control in the drawer of the finding that has the focus. */
function pressInFinding(selector) {
  const entry = document.activeElement.closest(".entry");
  if (entry && !entry.matches(".open")) entry.querySelector("button.margin").click();
  entry?.querySelector(selector)?.click();
}

function moveInSidebar(direction) {
  const items = [...document.querySelectorAll("#contents .item")];
  items[items.findIndex((item) => item.hasAttribute("aria-current")) + direction]?.click();
}

const openTab = (index) => document.querySelectorAll(".tab")[index]?.click();

const KEYS = {
  j: () => moveFocus(1),
  k: () => moveFocus(-1),
  n: () => moveFocus(1, ".entry.fail, .step.blamed"),
  p: () => moveFocus(-1, ".entry.fail, .step.blamed"),
  e: () => pressInFinding(".evidence .step-link, .step-link"),
  b: () => document.querySelector(".return")?.click(),
  c: () => pressInFinding("[data-mark=confirmed]"),
  d: () => pressInFinding("[data-mark=dismissed]"),
  "]": () => moveInSidebar(1),
  "[": () => moveInSidebar(-1),
  1: () => openTab(0),
  2: () => openTab(1),
  3: () => openTab(2),
  4: () => openTab(3),
  "/": () => byId("search")?.focus(),
  t: () => byId("theme").click(),
  "?": () => byId("help").showModal(),
  Escape: () => document.activeElement.closest(".entry.open")?.querySelector("button.margin").click(),
};

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || byId("help").open) return;
  if (event.target.matches("input, select")) {
    if (event.key !== "Escape") return;
    event.preventDefault();
    event.target.closest(".entry")?.querySelector("button.margin").focus();
    event.target.blur();
  } else if (Object.hasOwn(KEYS, event.key)) {
    event.preventDefault();
    KEYS[event.key]();
  }
}
