// The order of the list of findings, and the headings that choose it.

// Text by which line 9 comes before line 10.
const frameOrder = remembered((frame) =>
  frame.words.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(10, "0")));

const COLUMNS = {
  finding: {key: (finding) => finding.id},
  kind: {key: (finding) => finding.kind ?? ""},
  site: {key: ({stack}) => stack.own.map(frameOrder).join(" ")},
  count: {isNumber: true, key: (finding) => finding.count},
  size: {isNumber: true, key: (finding) => finding.size?.bytes ?? 0},
  keeps: {isNumber: true, key: (finding) => finding.kept_size?.bytes ?? 0},
};

// With no column chosen, the order is that of the text report.
function sorted(findings) {
  const name = place.sort.replace(/^-/, "");
  if (!Object.hasOwn(COLUMNS, name)) return findings;
  const {key} = COLUMNS[name];
  const direction = name === place.sort ? 1 : -1;
  return findings.map((finding) => [key(finding), finding])
    .sort(([left], [right]) => direction * ((left > right) - (left < right)))
    .map(([, finding]) => finding);
}

function showSorting() {
  for (const name in COLUMNS) {
    const order = place.sort === name ? "ascending" : place.sort === `-${name}` ? "descending" : "";
    withAttributes(byId(`sort-${name}`), {"data-order": order, "aria-pressed": order !== ""});
  }
}

// A heading goes through its two orders, and then back to the report's own.
function setUpSorting() {
  fill(byId("columns"), Object.entries(COLUMNS).map(([name, {isNumber}]) => {
    const orders = isNumber ? [`-${name}`, name, ""] : [name, `-${name}`, ""];
    return buttonElement({id: `sort-${name}`, class: isNumber ? "number" : ""},
      () => go({sort: orders[(orders.indexOf(place.sort) + 1) % orders.length]}),
      capitalized(name));
  }));
}
