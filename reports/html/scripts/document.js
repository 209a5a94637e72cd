// The skill's own text as the report: a result in the margin beside each directive, and prose left plain.
//
// An entry is { directive, tone, margin(), remark(), summary(), details() }. One session's findings and
// many sessions' rates are both shown as entries.

const PROSE = ["text", "item", "quote"];
const FIRST_SCREEN_LINES = 24;

const fileLine = (skill, line) => line + (skill.line_offset ?? 0);

function entryRow(entry, line, content) {
  const { directive } = entry;
  const drawer = h(".drawer", { hidden: true });
  const toggle = h("button.margin", { type: "button", "aria-expanded": "false" }, entry.margin());
  const result = toggle.textContent;
  toggle.setAttribute("aria-label", `${result}: ${directive.text}`);
  const row = h(
    ".row.directive",
    toggle,
    h("span.line", line),
    h(".content", content, entry.summary?.()),
    h(".remark", { "data-label": result }, entry.remark()),
  );
  const element = h(`.entry.${entry.tone}`, { "data-directive": directive.id }, row, drawer);
  element.setOpen = (open) => {
    replace(drawer, open && entry.details());
    drawer.hidden = !open;
    element.classList.toggle("open", open);
    toggle.setAttribute("aria-expanded", open);
  };
  row.addEventListener("click", (event) => {
    // A click that ends a selection of text is not meant to open anything.
    if (event.target.closest("a") || (!toggle.contains(event.target) && String(getSelection()))) return;
    const open = drawer.hidden;
    element.setOpen(open);
    remember({ d: open && directive.id });
    toggle.focus({ preventScroll: true });
  });
  return element;
}

function plainRow(block, tone, from, to) {
  const numbered = !from && (block.text !== undefined || block.cells);
  return h(
    `.row.is-${block.type}.${tone ?? ""}`,
    h("span.margin"),
    h("span.line", numbered && block.line),
    h(".content", blockElement(block, from, to)),
  );
}

/** Where each directive starts within a paragraph, or null when their words cannot be told apart there. */
function sentenceStarts(block, entries) {
  if (!PROSE.includes(block.type)) return null;
  const starts = [];
  for (const { directive } of entries) {
    const start = block.text.indexOf(directive.text.slice(0, 32), starts.length ? starts.at(-1) + 1 : 0);
    if (start < 0) return null;
    starts.push(start);
  }
  return starts;
}

/** A paragraph that holds several directives is broken before each, so that every verdict stands beside its own words. */
function directiveRows(block, entries) {
  const starts = sentenceStarts(block, entries);
  if (!starts) {
    const own = (entry) => h(".md-text.restated", inline(entry.directive.text));
    const whole = entries.length === 1 && (block.text || block.cells);
    if (whole) return entryRow(entries[0], block.line, blockElement(block));
    return [plainRow(block), entries.map((entry) => entryRow(entry, "", own(entry)))];
  }
  // A short label, such as "Note:", stays with the directive that it introduces.
  if (starts[0] < WRAPPED_LENGTH) starts[0] = 0;
  const rows = entries.map((entry, index) =>
    entryRow(entry, starts[index] ? "" : block.line, blockElement(block, starts[index], starts[index + 1])),
  );
  return [starts[0] > 0 && plainRow(block, null, 0, starts[0]), rows];
}

/** Entries under their own wording: the Findings view, a filtered text, and a report that holds no skill text. */
function entryList(skill, entries) {
  return entries.map((entry) => {
    const { text, lines } = entry.directive;
    return entryRow(entry, fileLine(skill, lines[0]), h(".md-text", inline(text)));
  });
}

/** In a long text the failures are out of sight, so they are listed above it. */
function failureIndex(skill, entries) {
  const failing = entries.filter((entry) => entry.tone === "fail");
  const listed = failing.filter(({ directive }) => !failing.some((other) => other.directive.id === directive.same_as));
  if (listed.every(({ directive }) => directive.lines[0] <= FIRST_SCREEN_LINES)) return null;
  const row = (entry) => {
    const { id, text, lines } = entry.directive;
    const target = href({ ...route(), d: id });
    // The address may already name this finding, and then the browser reports no change.
    const onclick = () => location.hash === target && navigate();
    return h(
      "a.case",
      { href: target, onclick },
      entry.margin(),
      h("span.when", fileLine(skill, lines[0])),
      h("span.words", inline(text)),
    );
  };
  const list = h("div");
  return h("nav.card.failure-index", { "aria-label": "Failures" }, list, paged(list, listed, row, 5));
}

function skillDocument(skill, entries) {
  const waiting = [...entries].sort((a, b) => a.directive.lines[0] - b.directive.lines[0]);
  if (!entries.length && isFiltered()) return noMatches();
  if (!skill.body || isFiltered()) {
    return entries.length
      ? h(".document.listed", entryList(skill, waiting))
      : empty("The report holds no text for this entry.");
  }
  let failsUntil = 0;
  let next = 0;
  const rows = (skill.blocks ??= blocksOf(skill.body)).map((block) => {
    block.line = fileLine(skill, block.first);
    const here = [];
    while (waiting[next]?.directive.lines[0] <= block.last) here.push(waiting[next++]);
    if (!here.length) return plainRow(block, block.first <= failsUntil && "continues-fail");
    failsUntil = here.at(-1).tone === "fail" ? here.at(-1).directive.lines[1] : 0;
    return directiveRows(block, here);
  });
  return [failureIndex(skill, waiting), h(".document", rows, entryList(skill, waiting.slice(next)))];
}
