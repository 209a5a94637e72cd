// The first page of a report on many sessions, and the list of sessions that every number leads to.

function dateRange(loads) {
  const times = dated(loads).map((load) => load.time);
  return times.length > 0 && [...new Set([day(times[0]), day(times.at(-1))])].join(" – ");
}

function skillsTable() {
  const rows = report.groups.map((group) => ({ group, loads: group.loads, counts: tallyLoads(group.loads) }));
  const name = ({ group }) => [
    h("a", { href: skillHref(group) }, group.name),
    group.source !== "skill" && h("small", dotted(SOURCES[group.source][0], group.parent)),
  ];
  return table([["Skill", "name", name], ...rateColumns((row) => ({ skill: row.group.slug }))], rows, 10);
}

function rulesToFix() {
  const cases = new Map(
    [...new Set(report.ranked.map((rule) => rule.group))].map((group) => [group, casesByRule(group.loads)]),
  );
  const rows = report.ranked
    .map((rule) => {
      const findings = cases.get(rule.group).get(rule) ?? [];
      return { rule, loads: findings.map((finding) => finding.load), counts: tally(findings) };
    })
    .filter(({ counts }) => counts.FAIL || counts.prompted);
  const name = ({ rule: { group, skill, directive, current } }) => [
    h("a.clamped", { href: skillHref(group, { version: versionOf(skill), d: directive.id }) }, inline(directive.text)),
    h("small", dotted(group.name, `line ${fileLine(skill, directive.lines[0])}`, !current && "no longer in the skill")),
  ];
  const columns = rateColumns(({ rule }) => ({ skill: rule.group.slug, d: rule.directive.id }));
  return (
    rows.length > 0 &&
    section(
      "Directives to fix first",
      "Missed most often. Those with enough cases come first.",
      table([["Directive", "words", name], ...columns], rows, 5),
    )
  );
}

function neverLoaded() {
  const idle = report.funnel.filter((skill) => skill.offered && !skill.loaded);
  const list = h(".offers");
  const more = paged(
    list,
    idle,
    ({ name, offered }) =>
      h("a.fact", { href: sessionsHref({ offered: name }) }, h("code", name), ` ×${number(offered)}`),
    30,
  );
  return (
    idle.length > 0 && section("On offer, never loaded", "With the number of sessions that offered each.", list, more)
  );
}

function overviewPage() {
  const { counted: loads, sessions, groups } = report;
  const warned = sessions.filter(hasWarnings).length;
  return [
    pageHeader(
      "Overview",
      null,
      h("a", { href: sessionsHref({}) }, plural(sessions.length, "session")),
      plural(groups.filter((group) => group.source === "skill").length, "skill"),
      dateRange(loads),
    ),
    scoreCard(tallyLoads(loads), linkedCount({}), true),
    h(
      ".notices",
      unresolvedNotices(loads),
      warned > 0 &&
        notice(
          "warning",
          h("a", { href: sessionsHref({ warned: "yes" }) }, plural(warned, "session")),
          " with reader warnings or failed loads.",
        ),
      runNotices(),
    ),
    groups.length > 0 && [
      rulesToFix(),
      section("Skills", "Worst first.", skillsTable()),
      trendChart(loads, {}),
      splits(loads, {}),
    ],
    neverLoaded(),
  ];
}

function hasWarnings(session) {
  return session.warnings.length + session.failed_loads.length + Object.keys(session.unknown_records).length > 0;
}

/** One row for each session that fits the address, with its loads and findings that do. */
function selectedSessions(group, rule) {
  const wanted = route();
  const verdicts = chosenVerdicts();
  const query = wanted.q?.toLowerCase();
  const fits = (load) =>
    !load.copy &&
    (!group || load.group === group) &&
    (!wanted.date || load.time?.startsWith(wanted.date)) &&
    Object.entries(DIMENSIONS).every(([name, valueOf]) => !wanted[name] || valueOf(load) === wanted[name]);
  const findingsOf = (load) => countedFindings(load).filter((finding) => !rule || ruleOf(finding) === rule);
  const hasVerdict = (finding) => !verdicts.length || verdicts.includes(standing(finding));
  const narrowed = ["skill", "verdict", "date", ...Object.keys(DIMENSIONS)].some((name) => wanted[name]);
  return report.sessions.flatMap((session) => {
    if ((wanted.warned && !hasWarnings(session)) || (wanted.offered && !session.offered.includes(wanted.offered)))
      return [];
    const loads = session.loads.filter(
      (load) => fits(load) && (!(rule || verdicts.length) || findingsOf(load).some(hasVerdict)),
    );
    const words = () =>
      [session.id, session.first_prompt, session.cwd, ...loads.map((load) => load.skill.name)].join("\n").toLowerCase();
    if ((narrowed && !loads.length) || (query && !words().includes(query))) return [];
    const findings = loads.flatMap(findingsOf);
    return [{ session, loads, counts: tally(findings), cases: rule && findings.filter(hasVerdict) }];
  });
}

function skillNames(loads) {
  return [...new Set(loads.filter(({ skill }) => skill.source === "skill").map(({ skill }) => skill.name))].join(", ");
}

function sessionsTable(group, rule) {
  const rows = selectedSessions(group, rule).sort((a, b) =>
    (b.session.started ?? "").localeCompare(a.session.started ?? ""),
  );
  if (!rows.length) return empty("No session fits this selection.");
  const target = ({ session, loads, cases }) => {
    if (cases) return loadHref(cases[0].load, { d: cases[0].directive.id });
    return loads.length
      ? loadHref(firstToReview(loads), { verdict: route().verdict })
      : href({ session: session.slug });
  };
  const name = (row) => {
    const { session, loads } = row;
    return [
      h("a.clamped", { href: target(row) }, session.first_prompt || session.id),
      h(
        "small",
        dotted(
          moment(session.started),
          hasWarnings(session) && "has warnings",
          session.harness,
          loads[0]?.model,
          !group && skillNames(loads),
        ),
      ),
    ];
  };
  const outcome = ({ cases }) =>
    cases.map((finding) =>
      h(
        "a.outcome",
        { href: loadHref(finding.load, { d: finding.directive.id }) },
        verdictLabel(standing(finding)),
        h("small", inline(finding.reason)),
      ),
    );
  const columns = rule
    ? [["Verdict", "words", outcome]]
    : [
        ["Fails", "numeric", ({ counts }) => (counts.FAIL ? h("b.failing", counts.FAIL) : h("span.muted", "0"))],
        [
          "Adherence",
          "adherence",
          ({ counts }) => [h("b", percent(counts.rate)), h("small", counts.judged ? kept(counts) : "")],
        ],
        ["Coverage", "coverage.wide", ({ counts }) => [verdictBar(counts), h("small", coverage(counts))]],
      ];
  return [
    h(".pager", h("p.muted", { id: "selected" }, plural(rows.length, "session"), ", newest first")),
    table([["Session", "words", name], ...columns], rows, 50),
  ];
}

function sessionsPage() {
  const wanted = route();
  const group = report.groups.find((each) => each.slug === wanted.skill);
  const rule = group?.ruleOf.get(wanted.d);
  const panel = h(".panel", sessionsTable(group, rule));
  const options = (name) => [...new Set(report.counted.map(DIMENSIONS[name]))].sort().map((value) => [value, value]);
  const labels = {
    skill: "skill",
    version: "version",
    week: "week of",
    date: "date",
    offered: "offered",
    warned: "warnings",
  };
  const chips = Object.entries(labels).map(
    ([name, label]) =>
      wanted[name] &&
      h(
        "a.button.chip",
        { href: href({ ...wanted, [name]: null, d: name === "skill" ? null : wanted.d }), title: "Remove" },
        h("span.muted", label),
        wanted[name],
        icon("fail"),
      ),
  );
  return [
    pageHeader(
      "Sessions",
      null,
      rule
        ? h(
            "a",
            { href: skillHref(group, { version: versionOf(rule.skill), d: wanted.d }) },
            inline(rule.directive.text),
          )
        : dateRange(report.counted),
    ),
    h(
      ".toolbar.selection",
      h(
        ".filters",
        chips,
        choice(
          "verdict",
          "Verdict",
          Object.entries(STANDINGS).map(([name, { label }]) => [name, label]),
          redraw,
        ),
        choice("model", "Model", options("model"), redraw),
        choice("harness", "Harness", options("harness"), redraw),
        searchBox(() => replace(panel, sessionsTable(group, rule))),
      ),
    ),
    panel,
  ];
}
