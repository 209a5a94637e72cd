// The page of one skill over many sessions.

const CASES_IN_DRAWER = 5;

const versionOf = (skill) => skill.version || skill.id;

function versionLabel(group, id) {
  return `v${group.versions.findIndex((version) => version.id === id) + 1}`;
}

function caseRow(finding) {
  const { load, directive } = finding;
  return h(
    "a.case",
    { href: loadHref(load, { d: directive.id }) },
    verdictLabel(standing(finding)),
    h("span.when", day(load.time)),
    h("span.words", inline(finding.reason || load.session.first_prompt || load.session.id)),
  );
}

function ruleDetails(rule, directive, cases, counts) {
  const selection = { skill: rule.group.slug, d: directive.id };
  const rank = (finding) => PRECEDENCE.slice(1).concat("aside").indexOf(standing(finding));
  const examples = [...cases]
    .reverse()
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, CASES_IN_DRAWER);
  const linked = linkedCount(selection);
  const seen = Object.keys(STANDINGS).filter((name) => counts[name]);
  return facts(
    ["Adherence", counts.judged > 0 && dotted(h("b", percent(counts.rate)), kept(counts), intervalText(counts))],
    [
      "Verdicts",
      h(
        ".counts",
        seen.map((name) => linked(name, [verdictLabel(name), h("b", number(counts[name]))], counts[name])),
      ),
    ],
    ["Check", checkText(directive)],
    ["Suggestion", suggestionsFor(rule.skill, directive)],
    [
      "Sessions",
      [
        examples.map(caseRow),
        cases.length > examples.length &&
          h("a", { href: sessionsHref(selection) }, `All ${number(cases.length)} loads`),
      ],
    ],
  );
}

function ruleEntry(rule, directive, cases = []) {
  const counts = tally(cases);
  const commonest = ["N/A", "INDETERMINATE", "UNRESOLVED", "prompted", "aside"].sort(
    (a, b) => counts[b] - counts[a],
  )[0];
  const { tone } = STANDINGS[counts.FAIL ? "FAIL" : counts.PASS ? "PASS" : commonest];
  const rate = () =>
    h(
      `span.verdict.${tone}`,
      icon(tone),
      !counts.tooFew && `${percent(counts.rate)} `,
      h("small", `${number(counts.PASS)}/${number(counts.judged)}`),
    );
  const failures = () =>
    h(
      "a.reason",
      { href: sessionsHref({ skill: rule.group.slug, d: directive.id, verdict: "FAIL" }) },
      `Failed in ${number(counts.FAIL)} of ${plural(counts.judged, "load")}`,
    );
  return {
    directive,
    tone,
    margin: () => (counts.judged ? rate() : verdictLabel(commonest)),
    remark: () => dotted(directive.kind, ...new Set(cases.map(methodOf))),
    summary: () =>
      counts.FAIL > 0 &&
      h(".summary", failures(), counts.tooFew && badge("too few to rate"), directive.same_as && badge("repeat")),
    details: () => ruleDetails(rule, directive, cases, counts),
  };
}

function ratedText(group, skill, cases) {
  const wanted = findingFilter();
  const entries = skill.directives.flatMap((directive) => {
    const rule = group.ruleOf.get(directive.id);
    return rule && (!isFiltered() || cases.get(rule)?.some(wanted))
      ? [ruleEntry(rule, directive, cases.get(rule))]
      : [];
  });
  const pick = ({ id }) =>
    h(
      "a.button",
      { href: skillHref(group, { version: id }), title: id, "aria-current": id === versionOf(skill) && "true" },
      versionLabel(group, id),
    );
  return [
    group.versions.length > 1 &&
      h(".pager", h("p.muted", "Each rate covers every version that holds the directive."), group.versions.map(pick)),
    skillDocument(skill, entries),
  ];
}

function unexercised(group, cases) {
  const idle = group.rules.filter((rule) => rule.current && !tally(cases.get(rule) ?? []).exercised);
  const neverDue = (rule) => cases.get(rule)?.every((finding) => finding.verdict === "N/A");
  const list = (title, note, rules) =>
    rules.length > 0 &&
    section(
      [title, h("span.tally", rules.length)],
      note,
      h(
        ".document.listed",
        rules.map((rule) => entryList(rule.skill, [ruleEntry(rule, rule.directive, cases.get(rule))])),
      ),
    );
  const draw = () =>
    idle.length
      ? [
          list(
            "Never came due",
            "N/A in every session. The skill may not need them, or the sessions never reach them.",
            idle.filter(neverDue),
          ),
          list(
            "Never decided",
            "No session shows them kept or broken.",
            idle.filter((rule) => !neverDue(rule)),
          ),
        ]
      : empty("Every directive was kept or broken in some session.");
  return { name: "unexercised", label: "Not exercised", count: idle.length, draw };
}

function skillPage(group) {
  const { loads } = group;
  const selection = { skill: group.slug };
  const cases = casesByRule(loads);
  const skill = group.versions.find((version) => version.id === route().version)?.skill ?? group.latest;
  const controls = (searched) =>
    filterBar(
      group.rules.map((rule) => rule.directive),
      searched,
    );
  const behind = (text, more) => h("a", { href: sessionsHref({ ...selection, ...more }) }, text);
  const trends = () => [
    trendChart(loads, selection, group.versions),
    group.versions.length > 1 &&
      section(
        "By version",
        null,
        splitTable("Version", "version", loads, selection, (id) => [versionLabel(group, id), h("small", id)]),
      ),
    splits(loads, selection),
  ];
  const references = group.references.map(({ path, named, read, uncertain }) => {
    const perhaps = uncertain ? `, and perhaps in ${uncertain} more` : "";
    return h("span.fact", h("code", path), " ", behind(`read in ${read} of ${plural(named, "load")}${perhaps}`));
  });
  return [
    pageHeader(
      group.name,
      badge(SOURCES[group.source][0]),
      behind(plural(sessionCount(loads), "session")),
      behind(plural(loads.length, "load")),
      plural(group.versions.length, "version"),
      group.parent && `from ${group.parent}`,
      dateRange(loads),
    ),
    scoreCard(tallyLoads(loads), linkedCount(selection), true),
    h(".notices", unresolvedNotices(loads)),
    facts(["Reference files", references]),
    tabbed(
      [
        {
          name: "text",
          label: skill.body ? "Skill text" : "Directives",
          draw: () => ratedText(group, skill, cases),
          controls,
        },
        { name: "heat", label: "Heat map", draw: () => heatMap(group, loads), controls },
        { name: "trends", label: "Trends", draw: trends },
        unexercised(group, cases),
      ],
      selection,
    ),
  ];
}
