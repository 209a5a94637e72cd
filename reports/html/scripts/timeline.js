// The session's steps, linked both ways with the findings that cite them.

const FOLDED_LINES = 4;
const FOLDED_CHARACTERS = 360;
// Up to this many steps outside the audited stretch are shown without asking.
const NEARBY_STEPS = 3;
const FAILED_OUTCOMES = ["error", "denied"];
const STEP_LABELS = { prompt: "User", text: "Agent", load: "Skill load", compaction: "Compaction" };
const CALL_ICONS = { write: "edit", skill: "load", ask: "indeterminate", todo: "pass", web: "search" };
const LANDMARKS = {
  cited: "Failure",
  load: "Skill load",
  compaction: "Compaction",
  subagent: "Subagent",
  error: "Error",
};

/** Long text shows its start, and unfolds on request. */
function folded(selector, text) {
  const lines = text.split("\n");
  const start = lines.slice(0, FOLDED_LINES).join("\n").slice(0, FOLDED_CHARACTERS);
  if (start.length + 40 >= text.length) return h(selector, text);
  const element = h(selector, `${start}…`);
  const label = lines.length > FOLDED_LINES ? `Show all ${lines.length} lines` : "Show all";
  const onclick = () => {
    const open = toggle.getAttribute("aria-expanded") !== "true";
    element.textContent = open ? text : `${start}…`;
    toggle.textContent = open ? "Fold" : label;
    toggle.setAttribute("aria-expanded", open);
  };
  const toggle = h("button.link.unfold", { type: "button", "aria-expanded": "false", onclick }, label);
  return [element, toggle];
}

function stepOutput(output, open) {
  const lines = output.trimEnd().split("\n");
  if (lines.length === 1 && output.length < 140) return h("pre.output", lines[0]);
  const preview = lines.find((line) => line.trim())?.slice(0, 160);
  const summary = h("summary", h("span.size", plural(lines.length, "line")), h("span.preview", preview));
  return h("details.result", { open }, summary, h("pre.output", output));
}

function citations(load) {
  const pairs = load.findings.flatMap((finding) =>
    [...new Set(finding.evidence.map((each) => each.step))].map((step) => ({ step, finding })),
  );
  return groupBy(pairs, (pair) => pair.step);
}

function citation({ finding }) {
  const { load, directive } = finding;
  const target = loadHref(load, { view: route().back, d: directive.id });
  return h(
    `a.citation.${STANDINGS[standing(finding)].tone}`,
    { href: target },
    verdictLabel(finding.verdict),
    h("span.words", inline(directive.text)),
  );
}

function landmark(step, cited, firstOfAgent) {
  if (cited?.some(({ finding }) => standing(finding) === "FAIL")) return "cited";
  if (step.kind === "load" || step.kind === "compaction") return step.kind;
  if (step.call_kind === "subagent" || firstOfAgent.has(step.step)) return "subagent";
  return FAILED_OUTCOMES.includes(step.outcome) ? "error" : null;
}

function stepElement(load, step, cited, mark) {
  const { step: position, kind, agent = "main", text, output, outcome } = step;
  const { from, back, step: wanted } = route();
  const target = String(position) === wanted;
  const failed = FAILED_OUTCOMES.includes(outcome);
  const inScope = position >= load.load_step && position <= load.last_step;
  const classes = [
    kind.replace(/\W/g, ""),
    mark === "cited" && "blamed",
    failed && "failed",
    agent !== "main" && "delegated",
    !inScope && "outside",
    target && "target",
  ];
  const { cwd } = load.session;
  const said = kind === "call" && cwd.length > 1 && text?.startsWith(`${cwd}/`) ? text.slice(cwd.length + 1) : text;
  const label = kind === "prompt" && agent !== "main" ? "Task" : (step.tool ?? STEP_LABELS[kind] ?? kind);
  const origin = target && from && loadHref(load, { ...filters(), view: back, d: from });
  return h(
    `li.step.${present(classes).join(".")}`,
    { id: `step-${position}`, tabindex: -1 },
    h("a.position", { href: loadHref(load, { view: "timeline", step: position }), title: moment(step.time) }, position),
    h("span.node", icon(CALL_ICONS[step.call_kind] ?? step.call_kind ?? kind)),
    h(".who", { title: label }, label),
    h(
      ".what",
      origin && h("a.button.return", { href: origin }, icon("back"), "Back to the finding"),
      text
        ? folded(kind === "call" ? "pre.said" : ".said", said)
        : h(".said.muted", kind === "compaction" ? "The context was summarised." : ""),
      h(
        ".response",
        outcome && outcome !== "ok" && badge(outcome, failed ? "error" : ""),
        output?.trim() && stepOutput(output, target),
      ),
      cited?.map(citation),
    ),
  );
}

/** The whole session on one line: this entry's stretch, and the landmarks. */
function sessionStrip(load, marked) {
  const total = Math.max(load.session.steps, load.last_step, 1);
  const at = (step) => `${(100 * Math.max(0, step - 0.5)) / total}%`;
  const pins = marked.map(({ step, mark }) => {
    const title = `Step ${step.step}: ${LANDMARKS[mark]}`;
    return h(`a.pin.${mark}`, {
      href: loadHref(load, { view: "timeline", step: step.step }),
      title,
      "aria-label": title,
      tabindex: -1,
      style: { left: at(step.step) },
    });
  });
  const width = `${(100 * (load.last_step - Math.max(1, load.load_step) + 1)) / total}%`;
  const legend = Object.entries(LANDMARKS).filter(([name]) => marked.some(({ mark }) => mark === name));
  return h(
    ".strip",
    h(".track", h("span.scope", { style: { left: at(load.load_step - 0.5), width } }), pins),
    h(
      ".legend",
      h("span", h("span.swatch"), `Audited: steps ${Math.max(1, load.load_step)}–${load.last_step} of ${total}`),
      legend.map(([name, label]) => h("span", h(`span.pin.${name}`), label)),
    ),
  );
}

/** A step that a finding cites but the report does not embed is shown from the finding's quote. */
function stepsToShow(load, cited) {
  const steps = new Map(load.session.timeline.map((step) => [step.step, step]));
  const add = (step, text) =>
    step > 0 &&
    !steps.has(step) &&
    steps.set(step, { step, kind: "Step", text: text || "Not embedded in this report." });
  for (const [step, [{ finding }]] of cited) add(step, finding.evidence.find((each) => each.step === step).quote);
  if (Number(route().step) <= load.session.steps) add(Number(route().step));
  return [...steps.values()].sort((a, b) => a.step - b.step);
}

function timelineView(load) {
  const cited = citations(load);
  const steps = stepsToShow(load, cited);
  const { session } = load;
  const partial = report.many && session.rerun && session.timeline.length < session.steps;
  const hint =
    partial && notice("info", "Audit this session alone to see every step. ", auditCommand(session, "--open"));
  if (!steps.length) return [hint, empty("This report embeds no steps of this session.")];
  const agents = groupBy(
    steps.filter((step) => step.agent),
    (step) => step.agent,
  );
  // A subagent is marked at the call that started it, or else at its first step.
  const dispatches = new Set(steps.filter((step) => step.call_kind === "subagent").map((step) => step.step));
  const firstOfAgent = new Set(
    [...agents.values()].map(([{ step }]) => step).filter((step) => !dispatches.has(step - 1)),
  );
  const marked = steps.map((step) => ({ step, mark: landmark(step, cited.get(step.step), firstOfAgent) }));
  const query = route().find?.toLowerCase();
  const shown = marked.filter(
    ({ step }) => !query || [step.tool, step.text, step.output].join("\n").toLowerCase().includes(query),
  );
  const before = new Map(shown.map(({ step }, index) => [step, shown[index - 1]?.step]));
  const gap = (count) => !query && count > 0 && h("li.gap", `${plural(count, "step")} not embedded`);
  const row = ({ step, mark }) => {
    const previous = before.get(step);
    const type = session.loads.find((each) => each.agent === step.agent)?.agent_type;
    return [
      gap(step.step - (previous?.step ?? 0) - 1),
      step.agent &&
        step.agent !== previous?.agent &&
        h("li.handover", icon("subagent"), dotted(h("b", "Subagent"), type, step.agent)),
      stepElement(load, step, cited.get(step.step), mark),
    ];
  };
  const stretch = (items, word) => {
    const wanted = items.some(({ step }) => String(step.step) === route().step || cited.has(step.step));
    if (query || wanted || items.length <= NEARBY_STEPS) return items.map(row);
    const onclick = () => fold.replaceWith(...present(items.map(row)));
    const fold = h(
      "li.gap",
      h("button.link", { type: "button", onclick }, `Show ${plural(items.length, `${word} step`)}`),
    );
    return fold;
  };
  const sideOf = ({ step }) =>
    step.step < load.load_step - NEARBY_STEPS ? "earlier" : step.step > load.last_step + 1 ? "later" : "audited";
  const rows = [...groupBy(shown, sideOf)].map(([side, items]) =>
    side === "audited" ? items.map(row) : stretch(items, side),
  );
  const list = shown.length
    ? h("ol.timeline", rows, gap(session.steps - steps.at(-1).step))
    : empty("No step matches.");
  return [
    hint,
    sessionStrip(
      load,
      marked.filter(({ mark }) => mark),
    ),
    list,
  ];
}
