// Chooses the page that the address names, and starts everything.

const THEME_KEY = "adhere.theme";

function currentPage() {
  const wanted = route();
  const session = report.many ? report.sessions.find((each) => each.slug === wanted.session) : report.sessions[0];
  if (session) {
    const load = session.loads.find((each) => each.slug === wanted.load) ?? firstToReview(session.loads);
    return {
      place: load,
      sidebar: sessionSidebar(session, load),
      main: load ? loadPage(load) : emptySessionPage(session),
    };
  }
  if (!report.many) return { sidebar: [], main: emptySessionPage() };
  if (wanted.page === "sessions") return { sidebar: reportSidebar(), main: sessionsPage() };
  const group = report.groups.find((each) => each.slug === wanted.skill);
  return { place: group, sidebar: reportSidebar(group), main: group ? skillPage(group) : overviewPage() };
}

const entryOf = (id) => [...document.querySelectorAll(".entry")].find((entry) => entry.dataset.directive === id);

function draw() {
  const page = currentPage();
  replace(byId("contents"), page.sidebar);
  replace(byId("main"), page.main);
  byId("export").hidden = marks.size === 0;
  byId("mark-count").textContent = marks.size;
  entryOf(route().d)?.setOpen(true);
  return page.place;
}

/** Draws the same page again after a filter or a mark, and leaves the reader where they were. */
function redraw() {
  const { id } = document.activeElement;
  const before = entryOf(route().d)?.getBoundingClientRect().top;
  const position = scrollY;
  draw();
  scrollTo(0, position);
  const entry = entryOf(route().d);
  if (entry && before !== undefined) scrollBy(0, entry.getBoundingClientRect().top - before);
  (byId(id) ?? entry?.querySelector("button.margin"))?.focus({ preventScroll: true });
}

function navigate() {
  const position = scrollY;
  const headerHeight = document.querySelector(".notices")?.getBoundingClientRect().bottom + position;
  const place = draw();
  document.body.classList.remove("browsing");
  byId("menu").setAttribute("aria-expanded", false);
  const target = byId(`step-${route().step}`) ?? entryOf(route().d);
  if (target) {
    if (target.getBoundingClientRect().bottom + scrollY < innerHeight) scrollTo(0, 0);
    else target.scrollIntoView({ block: target.offsetHeight < innerHeight * 0.6 ? "center" : "start" });
    (target.querySelector("button.margin") ?? target).focus({ preventScroll: true });
  } else {
    // Changing tabs keeps the toolbar in sight; a new page starts at its top.
    scrollTo(0, place && place === navigate.place ? Math.min(position, headerHeight) : 0);
  }
  navigate.place = place;
  document.querySelector("#contents [aria-current]")?.scrollIntoView({ block: "nearest" });
}

function toggleTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  store(THEME_KEY, dataset.theme);
}

async function start() {
  const theme = stored(THEME_KEY);
  if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
  report = link(await readEmbedded());
  restoreMarks();
  byId("theme").addEventListener("click", toggleTheme);
  byId("export").addEventListener("click", exportMarks);
  byId("keys").addEventListener("click", KEYS["?"]);
  byId("help").addEventListener("click", () => byId("help").close());
  byId("menu").addEventListener("click", () =>
    byId("menu").setAttribute("aria-expanded", document.body.classList.toggle("browsing")),
  );
  // Rows take the focus on a click too, but only a reader at the keyboard needs to see it.
  addEventListener("keydown", () => document.body.classList.add("keyboard"));
  addEventListener("pointerdown", () => document.body.classList.remove("keyboard"));
  addEventListener("keydown", onKey);
  addEventListener("hashchange", navigate);
  navigate();
  document.body.dataset.ready = "";
}

start().catch((error) => {
  replace(byId("main"), empty(`This browser could not show the report: ${error.message}`));
  throw error;
});
