// The page of one audited text in one session.

const SOURCES = {
  skill: ["skill", "Skills"],
  reference: ["reference file", "Reference files"],
  agent: ["subagent", "Subagents"],
  instructions: ["instructions", "Instructions"],
  workflow: ["workflow", "Main workflow"],
  plan: ["plan", "Plan"],
};
const ARRIVALS = {
  command: "Invoked by the user",
  read: "Read",
  preload: "Preloaded",
  hook: "Injected by a hook",
  fork: "Forked",
  disk: "Read from disk",
};

function sessionWarnings(session) {
  const unknown = Object.entries(session.unknown_records).map(([type, count]) => `${type} (${count})`);
  return [
    session.warnings.map((warning) => notice("warning", h("b", "Reader warning"), " ", warning)),
    unknown.length > 0 && notice("warning", h("b", "Records not understood"), " ", unknown.join(", ")),
    session.failed_loads.length > 0 &&
      notice("warning", h("b", "Failed to load"), " ", session.failed_loads.join(", ")),
  ];
}

function loadNotices(load) {
  return [
    load.copy && notice("info", "A resume or fork copied this load from another session. It is counted there."),
    load.partial && notice("warning", "The agent received only part of this text."),
    load.drifted &&
      notice("info", "The file on disk now differs from the text that was loaded, which is the one judged here."),
    load.compacted_at &&
      notice(
        "warning",
        "A compaction at ",
        stepLink(load, load.compacted_at),
        " took this text out of the agent's context.",
      ),
    load.notes.map((note) => notice("info", inline(note))),
  ];
}

function loadFacts(load) {
  const references = load.references.map(({ path, step, uncertain }) => {
    const state = uncertain ? "may have been read" : step ? "read" : "not read";
    return h("span.fact", h("code", path), " ", state, step && [" at ", stepLink(load, step)]);
  });
  const tools = Object.entries(load.undeclared_tools).sort((a, b) => b[1] - a[1]);
  const undeclared = tools.map(([tool, count]) => h("span.fact", h("code", tool), ` ×${count}`));
  return facts(
    ["Reference files", references],
    tools.length > 0 && [
      "Also used",
      [undeclared, h("span.muted", "Not declared by the skill. This is information, not a violation.")],
    ],
  );
}

function loadPage(load) {
  const { skill, session } = load;
  const controls = (searched) => filterBar(skill.directives, searched);
  const text = () =>
    skillDocument(
      skill,
      load.findings.filter(findingFilter()).map((finding) => findingEntry(finding)),
    );
  const arrival = ARRIVALS[load.how] ?? "Loaded";
  return [
    pageHeader(
      skill.name,
      badge(SOURCES[skill.source][0]),
      load.load_step
        ? [`${arrival} at `, stepLink(load, load.load_step)]
        : load.how === "disk"
          ? arrival
          : "In force from the start",
      plural(load.events, "event"),
      load.agent !== "main" && `in subagent ${load.agent_type ?? load.agent}`,
      skill.parent && `from ${skill.parent}`,
      load.model,
      skill.path && h("span.path", { title: skill.path }, skill.path.split(/[\\/]/).slice(-3).join("/")),
      report.many && load.group && h("a", { href: skillHref(load.group) }, "All sessions"),
    ),
    scoreCard(tallyLoads([load]), filteringCount),
    h(
      ".notices",
      unresolvedNotices([load], session),
      loadNotices(load),
      sessionWarnings(session),
      !report.many && runNotices(),
    ),
    loadFacts(load),
    tabbed(
      [
        { name: "text", label: skill.body ? "Skill text" : "Directives", draw: text, controls },
        {
          name: "findings",
          label: "Findings",
          count: countedFindings(load).length,
          draw: () => findingsBySeverity(load),
          controls,
        },
        {
          name: "timeline",
          label: "Timeline",
          count: session.steps,
          draw: () => timelineView(load),
          controls: (searched) => h(".filters", searchBox(searched, "find")),
        },
      ],
      { session: session.slug, load: load.slug },
    ),
  ];
}

function emptySessionPage(session) {
  return [
    pageHeader("Nothing to audit", null, session?.harness, session?.id),
    h(".notices", session && sessionWarnings(session), runNotices()),
    empty(session ? "No skill was loaded in this session." : "No session with a skill was found."),
    session && facts(["On offer", session.offered.join(", ")]),
  ];
}

/** The entry that a reader should see first: the one with the most failures, else the most checks. */
function firstToReview(loads) {
  const weight = (load) => {
    // Marks are left out, so that making one does not change which entry an address means.
    const count = (verdict) => load.findings.filter((finding) => finding.verdict === verdict).length;
    return count("FAIL") * 1e6 + count("PASS");
  };
  return [...loads].sort((a, b) => weight(b) - weight(a))[0];
}
