// Parts that several pages share.

const empty = (...words) => h("p.empty", words);

function noMatches() {
  const cleared = Object.fromEntries(FILTERS.map((name) => [name, null]));
  return empty("Nothing matches these filters. ", h("a", { href: href({ ...route(), ...cleared }) }, "Clear them"));
}

function verdictLabel(verdict) {
  const { tone, label } = STANDINGS[verdict];
  return h(`span.verdict.${tone}`, icon(tone), label);
}

function badge(text, tone = "", title = null) {
  return h(`span.badge.${tone}`, { title }, text);
}

function notice(tone, ...words) {
  return h(`.notice.${tone}`, icon(tone), h("div", words));
}

/** A button that copies the command for one session, or only the flags where the command is not known. */
function auditCommand(session, flags) {
  const whole = session?.rerun ? `${session.rerun} ${flags}` : flags;
  return h(
    "button.command",
    { type: "button", title: `Copy: ${whole}`, onclick: () => copy(whole) },
    h("code", `adhere audit … ${flags}`),
  );
}

/** Why findings are UNRESOLVED, and the command that settles them. */
function remedy(cause, session) {
  const { why, flags } = report.remedies[cause] ?? report.remedies["no-judge"];
  return [h("span.muted", `(${cause}) `), why, " ", auditCommand(session, flags)];
}

function unresolvedNotices(loads, session) {
  const open = loads.flatMap((load) => countedFindings(load).filter((each) => standing(each) === "UNRESOLVED"));
  return [...groupBy(open, (finding) => finding.cause ?? "no-judge")].map(([cause, findings]) =>
    notice(
      cause === "no-judge" ? "info" : "warning",
      h("b", `${number(findings.length)} unresolved`),
      " ",
      remedy(cause, session),
    ),
  );
}

/** All the verdicts side by side, so that a high rate on a few checks never looks like a clean run. */
function verdictBar(counts) {
  const shown = Object.keys(STANDINGS).filter((name) => counts[name]);
  const label = shown.map((name) => `${counts[name]} ${STANDINGS[name].label}`).join(", ");
  const parts = shown.map((name) => h(`span.${STANDINGS[name].tone}`, { style: { "flex-grow": counts[name] } }));
  return h("span.bar", { role: "img", "aria-label": label || "No directives", title: label }, parts);
}

const coverage = (counts) => `${number(counts.checked)} of ${number(counts.total)} checked`;
const kept = (counts) => `${number(counts.PASS)} of ${number(counts.judged)} kept`;

function intervalText(counts) {
  if (!counts.judged) return "";
  return counts.tooFew
    ? "too few to rate"
    : `95%\u00a0interval\u00a0${counts.interval.map(percent).join("–").replace("%", "")}`;
}

/** Adherence beside its denominator and all that it leaves out. `control` makes each count a filter or a link. */
function scoreCard(counts, control, pooled = false) {
  const names = Object.keys(STANDINGS).filter((name) => counts[name] || !STANDINGS[name].optional);
  const weak = !counts.judged || (pooled && counts.tooFew);
  const basis = counts.judged ? dotted(kept(counts), pooled && intervalText(counts)) : "no PASS or FAIL";
  return h(
    "section.score",
    { "aria-label": "Adherence and coverage" },
    h(
      ".measure.rate",
      h(".label", "Adherence"),
      h(`.figure.${weak ? "muted" : ""}`, percent(counts.rate)),
      h(".basis", basis),
    ),
    h(
      ".measure.covered",
      h(".label", "Coverage"),
      h(".figure", percent(counts.total ? counts.checked / counts.total : null)),
      h(".basis", coverage(counts)),
    ),
    h(
      ".breakdown",
      verdictBar(counts),
      h(
        ".counts",
        names.map((name) => control(name, [verdictLabel(name), h("b", number(counts[name]))], counts[name])),
      ),
    ),
  );
}

function linkedCount(selection) {
  return (name, content, count) =>
    count
      ? h("a.count", { href: sessionsHref({ ...selection, verdict: name }) }, content)
      : h("span.count.none", content);
}

function filteringCount(name, content, count) {
  const chosen = chosenVerdicts();
  const pressed = chosen.includes(name);
  const onclick = () => {
    const verdict = (pressed ? chosen.filter((each) => each !== name) : [...chosen, name]).join(",");
    remember({ verdict, d: null, view: route().view === "timeline" ? "findings" : route().view });
    redraw();
  };
  const attributes = { type: "button", id: `count-${STANDINGS[name].tone}`, "aria-pressed": String(pressed), onclick };
  return h(`button.count.${count ? "" : "none"}`, attributes, content);
}

function choice(name, label, options, changed) {
  const current = route()[name] ?? "";
  const onchange = (event) => {
    remember({ [name]: event.target.value, d: route().page ? route().d : null });
    changed();
  };
  const known = !current || options.some(([value]) => value === current);
  const all = [["", label], ...options, ...(known ? [] : [[current, current.replaceAll(",", ", ")]])];
  return h(
    `select.${current ? "set" : ""}`,
    { id: `filter-${name}`, "aria-label": label, onchange },
    all.map(([value, text]) => h("option", { value, selected: value === current }, text)),
  );
}

function searchBox(changed, name = "q") {
  const oninput = (event) => {
    remember({ [name]: event.target.value.trim() });
    changed();
  };
  return h("input", {
    type: "search",
    id: "search",
    placeholder: "Search",
    "aria-label": "Search",
    value: route()[name] ?? "",
    oninput,
  });
}

function filterBar(directives, searched) {
  const kinds = [...new Set(directives.map((directive) => directive.kind))].sort();
  return h(
    ".filters",
    { role: "search" },
    choice(
      "verdict",
      "Verdict",
      Object.entries(STANDINGS).map(([name, { label }]) => [name, label]),
      redraw,
    ),
    choice(
      "kind",
      "Kind",
      kinds.map((kind) => [kind, kind]),
      redraw,
    ),
    choice(
      "method",
      "Method",
      [
        ["program", "program"],
        ["llm", "llm"],
      ],
      redraw,
    ),
    searchBox(searched),
  );
}

/** Tabs over one panel. Each view is { name, label, count, draw, controls }. */
function tabbed(views, base) {
  const current = views.find((view) => view.name === route().view) ?? views[0];
  const panel = h(".panel", current.draw());
  const tabs = views.map((view) =>
    h(
      "a.tab",
      { href: href({ ...base, view: view.name }), "data-view": view.name, "aria-current": view === current && "page" },
      view.label,
      view.count !== undefined && h("span.tally", number(view.count)),
    ),
  );
  // Filters carry over to the next tab, and they may have changed since these links were made.
  const onclick = (event) => {
    const tab = event.target.closest(".tab");
    if (tab) tab.href = href({ ...base, ...filters(), view: tab.dataset.view });
  };
  const controls = current.controls?.(() => replace(panel, current.draw()));
  return [h(".toolbar", h("nav.tabs", { "aria-label": "Views", onclick }, tabs), controls), panel];
}

function section(title, note, ...content) {
  return h("section.section", h("header", h("h2", title), note && h("p", note)), content);
}

/** Columns are [heading, class, cell(item)]. */
function table(columns, items, size) {
  const body = h("tbody");
  const more = paged(
    body,
    items,
    (item) =>
      h(
        "tr",
        columns.map(([, name, cell]) => h(`td.${name}`, cell(item))),
      ),
    size,
  );
  const head = h(
    "thead",
    h(
      "tr",
      columns.map(([heading, name]) => h(`th.${name}`, { scope: "col" }, heading)),
    ),
  );
  return h(".card", h("table.table", head, body), more);
}

function facts(...pairs) {
  const shown = pairs.filter((pair) => pair && present([pair[1]]).length);
  return (
    shown.length > 0 &&
    h(
      "dl.facts",
      shown.map(([term, value]) => [h("dt", term), h("dd", value)]),
    )
  );
}

function pageHeader(title, label, ...details) {
  document.title = `${title} · adhere`;
  return h("header.page-header", h(".title", h("h1", title), label), h("p.meta", dotted(...details)));
}

function suggestionBlock({ diagnosis, reason, diff }) {
  const tone = (line) => ({ "+": "added", "-": "removed" })[line[0]] ?? "";
  return h(
    ".suggestion",
    badge(diagnosis),
    " ",
    reason,
    diff &&
      h(
        "pre.diff",
        diff.split("\n").map((line) => h(`.${tone(line)}`, line || " ")),
      ),
  );
}

function suggestionsFor(skill, directive) {
  const own = (each) => each.directive === directive.id && [skill.id, skill.name].includes(each.skill);
  return report.suggestions.filter(own).map(suggestionBlock);
}

function checkText(directive) {
  if (directive.check) {
    return [
      inline(directive.check),
      directive.partial &&
        h("span.muted", " This covers only part of the directive, so a program can fail it but not pass it."),
    ];
  }
  return h("span.muted", "No program check. ", inline(directive.obstacle ?? ""), " ", inline(directive.hint ?? ""));
}

/** What the whole run has to say: notes, and files that could not be read. */
function runNotices() {
  const { notes, problems, gates } = report;
  const list = h("ul.problems");
  const more = paged(list, problems, ({ path, cause }) => h("li", h("code", path), " ", cause));
  return [
    gates.map(({ gate, status, reason }) =>
      notice(
        status === "passed" ? "info" : "warning",
        h("b", `Gate ${status.replaceAll("-", " ")}`),
        " ",
        h("code", gate),
        " ",
        reason,
      ),
    ),
    notes.map((note) => notice("info", inline(note))),
    problems.length > 0 &&
      notice(
        "warning",
        h(
          "details",
          { open: problems.length <= 3 },
          h("summary", `${plural(problems.length, "file")} could not be audited`),
          list,
          more,
        ),
      ),
  ];
}
