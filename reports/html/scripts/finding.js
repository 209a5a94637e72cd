// One finding: its place in the margin, and the drawer with its reason, evidence and review.

const BADGES = {
  "tool-noise": "A denial, an outage or a missing tool got in the way.",
  "skill-issue": "The skill contradicts itself or names something that does not exist.",
  confirm: "This rests on a model, or on a guess about scope or meaning. Check the evidence.",
  "after-compaction": "The text was no longer in the agent's context.",
};
const PROMPTED = { user: "after the user complained", nudge: "after a nudge" };

function findingBadges(finding) {
  return [
    finding.badges.map((name) => badge(name, "caution", BADGES[name])),
    finding.prompted && badge(PROMPTED[finding.prompted], "caution"),
    (finding.same_as || countsInSkill(finding)) &&
      badge("repeat", "", "The same rule is stated elsewhere, and counts once."),
    finding.review && badge(finding.review.status, "review", finding.review.note),
  ];
}

function stepLink(load, step, directive) {
  const origin = directive && { from: directive.id, back: route().view };
  return h(
    "a.step-link",
    { href: loadHref(load, { ...filters(), view: "timeline", step, ...origin }) },
    `step ${step}`,
  );
}

/** Text in which each "step 14" that the timeline holds is a link to it. */
function withStepLinks(text, { load, directive }) {
  return text.split(/(`[^`]*`|\bstep \d+\b)/).map((part) => {
    const step = Number(/^step (\d+)$/.exec(part)?.[1]);
    return load.session.timeline.some((each) => each.step === step) ? stepLink(load, step, directive) : inline(part);
  });
}

function evidenceList(finding) {
  const { load, directive, evidence, searched } = finding;
  const cited = evidence.map(({ step, quote, note }) =>
    h(
      ".evidence",
      stepLink(load, step, directive),
      h("div", quote && h("pre.quote", quote), note && h(".muted", inline(note))),
    ),
  );
  const stretch =
    searched &&
    h(
      ".muted",
      "Searched from ",
      stepLink(load, searched[0], directive),
      " to ",
      stepLink(load, searched[1], directive),
      ".",
    );
  return [cited, stretch];
}

function reviewForm(finding) {
  const { review, directive } = finding;
  if (review?.status === "waived") return ["Waived in adhere.toml. ", review.note];
  if (!canMark(finding)) return null;
  const note = h("input.note", {
    type: "text",
    placeholder: "Add a note",
    "aria-label": "Note",
    maxlength: 2000,
    value: review?.note ?? "",
  });
  note.addEventListener("input", () => finding.review && setMark(finding, finding.review.status, note.value));
  const button = (status, action, done) => {
    const pressed = review?.status === status;
    const onclick = () => {
      setMark(finding, pressed ? "cleared" : status, pressed ? "" : note.value);
      remember({ d: directive.id });
      redraw();
    };
    const attributes = {
      type: "button",
      id: `${status}-${directive.id}`,
      "data-mark": status,
      "aria-pressed": String(pressed),
      onclick,
    };
    return h("button.button", attributes, pressed ? done : action);
  };
  return h(
    ".review-form",
    note,
    button("confirmed", "Confirm", "Confirmed"),
    button("dismissed", "Dismiss", "Dismissed"),
  );
}

function findingDetails(finding) {
  const { load, directive } = finding;
  const first = load.skill.directives.find((each) => each.id === finding.same_as);
  const link = loadHref(load, { d: directive.id });
  const about = dotted(
    directive.kind,
    methodOf(finding) && `decided by ${finding.method === "llm" ? (finding.judge ?? "a model") : "program"}`,
    directive.strength === "soft" && "a preference, which no program fails",
    first &&
      h("a", { href: loadHref(load, { d: first.id }) }, `counted at line ${fileLine(load.skill, first.lines[0])}`),
    report.many &&
      load.group &&
      h("a", { href: skillHref(load.group, { version: load.version, d: directive.id }) }, "in all sessions"),
    h("button.link", { type: "button", onclick: () => copy(new URL(link, location.href).href) }, "Copy link"),
  );
  return [
    facts(
      ["Reason", finding.reason && withStepLinks(finding.reason, finding)],
      finding.verdict === "UNRESOLVED" && ["Unresolved", remedy(finding.cause ?? "no-judge", load.session)],
      ["Condition", directive.condition && inline(directive.condition)],
      ["Check", checkText(directive)],
      ["Evidence", evidenceList(finding)],
      ["Caveats", finding.badges.map((name) => h(".caveat", badge(name, "caution"), " ", BADGES[name]))],
      ["Suggestion", suggestionsFor(load.skill, directive)],
      ["Review", reviewForm(finding)],
    ),
    h("footer", about),
  ];
}

function findingEntry(finding, explained = false) {
  const aside = standing(finding) === "aside";
  const reason =
    (explained ? finding.verdict !== "UNRESOLVED" : finding.verdict === "FAIL" && !aside) && finding.reason;
  const badges = present(findingBadges(finding));
  return {
    directive: finding.directive,
    tone: STANDINGS[standing(finding)].tone,
    margin: () => verdictLabel(finding.verdict),
    remark: () => dotted(finding.directive.kind, methodOf(finding)),
    summary: () => (reason || badges.length > 0) && h(".summary", reason && h("span.reason", inline(reason)), badges),
    details: () => findingDetails(finding),
  };
}

const GROUP_NOTES = {
  FAIL: "It applied, and the record shows it broken or skipped.",
  INDETERMINATE: "The record cannot settle it, and running again will not help.",
  prompted: "Done only after a complaint or a nudge, so it counts as neither kept nor broken.",
  PASS: "The record shows it was done, or that a ban was kept.",
  "N/A": "It never came due.",
  UNRESOLVED: "No answer yet. Running again can get one.",
  aside: "Waived or dismissed, and outside every rate.",
};

function findingsBySeverity(load) {
  const groups = groupBy(load.findings.filter(findingFilter()), standing);
  if (!groups.size) return isFiltered() ? noMatches() : empty("This text holds no directives.");
  const doubt = (finding) => (finding.review ? -1 : finding.badges.length) + (finding.same_as ? 10 : 0);
  return Object.keys(GROUP_NOTES)
    .filter((name) => groups.has(name))
    .map((name) => {
      const findings = groups.get(name).sort((a, b) => doubt(a) - doubt(b));
      const entries = entryList(
        load.skill,
        findings.map((finding) => findingEntry(finding, true)),
      );
      return section(
        [
          STANDINGS[name].label,
          h("span.tally", countedFindings(load).filter((each) => findings.includes(each)).length),
        ],
        GROUP_NOTES[name],
        h(".document.listed", entries),
      );
    });
}
