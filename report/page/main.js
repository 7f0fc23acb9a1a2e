// The page's heading and tiles, its list of processes, and switching between views.

const VIEWS = {
  findings: {show: showFindings, filtered: true},
  ownership: {show: showOwnership, filtered: true},
  flame: {show: showFlame, filtered: true},
  timeline: {show: showTimeline},
  processes: {show: showProcesses},
};
let currentView;

function highestProcess() {
  return report.processes.reduce(
    (highest, process) => process.peak.bytes > highest.peak.bytes ? process : highest,
    report.processes[0]);
}

function showSubject() {
  const [first] = report.processes;
  if (!first) return;
  const hosts = new Set(report.processes.map((process) => process.host));
  const who = report.processes.length > 1
    ? countWords(report.processes.length, "process", "processes") : processWords(first);
  const where = hosts.size > 1 ? countWords(hosts.size, "host") : first.host;
  fill(byId("subject"), element("code", {}, first.command.join(" ")), who, where && ` on ${where}`);
  document.title = `cltrack: ${visible(first.command[0] ?? "report")}`;
}

function showTiles() {
  const summary = report.summary;
  const mayKeep = summary.may_keep_alive_bytes ?? 0;
  const tile = (name, value, aside, tone = "") => element("div", {class: tone},
    element("dt", {}, name), element("dd", {}, value, aside && element("small", {}, aside)));
  fill(byId("tiles"),
    tile("Errors", numberWords(summary.errors),
      `${countWords(summary.notes, "note")}, ${numberWords(summary.suppressed)} suppressed`,
      summary.errors ? "error" : "good"),
    tile("Leaked", sizeWords(summary.leaked_bytes), countWords(summary.leaked_objects, "object")),
    tile("Kept alive by leaks", sizeWords(summary.kept_alive_bytes - mayKeep),
      mayKeep > 0 && `may keep ${sizeWords(mayKeep)} alive`),
    summary.live_objects > 0 &&
      tile("Still held", sizeWords(summary.live_bytes), countWords(summary.live_objects, "object")),
    tile("Misuses", numberWords(summary.misuses)),
    tile("Peak device memory", sizeWords(highestProcess()?.peak.bytes ?? 0)),
    tile("Objects made", numberWords(summary.objects_created)));
}

function showProcesses() {
  const ends = {exit: "exited", abrupt: "ended abruptly", running: "still running"};
  showPaged(byId("process-rows"), byId("more-processes"), report.processes, (process) =>
    element("tr", {},
      element("td", {}, processWords(process),
        process.rank !== undefined && `, pid ${process.pid}`),
      element("td", {}, process.host),
      element("td", {title: visible(process.command.join(" "))},
        element("code", {}, process.command.join(" "))),
      element("td", {}, ends[process.end]),
      element("td", {class: "number"}, numberWords(process.objects_created)),
      element("td", {class: "number"}, sizeWords(process.peak.bytes))));
}

// Draws a view anew, and returns what its `show` does.
function showView(name, ...details) {
  currentView = name;
  for (const other of Object.keys(VIEWS)) {
    byId(other).hidden = other !== name;
    withAttributes(byId(`tab-${other}`),
      {"aria-selected": other === name, tabindex: other === name ? 0 : -1});
  }
  const findings = filteredFindings();
  const all = countWords(report.findings.length, "finding");
  fill(byId("matches"),
    findings.length < report.findings.length ? `${numberWords(findings.length)} of ${all}` : all);
  byId("filters").style.visibility = VIEWS[name].filtered ? "" : "hidden";
  return VIEWS[name].show(findings, ...details);
}

function revealFinding(finding) {
  showView("findings", finding).focus();
}

function setUpViews() {
  const names = Object.keys(VIEWS);
  const open = (name) => {
    showView(name, table.selected);
    byId(`tab-${name}`).focus();
  };
  for (const name of names) byId(`tab-${name}`).onclick = () => open(name);
  const step = (by) => () => open(names.at((names.indexOf(currentView) + by) % names.length));
  onKeys(byId("tabs"), {ArrowLeft: step(-1), ArrowRight: step(1)});
  addEventListener("resize", () => currentView === "timeline" && showTimeline());
}

function setUpFilters() {
  for (const field of ["id", "kind"]) {
    const values = new Set(report.findings.map((finding) => finding[field]).filter(Boolean));
    for (const value of [...values].sort()) {
      byId(`only-${field}`).append(element("option", {}, value));
    }
  }
  const redraw = () => showView(currentView);
  byId("search").oninput = redraw;
  for (const id of ["only-id", "only-kind", "weight", "process"]) byId(id).onchange = redraw;
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === byId("search")) return;
    event.preventDefault();
    if (!VIEWS[currentView].filtered) showView("findings");
    byId("search").focus();
  });
}

showSubject();
showTiles();
fill(byId("warnings"),
  context.warnings.map((warning) => element("p", {class: "warning"}, `Warning: ${warning}.`)));
setUpFindings();
setUpFlame();
setUpTimeline();
setUpViews();
setUpFilters();
showView("findings");
