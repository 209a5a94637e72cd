// Building elements. Every string becomes a text node, so nothing from a transcript is ever parsed as markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const rule of Object.entries(value)) element.style.setProperty(...rule);
    else element.setAttribute(name, value === true ? "" : value);
  }
  for (const child of present(children)) element.append(child);
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}

function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag || "div");
  if (classes.length) element.setAttribute("class", classes.filter(Boolean).join(" "));
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  return fill(element, attributes, rest);
}

/** h("a.button", { href }, "Text"): a tag with classes, optional attributes, then children. */
function h(selector, ...rest) {
  return build((tag) => document.createElement(tag), selector, rest);
}

function svg(selector, ...rest) {
  return build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, rest);
}

function replace(element, ...children) {
  element.replaceChildren();
  return fill(element, {}, children);
}

const byId = (id) => document.getElementById(id);

const ICONS = {
  pass: "M3.5 8.5l3 3 6-7",
  fail: "M4 4l8 8M12 4l-8 8",
  na: "M4 8h8",
  unresolved: "M8 3.75a4.25 4.25 0 1 0 0 8.5 4.25 4.25 0 0 0 0-8.5",
  indeterminate: "M5.5 6a2.5 2.5 0 1 1 3.7 2.2c-.8.4-1.2.9-1.2 1.6M8 12.5v.01",
  prompted: "M8 3.5v5.5M8 12.5v.01",
  aside: "M4.5 12.5l7-9",
  prompt: "M8 2.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M3 13.5c.5-2.3 2.4-3.5 5-3.5s4.5 1.2 5 3.5",
  text: "M3 4.5h10M3 8h10M3 11.5h6",
  call: "M3 4.5l3.5 3.5L3 11.5M8.5 12H13",
  read: "M4 2.5h5l3 3v8H4zM9 2.5v3h3",
  edit: "M3 13l.7-3L11 2.7 13.3 5 6 12.3z",
  search: "M7 3a4 4 0 1 0 0 8 4 4 0 0 0 0-8M10 10l3.5 3.5",
  load: "M4 2.5h8v11l-4-3-4 3z",
  compaction: "M2.5 8h11M5.5 2.5L8 5l2.5-2.5M5.5 13.5L8 11l2.5 2.5",
  subagent: "M4 2.5v4a3 3 0 0 0 3 3h6M10 6.5l3 3-3 3",
  warning: "M8 2.5l6 10.5H2zM8 6.7v2.6M8 11.2v.01",
  info: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 7.5V11M8 5.2v.01",
  back: "M13 8H3M7 4L3 8l4 4",
};

function icon(name) {
  return svg(
    "svg.icon",
    { viewBox: "0 0 16 16", "aria-hidden": "true" },
    svg("path", { d: Object.hasOwn(ICONS, name) ? ICONS[name] : ICONS.call }),
  );
}

const number = (value) => value.toLocaleString("en-US");

function plural(count, noun, nouns = `${noun}s`) {
  return `${number(count)} ${count === 1 ? noun : nouns}`;
}

/** Never rounds to 0% or 100% a rate that is neither. */
function percent(rate) {
  if (rate === null) return "–";
  const rounded = Math.round(rate * 100);
  return `${rate > 0 && rate < 1 ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}

const DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric", timeZone: "UTC" });

function day(time) {
  const date = new Date(time ?? NaN);
  return Number.isNaN(date.getTime()) ? "" : DAY.format(date);
}

function moment(time) {
  return day(time) && `${day(time)}, ${new Date(time).toISOString().slice(11, 16)} UTC`;
}

function dotted(...parts) {
  const dot = () => h("span.dot", { "aria-hidden": "true" }, " · ");
  return parts.filter(Boolean).map((part, index) => [index > 0 && dot(), part]);
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Appends the first rows to `parent`, and returns a button for the rest, so that long lists stay quick. */
function paged(parent, items, rowOf, size = 100) {
  let shown = 0;
  const more = h("button.button.more", { type: "button", onclick: () => extend(Math.max(size, 100)) });
  function extend(count) {
    fill(parent, {}, items.slice(shown, shown + count).map(rowOf));
    shown += count;
    more.hidden = shown >= items.length;
    more.textContent = `Show more (${number(Math.max(0, items.length - shown))} left)`;
  }
  extend(size);
  return more;
}

function announce(message) {
  const toast = replace(byId("toast"), message);
  toast.classList.add("shown");
  clearTimeout(announce.timer);
  announce.timer = setTimeout(() => toast.classList.remove("shown"), 5000);
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    announce("Copied.");
  } catch {
    announce(`This browser does not let the page copy. The text is: ${text}`);
  }
}
