// Adherence over time, its split by model and harness, and the heat map. Every mark is a link to its sessions.

const DAY_MS = 86400000;
const DAILY_UP_TO_DAYS = 21;
const MONTHLY_FROM_DAYS = 280;
const LABELLED_PERIODS = 8;
const HEAT_MAP_COLUMNS = 36;
const CHART = { height: 216, top: 38, bottom: 186 };

const dateOf = (load) => load.time?.slice(0, 10);
const dated = (loads) => loads.filter((load) => load.week).sort((a, b) => (a.time < b.time ? -1 : 1));

function periodsOf(loads) {
  const days = (Date.parse(dateOf(loads.at(-1))) - Date.parse(dateOf(loads[0]))) / DAY_MS;
  if (days <= DAILY_UP_TO_DAYS) return { unit: "day", length: 1, startOf: dateOf };
  if (days < MONTHLY_FROM_DAYS) return { unit: "week", length: 7, startOf: (load) => load.week };
  return { unit: "month", length: 31, startOf: (load) => load.time.slice(0, 7) };
}

function trendChart(allLoads, selection, versions = []) {
  const loads = dated(allLoads);
  if (!loads.length) return null;
  const { unit, length, startOf } = periodsOf(loads);
  const periods = [...groupBy(loads, startOf)].map(([start, members]) => ({
    start,
    members,
    counts: tallyLoads(members),
  }));
  const first = Date.parse(periods[0].start);
  const span = Date.parse(periods.at(-1).start) + length * DAY_MS - first;
  const position = (time) => (100 * (time - first)) / span;
  const middle = (period) => `${position(Date.parse(period.start) + (length * DAY_MS) / 2)}%`;
  const points = periods.filter((period) => period.counts.judged);
  const floor = points.every(({ counts }) => counts.interval[0] >= 0.5) ? 0.5 : 0;
  const y = (rate) => CHART.bottom - ((rate - floor) / (1 - floor)) * (CHART.bottom - CHART.top);

  const grid = [floor, (floor + 1) / 2, 1].map((rate) => [
    svg("line.grid", { x1: 0, x2: "100%", y1: y(rate), y2: y(rate) }),
    svg("text", { x: -8, y: y(rate) + 4, "text-anchor": "end" }, percent(rate)),
  ]);
  let labelled = -Infinity;
  const dates = periods.map((period) => {
    if (parseFloat(middle(period)) - labelled < (innerWidth < 700 ? 26 : 13)) return null;
    labelled = parseFloat(middle(period));
    const [date, month, year] = day(period.start).split(" ");
    const x = unit === "week" ? `${position(Date.parse(period.start))}%` : middle(period);
    return svg(
      "text",
      { x, y: CHART.bottom + 22, "text-anchor": "middle" },
      unit === "month" ? `${month} ${year}` : `${date} ${month}`,
    );
  });
  const changes =
    versions.length < 2
      ? []
      : versions.map((version, index) => {
          const time = Date.parse(loads.find((load) => load.version === version.id)?.time);
          const x = `${position(time)}%`;
          return (
            !Number.isNaN(time) &&
            svg(
              "a.version",
              { href: sessionsHref({ ...selection, version: version.id }) },
              svg("title", `Version ${index + 1} (${version.id}), first loaded ${day(time)}`),
              svg("line", { x1: x, x2: x, y1: 4, y2: CHART.bottom }),
              svg("text", { x, dx: 5, y: 13 }, `v${index + 1}`),
            )
          );
        });
  const lines = points.slice(1).map((period, index) =>
    svg("line.trend", {
      x1: middle(points[index]),
      y1: y(points[index].counts.rate),
      x2: middle(period),
      y2: y(period.counts.rate),
    }),
  );
  const dots = points.map((period) => {
    const { start, members, counts } = period;
    const x = middle(period);
    const label = `${unit} of ${start}: ${percent(counts.rate)}, ${kept(counts)} in ${plural(sessionCount(members), "session")}`;
    return svg(
      `a.point.${counts.tooFew ? "few" : ""}`,
      { href: sessionsHref({ ...selection, [unit === "week" ? "week" : "date"]: start }), "aria-label": label },
      svg("title", label),
      svg("line", { x1: x, x2: x, y1: y(counts.interval[0]), y2: y(counts.interval[1]) }),
      svg("circle", { cx: x, cy: y(counts.rate), r: 4 }),
      span / (length * DAY_MS) <= LABELLED_PERIODS &&
        svg("text", { x, y: y(counts.interval[1]) - 9, "text-anchor": "middle" }, percent(counts.rate)),
    );
  });
  return section(
    "Adherence over time",
    `By ${unit}, with 95% intervals. A hollow point has too few cases to act on.`,
    h(".card.chart", svg("svg", { height: CHART.height, width: "100%" }, grid, dates, changes, lines, dots)),
  );
}

/** The columns that say how a set of loads did. `selectionOf` names the sessions behind a row. */
function rateColumns(selectionOf) {
  const behind = (row, verdict, ...content) =>
    h("a", { href: sessionsHref({ ...selectionOf(row), verdict }) }, content);
  const rate = ({ counts }) => [
    h(`b.${counts.tooFew ? "muted" : ""}`, percent(counts.rate)),
    h("small", counts.judged ? dotted(kept(counts), counts.tooFew && "too few") : ""),
  ];
  return [
    ["Sessions", "numeric.minor", (row) => behind(row, null, number(sessionCount(row.loads)))],
    [
      "Fails",
      "numeric",
      (row) => (row.counts.FAIL ? behind(row, "FAIL", h("b.failing", number(row.counts.FAIL))) : h("span.muted", "0")),
    ],
    ["Adherence", "adherence", (row) => behind(row, row.counts.judged ? "FAIL,PASS" : null, rate(row))],
    ["Coverage", "coverage.wide", (row) => behind(row, null, verdictBar(row.counts), h("small", coverage(row.counts)))],
  ];
}

const DIMENSIONS = {
  model: (load) => load.model ?? "unknown",
  harness: (load) => load.session.harness,
  version: (load) => load.version,
  week: (load) => load.week,
};

function splitTable(heading, dimension, loads, selection, labelOf = (value) => value) {
  const rows = [...groupBy(loads, DIMENSIONS[dimension])].map(([value, members]) => ({
    value,
    loads: members,
    counts: tallyLoads(members),
  }));
  if (dimension !== "version") rows.sort((a, b) => b.loads.length - a.loads.length);
  const selectionOf = (row) => ({ ...selection, [dimension]: row.value });
  const name = [heading, "name", (row) => h("a", { href: sessionsHref(selectionOf(row)) }, labelOf(row.value))];
  return table([name, ...rateColumns(selectionOf)], rows, 12);
}

function splits(loads, selection) {
  return section(
    "By model and harness",
    null,
    splitTable("Model", "model", loads, selection),
    splitTable("Harness", "harness", loads, selection),
  );
}

function heatCell(finding, load) {
  if (!finding) return h("td");
  const { tone, label } = STANDINGS[standing(finding)];
  const title = `${label} · ${moment(load.time) || load.session.id}`;
  return h(
    "td",
    h(
      `a.cell.${tone}`,
      { href: loadHref(load, { d: finding.directive.id }), title, "aria-label": title, tabindex: -1 },
      icon(tone),
    ),
  );
}

function heatMap(group, loads) {
  const cases = casesByRule(loads);
  const wanted = findingFilter();
  const decided = (finding) => finding.verdict !== "UNRESOLVED";
  const rules = group.rules.filter((rule) => cases.get(rule)?.some(isFiltered() ? wanted : decided));
  if (!rules.length) return isFiltered() ? noMatches() : empty("Every directive is unresolved in every session.");
  const skipped = Math.min(Math.max(0, Number(route().older) || 0), loads.length - 1);
  const end = loads.length - skipped;
  const start = Math.max(0, end - HEAT_MAP_COLUMNS);
  const shown = loads.slice(start, end);
  const heads = shown.map((load, index) => {
    const date = day(load.time).replace(/ \d+$/, "");
    const isNew = index > 0 && load.version !== shown[index - 1].version;
    const title = `${moment(load.time)} · ${load.session.first_prompt || load.session.id}`;
    const repeated = index > 0 && dateOf(load) === dateOf(shown[index - 1]);
    return h(
      `th.column.${isNew ? "changed" : ""}`,
      { scope: "col" },
      h("a", { href: loadHref(load), title, "aria-label": title }, (!repeated && date) || "·"),
    );
  });
  const rows = rules.map((rule) => {
    const byLoad = new Map(cases.get(rule).map((finding) => [finding.load, finding]));
    const counts = tally(cases.get(rule));
    const { id, text } = rule.directive;
    return h(
      "tr",
      h(
        "th.rule",
        { scope: "row" },
        h(
          "a",
          { href: skillHref(group, { version: versionOf(rule.skill), d: id }), title: text },
          !rule.current && [badge("removed"), " "],
          inline(text),
        ),
      ),
      h(
        "td.ratio",
        h(
          "a",
          { href: sessionsHref({ skill: group.slug, d: id }) },
          counts.judged ? `${counts.PASS}/${counts.judged}` : "–",
        ),
      ),
      shown.map((load) => heatCell(byLoad.get(load), load)),
    );
  });
  const turn = (label, older, possible) => possible && h("a.button", { href: href({ ...route(), older }) }, label);
  const hidden = isFiltered() ? 0 : group.rules.length - rules.length;
  return [
    h(
      ".pager",
      h(
        "p.muted",
        `Loads ${start + 1}–${end} of ${number(loads.length)}, oldest first. `,
        group.versions.length > 1 && "A line marks a change of version. ",
        hidden > 0 && `Left out: ${plural(hidden, "directive")} never resolved.`,
      ),
      turn("Older", skipped + HEAT_MAP_COLUMNS, start > 0),
      turn("Newer", Math.max(0, skipped - HEAT_MAP_COLUMNS), skipped > 0),
    ),
    h(
      `.card.heat.${shown.length <= HEAT_MAP_COLUMNS / 2 ? "roomy" : ""}`,
      h("table", h("thead", h("tr", h("th.rule", "Directive"), h("th.ratio", "Kept"), heads)), h("tbody", rows)),
    ),
  ];
}
