// The table of findings: filtering, sorting, and moving through it by keyboard.

const siteWords = ({site, call}) => site ? frameWords(site) : call ?? "";

const COLUMNS = [
  {title: "Finding", key: (finding) => finding.id, cell: badge},
  {title: "Kind", key: (finding) => finding.kind ?? ""},
  {title: "Count", key: (finding) => finding.count, words: numberWords},
  {title: "Size", key: (finding) => finding.bytes, words: sizeWords},
  {title: "Keeps", key: (finding) => finding.kept_alive_bytes,
    words: (bytes, finding) => `${finding.may_keep_alive ? "maybe " : ""}${sizeWords(bytes)}`},
  {title: "Site", key: siteWords, cell: siteElement},
];

const table = {findings: [], selected: null, column: null, direction: 1, reach: null};
const searchTexts = new Map();

function searchTextOf(finding) {
  if (!searchTexts.has(finding)) {
    const frames = [...Object.values(finding.stacks), ...(finding.retained_sites ?? [])].flat();
    const parts = [
      finding.id, finding.severity, finding.kind, finding.other_kind, finding.command_type,
      finding.names, finding.kernels, Object.values(finding.calls),
      frames.map((frame) => `${frameWords(frame)} ${frame.module ?? ""}`),
    ];
    searchTexts.set(finding, parts.flat().join("\n").toLowerCase());
  }
  return searchTexts.get(finding);
}

function filteredFindings() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const id = byId("only-id").value;
  const kind = byId("only-kind").value;
  return report.findings.filter((finding) =>
    (!id || finding.id === id) && (!kind || finding.kind === kind) &&
    words.every((word) => searchTextOf(finding).includes(word)));
}

function sorted(findings) {
  if (!table.column) return findings;
  const compare = table.column.words ? (left, right) => left - right
    : new Intl.Collator("en", {numeric: true}).compare;
  return findings.map((finding) => [table.column.key(finding), finding])
    .sort(([left], [right]) => table.direction * compare(left, right))
    .map(([, finding]) => finding);
}

function cellElement(column, finding) {
  const value = column.key(finding);
  if (column.words) {
    return element("td", {class: "number"}, value ? column.words(value, finding) : "");
  }
  return element("td", {title: visible(value)}, column.cell ? column.cell(finding) : value);
}

function rowElement(finding, index) {
  const row = element("tr", {tabindex: -1, "aria-selected": false},
    COLUMNS.map((column) => cellElement(column, finding)));
  row.onclick = () => selectRow(index).focus();
  return row;
}

// Returns the row, which becomes the table's one stop for the Tab key.
function selectRow(wanted) {
  const index = clamp(wanted, 0, table.findings.length - 1);
  const previous = byId("rows").querySelector("[aria-selected=true]");
  if (previous) withAttributes(previous, {tabindex: -1, "aria-selected": false});
  table.reach(index);
  table.selected = table.findings[index];
  showDetail(table.selected);
  const row = byId("rows").children[index];
  return row && withAttributes(row, {tabindex: 0, "aria-selected": true});
}

// Starts at the top, or at `finding` if that is given. Returns the selected row, if there is one.
function showFindings(findings, finding) {
  table.findings = sorted(findings);
  table.reach = showPaged(byId("rows"), byId("more-rows"), table.findings, rowElement);
  byId("list").scrollTop = 0;
  byId("no-rows").hidden = findings.length > 0;
  fill(byId("no-rows"), report.findings.length ? "No finding matches." : "No leak and no misuse.");
  return selectRow(table.findings.indexOf(finding));
}

function headingElement(column) {
  const button = element("button", {}, column.title);
  const heading = element("th", {class: column.words ? "number" : ""}, button);
  button.onclick = () => {
    const firstDirection = column.words ? -1 : 1;
    table.direction = table.column === column ? -table.direction : firstDirection;
    table.column = column;
    for (const other of byId("columns").children) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", table.direction > 0 ? "ascending" : "descending");
    showFindings(filteredFindings());
  };
  return heading;
}

function setUpFindings() {
  fill(byId("columns"), COLUMNS.map(headingElement));
  const move = (rows) => () => selectRow(table.findings.indexOf(table.selected) + rows).focus();
  onKeys(byId("rows"), {
    ArrowDown: move(1),
    ArrowUp: move(-1),
    PageDown: move(15),
    PageUp: move(-15),
    Home: move(-Infinity),
    End: move(Infinity),
    Enter: () => byId("detail").focus(),
  });
  const backToRow = () => selectRow(table.findings.indexOf(table.selected))?.focus();
  onKeys(byId("detail"), {Escape: backToRow});
  onKeys(byId("search"), {Enter: backToRow, ArrowDown: backToRow});
}
