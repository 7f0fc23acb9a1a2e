// The view of findings: the list, and moving through it.

const list = {findings: [], pager: null, selected: null};

const findingsByPlace = new Map();
for (const finding of report.findings) addTo(findingsByPlace, finding.stack.place?.key, finding);

// Another finding of the same id and kind, which the same frames name.
function namesakeOf(finding) {
  const {id, kind, stack} = finding;
  return findingsByPlace.get(stack.place?.key).find((other) =>
    other !== finding && other.id === id && other.kind === kind &&
    startsWith(other.stack, stack) && startsWith(stack, other.stack));
}

// The further stacks that a row names: the other side, or else one that tells it from a namesake.
function furtherRoles(finding) {
  const namesake = Object.keys(finding.roles).length > 1 && namesakeOf(finding);
  const differs = (role) => namesake && finding.roles[role] !== namesake.roles[role];
  return ROLES.filter((role) => finding.roles[role] && finding.roles[role] !== finding.stack &&
    (role === "other" || differs(role)));
}

function rowElement(finding) {
  const row = element("div", {class: "row", role: "option", tabindex: -1, "aria-selected": false},
    element("div", {class: "what"},
      element("div", {}, headlineElements(finding)),
      siteElement(finding.stack),
      furtherRoles(finding).map((role) => element("div", {},
        muted(finding.traits.headings[role], " "), siteElement(finding.roles[role])))),
    element("div", {class: "number count"}, finding.count),
    element("div", {class: "number size"}, finding.size?.words),
    element("div", {class: "number keeps"}, finding.kept_size && [
      element("span", {}, finding.kept_size.words),
      finding.may_keep && muted("maybe"),
      finding.memory.shared > 0 && muted("shared"),
    ]));
  row.onclick = () => {
    go({finding: finding.fingerprint});
    row.focus();
    revealDetail();
  };
  return row;
}

const selectedRow = () => byId("rows").querySelector("[aria-selected=true]");

function selectAt(index) {
  const finding = list.findings[clamp(index, 0, list.findings.length - 1)];
  if (!finding) return;
  step({finding: finding.fingerprint});
  findingsView.enter();
}

const selectBy = (rows) => () => selectAt(list.findings.indexOf(list.selected) + rows);

const findingsView = {
  drawnFrom: ["sort"],

  draw(findings) {
    list.findings = sorted(findings);
    list.pager = new Pager(byId("rows"), list.findings, rowElement, selectAt);
    withAttributes(list.pager.list, {role: "listbox", "aria-label": "Findings"});
    byId("rows").scrollTop = 0;
    byId("columns").hidden = findings.length === 0;
    if (findings.length === 0) {
      fill(byId("rows"), emptyElement("There is no finding.", "No finding matches."));
    }
    showSorting();
  },

  // While the filter hides the selected finding, the first stands in for it.
  update() {
    const index = Math.max(0, list.findings.indexOf(findingsByFingerprint.get(place.finding)));
    const finding = list.findings[index];
    if (finding !== list.selected) showDetail(finding);
    list.selected = finding;
    if (!finding) return;
    if (selectedRow()) withAttributes(selectedRow(), {tabindex: -1, "aria-selected": false});
    const row = withAttributes(list.pager.reach(index), {tabindex: 0, "aria-selected": true});
    const box = byId("rows");
    box.scrollTop =
      clamp(box.scrollTop, row.offsetTop + row.offsetHeight - box.clientHeight, row.offsetTop);
  },

  enter: () => (selectedRow() ?? stopsIn("list")[0])?.focus(),

  keys: {
    ArrowDown: selectBy(1),
    ArrowUp: selectBy(-1),
    PageDown: selectBy(10),
    PageUp: selectBy(-10),
    Home: selectBy(-Infinity),
    End: selectBy(Infinity),
    Escape: focusTab,
  },
};

function setUpFindings() {
  setUpSorting();
  byId("rows").addEventListener("keydown", (event) => {
    if (!event.target.matches(".row")) return;
    actOnKey(event, {Enter: () => {
      byId("detail").focus();
      revealDetail();
    }});
  });
  onKeys(byId("detail"), {Escape: findingsView.enter});
}
