// A reviewer's marks: kept in this browser, and exported in the format that reports/reviews.py reads.

const MARKS_KEY = "adhere.marks.1";
const marks = new Map();

function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function placeOf({ load, directive, verdict }) {
  const { session, agent, load_step, skill } = load;
  return { session: session.id, agent, load_step, skill: skill.name, directive: directive.id, verdict };
}

const markKey = (mark) =>
  JSON.stringify([mark.session, mark.agent, mark.load_step, mark.skill, mark.directive, mark.verdict]);

function storedMarks() {
  const saved = stored(MARKS_KEY);
  const usable = (mark) =>
    ["confirmed", "dismissed", "cleared"].includes(mark?.status) && typeof mark.note === "string";
  return new Map((Array.isArray(saved) ? saved : []).filter(usable).map((mark) => [markKey(mark), mark]));
}

function adopt(finding, mark) {
  marks.set(markKey(mark), mark);
  finding.load.counted = null;
  finding.review = mark.status === "cleared" ? undefined : { status: mark.status, note: mark.note };
}

/** Takes up the marks that came with the report, then those made in this browser. */
function restoreMarks() {
  const saved = storedMarks();
  const reviewed = new Set([...saved.values()].map((mark) => mark.session));
  for (const load of report.loads) {
    for (const finding of load.findings) {
      if (finding.review?.status === "waived") continue;
      if (finding.review) adopt(finding, { ...placeOf(finding), note: "", ...finding.review, time: "" });
      const mark = reviewed.has(load.session.id) && saved.get(markKey(placeOf(finding)));
      if (mark) adopt(finding, mark);
    }
  }
}

function canMark(finding) {
  return finding.verdict !== "UNRESOLVED" && finding.review?.status !== "waived";
}

/** Marks a finding, with every other statement of the same rule that has the same verdict. */
function setMark(finding, status, note) {
  const rule = (each) => each.same_as ?? each.directive.id;
  const saved = storedMarks(); // Read again, since another tab may have added some.
  for (const each of finding.load.findings) {
    if (rule(each) !== rule(finding) || each.verdict !== finding.verdict || !canMark(each)) continue;
    const mark = { ...placeOf(each), status, note, time: new Date().toISOString() };
    adopt(each, mark);
    saved.set(markKey(mark), mark);
  }
  if (!store(MARKS_KEY, [...saved.values()]))
    announce("This browser keeps no marks for this page. Export them before you leave.");
}

function exportMarks() {
  const text = JSON.stringify({ version: report.marksVersion, marks: [...marks.values()] }, null, 2);
  const url = URL.createObjectURL(new Blob([text, "\n"], { type: "application/json" }));
  const stamp = new Date().toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  const name = report.marksFile.replace("*", `-${stamp}`);
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 10000);
  announce(`Save ${name} beside adhere.toml. Later runs pick it up.`);
}
