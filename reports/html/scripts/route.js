// The address holds all that is shown, so that every view can be linked to and the Back button works.

const FILTERS = ["verdict", "kind", "method", "q"];

function route() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

function href(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value || value === 0);
  return `#${new URLSearchParams(given)}`;
}

/** Records a change that the page has already made, with no new history entry. */
function remember(changes) {
  history.replaceState(null, "", href({ ...route(), ...changes }));
}

function filters() {
  const current = route();
  return Object.fromEntries(FILTERS.map((name) => [name, current[name]]));
}

function isFiltered() {
  return Object.values(filters()).some(Boolean);
}

function chosenVerdicts() {
  return route().verdict?.split(",") ?? [];
}

/** A test of findings against the filters in the address. */
function findingFilter() {
  const { kind, method, q } = route();
  const verdicts = chosenVerdicts();
  const words = q?.toLowerCase().split(/\s+/) ?? [];
  return (finding) => {
    if (verdicts.length && !verdicts.includes(finding.verdict) && !verdicts.includes(standing(finding))) return false;
    if (kind && finding.directive.kind !== kind) return false;
    if (method && methodOf(finding) !== method) return false;
    if (!words.length) return true;
    const quotes = finding.evidence.map((evidence) => evidence.quote);
    const text = [finding.directive.text, finding.reason, ...finding.badges, ...quotes].join("\n").toLowerCase();
    return words.every((word) => text.includes(word));
  };
}

const loadHref = (load, more) => href({ session: load.session.slug, load: load.slug, ...more });
const skillHref = (group, more) => href({ skill: group.slug, ...more });
const sessionsHref = (selection) => href({ page: "sessions", ...selection });
