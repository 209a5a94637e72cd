// The embedded report, unpacked and linked. reports/rates decides what belongs together and in which order;
// the counts are taken again here, by its rules, because a reviewer's marks change them.

/** Where a finding is counted, in the order shown. */
const STANDINGS = {
  FAIL: { tone: "fail", label: "Fail" },
  PASS: { tone: "pass", label: "Pass" },
  prompted: { tone: "prompted", label: "Prompted", optional: true },
  "N/A": { tone: "na", label: "N/A" },
  INDETERMINATE: { tone: "indeterminate", label: "Indeterminate" },
  UNRESOLVED: { tone: "unresolved", label: "Unresolved" },
  aside: { tone: "aside", label: "Set aside", optional: true },
};
// When the statements of one rule disagree, the earliest standing here speaks for it.
const PRECEDENCE = ["aside", "FAIL", "prompted", "PASS", "N/A", "INDETERMINATE", "UNRESOLVED"];
const Z95 = 1.959963984540054;

let report;

async function readEmbedded() {
  const { textContent, dataset } = byId("data");
  if (dataset.encoding === "json") return JSON.parse(textContent);
  const binary = atob(textContent);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** Gives each item a name for the address, with a number where two would have the same. */
function giveSlugs(items, nameOf) {
  for (const [name, same] of groupBy(items, nameOf))
    same.forEach((item, index) => (item.slug = index ? `${name}~${index + 1}` : name));
}

function linkLoad(load, session, data) {
  load.session = session;
  load.skill = data.skills[load.skill];
  load.findings = load.findings.map((shared, index) => {
    const directive = load.skill.directives[load.directives?.[index] ?? index];
    // Spelt out, since objects of one shape are quicker to build and count.
    const { verdict, method = "program", reason = "", evidence = [], badges = [] } = data.findings[shared];
    const { cause, searched, prompted, judge, review, same_as = directive.same_as } = data.findings[shared];
    return {
      load,
      directive,
      verdict,
      method,
      reason,
      evidence,
      badges,
      cause,
      searched,
      prompted,
      judge,
      review,
      same_as,
    };
  });
}

function linkGroup(group, data) {
  group.latest = data.skills[group.latest];
  group.loads = group.loads.map((index) => data.loads[index]);
  for (const version of group.versions) version.skill = data.skills[version.skill];
  group.rules = group.rules.map(({ skill, ids, current }) => {
    const directive = data.skills[skill].directives.find((each) => each.id === ids[0]);
    return { group, skill: data.skills[skill], directive, ids, current };
  });
  group.ruleOf = new Map(group.rules.flatMap((rule) => rule.ids.map((id) => [id, rule])));
}

function link(data) {
  for (const skill of data.skills) {
    skill.body = skill.body.map((index) => data.lines[index]).join("\n");
    skill.directives = skill.directives.map(([index, ...lines]) => ({ ...data.directives[index], lines }));
  }
  for (const session of data.sessions) {
    for (const load of session.loads) linkLoad(load, session, data);
    giveSlugs(session.loads, (load) => load.skill.name);
  }
  data.loads = data.sessions.flatMap((session) => session.loads);
  for (const load of data.loads) load.group = data.groups[load.group];
  for (const group of data.groups) linkGroup(group, data);
  giveSlugs(data.sessions, (session) => session.id || "session");
  giveSlugs(data.groups, (group) => group.name);
  data.counted = data.loads.filter((load) => !load.copy);
  data.ranked = data.ranked.map(([group, rule]) => data.groups[group].rules[rule]);
  data.many = data.sessions.length > 1;
  return data;
}

function standing({ review, prompted, verdict }) {
  if (review && review.status !== "confirmed") return "aside";
  return prompted && verdict === "PASS" ? "prompted" : verdict;
}

/** Nothing has decided an UNRESOLVED finding. */
const methodOf = (finding) => (finding.verdict === "UNRESOLVED" ? null : finding.method);

const countsInSkill = ({ load, directive }) => load.counted_in_skill.includes(directive.id);

/** One finding for each rule of a load. Making a mark clears what is kept here. */
function countedFindings(load) {
  if (load.counted) return load.counted;
  const chosen = new Map();
  for (const finding of load.findings) {
    const rule = finding.same_as ?? finding.directive.id;
    const rival = chosen.get(rule);
    if (!rival || PRECEDENCE.indexOf(standing(finding)) < PRECEDENCE.indexOf(standing(rival)))
      chosen.set(rule, finding);
  }
  return (load.counted = [...chosen.values()].filter((finding) => !countsInSkill(finding)));
}

const ruleOf = (finding) => finding.load.group?.ruleOf.get(finding.same_as ?? finding.directive.id);

/** The counted findings of some loads of one skill, by rule. */
const casesByRule = (loads) => groupBy(loads.flatMap(countedFindings), ruleOf);

function wilson(successes, trials) {
  const share = successes / trials;
  const spread = Z95 ** 2 / trials;
  const centre = (share + spread / 2) / (1 + spread);
  const half = (Z95 * Math.sqrt((share * (1 - share) + spread / 4) / trials)) / (1 + spread);
  return [successes === 0 ? 0 : centre - half, successes === trials ? 1 : centre + half];
}

function tally(findings) {
  const counts = Object.fromEntries(Object.keys(STANDINGS).map((name) => [name, 0]));
  // One load is an anecdote, however many rules it kept.
  const judgedLoads = new Set();
  for (const finding of findings) {
    const name = standing(finding);
    counts[name]++;
    if (name === "PASS" || name === "FAIL") judgedLoads.add(finding.load);
  }
  const judged = counts.PASS + counts.FAIL;
  const checked = judged + counts["N/A"] + counts.prompted;
  return {
    ...counts,
    judged,
    checked,
    total: checked + counts.UNRESOLVED + counts.INDETERMINATE,
    rate: judged ? counts.PASS / judged : null,
    interval: judged ? wilson(counts.PASS, judged) : null,
    tooFew: judgedLoads.size < report.minCases,
    exercised: judged + counts.prompted + counts.aside > 0,
  };
}

const tallyLoads = (loads) => tally(loads.flatMap(countedFindings));
const sessionCount = (loads) => new Set(loads.map((load) => load.session)).size;
