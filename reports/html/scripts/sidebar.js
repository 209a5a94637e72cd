// The list at the left: what one session audited, or the skills of many.

function sidebarItem(target, current, name, detail, counts, tooFew = false) {
  const failures = counts.FAIL > 0 && h("span.failures", plural(counts.FAIL, "fail"));
  // A plugin's skills share a prefix, which gives way first when the name does not fit.
  const split = Math.max(name.lastIndexOf(":"), name.lastIndexOf("/")) + 1;
  return h(
    "a.item",
    { href: target, "aria-current": current && "page" },
    h("span.name", { title: name }, h("span.namespace", name.slice(0, split)), h("span", name.slice(split))),
    failures,
    h(
      `span.percent.${tooFew || !counts.judged ? "muted" : ""}`,
      { title: tooFew ? `${kept(counts)}: too few for a rate` : kept(counts) },
      tooFew && counts.judged ? `${counts.PASS}/${counts.judged}` : percent(counts.rate),
    ),
    h("small", dotted(detail, coverage(counts))),
  );
}

/** Items under a heading for each source, in the order of SOURCES. */
function bySource(items, sourceOf, itemOf) {
  const groups = groupBy(items, sourceOf);
  return Object.entries(SOURCES).map(
    ([source, [, heading]]) => groups.has(source) && [h("h2", heading), groups.get(source).map(itemOf)],
  );
}

function sessionSidebar(session, current) {
  const item = (load) =>
    sidebarItem(loadHref(load), load === current, load.skill.name, plural(load.events, "event"), tallyLoads([load]));
  return [
    report.many && h("a.place", { href: "#" }, icon("back"), "Overview"),
    h(
      ".session-card",
      h("p.prompt", { title: session.first_prompt }, session.first_prompt || "Session"),
      h("small", dotted([session.harness, " ", session.harness_version], plural(session.steps, "step"))),
      h("small", moment(session.started)),
      h("small.identifier", { title: session.path }, session.id),
    ),
    bySource(session.loads, (load) => load.skill.source, item),
  ];
}

function reportSidebar(current) {
  const item = (group) => {
    const counts = tallyLoads(group.loads);
    return sidebarItem(
      skillHref(group),
      group === current,
      group.name,
      plural(sessionCount(group.loads), "session"),
      counts,
      counts.tooFew,
    );
  };
  const listing = route().page === "sessions";
  return [
    h("a.place", { href: "#", "aria-current": !current && !listing && "page" }, "Overview"),
    h(
      "a.place",
      { href: sessionsHref({}), "aria-current": listing && "page" },
      "Sessions",
      h("span.tally", number(report.sessions.length)),
    ),
    bySource(report.groups, (group) => group.source, item),
  ];
}
