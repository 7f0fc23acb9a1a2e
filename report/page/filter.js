// The filter: its controls, and which findings it lets through.

const NO_FILTER = {filter: "", id: "", kind: "", process: ""};
const FILTER_PARTS = Object.keys(NO_FILTER);

const isFiltered = () => FILTER_PARTS.some((name) => place[name] !== "");

const lowerText = (...parts) => parts.filter(Boolean).join("\n").toLowerCase();

const frameText = remembered((frame) => lowerText(frame.words, frame.full_name, frame.module));

// What the page can show of a finding: its own text, and its stacks.
const contentsOf = remembered((finding) => {
  const nodes = nodesOf(finding.tree);
  const stacks = [
    ...Object.values(finding.roles), ...finding.also_retained, ...nodes.map(({stack}) => stack)];
  const text = lowerText(
    finding.id, finding.severity, finding.kind, finding.headline, finding.cause,
    finding.is_reachable === false && "lost", ...(finding.details ?? []).map(({text}) => text),
    ...nodes.map(({words}) => words), ...stacks.map(({call}) => call));
  return {text, stacks};
});

// A test of findings. "rank 1" and "pid 12" are single terms, which name just those processes.
function termTest(term) {
  const isExact = /\s/.test(term);
  const processes = report.processes.map((process) => {
    const names = [`pid ${process.pid}`, `rank ${process.rank}`];
    if (isExact) return names.includes(term);
    return lowerText(names[0], process.name, process.host).includes(term);
  });
  const frames = new Set(report.frames.filter((frame) => frameText(frame).includes(term)));
  const hasFrame = (line) => line.frames ? line.frames.some(hasFrame) : frames.has(line);
  return (finding) => {
    const {text, stacks} = contentsOf(finding);
    return text.includes(term) || term === finding.fingerprint ||
      stacks.some((stack) => stack.lines.some(hasFrame)) ||
      finding.processes.some((index) => processes[index]);
  };
}

function findingsThatMatch({filter, id, kind, process}) {
  const terms =
    filter.toLowerCase().replace(/[\s\u2190]+/g, " ").match(/(?:rank|pid) \d+|\S+/g) ?? [];
  const tests = terms.map(termTest);
  return report.findings.filter((finding) =>
    (!id || finding.id === id) && (!kind || finding.kind === kind) &&
    (!process || finding.processes.includes(Number(process))) &&
    tests.every((test) => test(finding)));
}

const latestMatches = {basis: null, findings: []};

function matchingFindings() {
  const basis = partsOf(place, FILTER_PARTS);
  if (basis !== latestMatches.basis) {
    Object.assign(latestMatches, {basis, findings: findingsThatMatch(place)});
  }
  return latestMatches.findings;
}

function focusSearch() {
  byId("search").focus();
  byId("search").select();
}

function clearFilter() {
  go(NO_FILTER);
  focusSearch();
}

// What an empty view says. Under a filter that is not true of the whole report.
function emptyElement(words, wordsIfFiltered) {
  return element("p", {class: "empty"}, isFiltered()
    ? [wordsIfFiltered, " ", buttonElement({class: "link stop"}, clearFilter, "Clear the filter")]
    : words);
}

function showFilter(matches) {
  if (byId("search").value !== place.filter) byId("search").value = place.filter;
  for (const name of ["id", "kind", "process"]) byId(`only-${name}`).value = place[name];
  byId("only-process").hidden = report.processes.length < 2 && !place.process;
  byId("sums").hidden = !place.process || matches.every(({processes}) => processes.length < 2);
  const all = countWords(report.findings.length, "finding");
  fill(byId("matches"), isFiltered() ? `${matches.length} of ${all}` : all);
}

function setUpFilter() {
  const valuesOf = (name) => [...new Set(report.findings.map((finding) => finding[name]))]
    .filter(Boolean).sort().map((value) => [value, value]);
  const choices = {
    id: valuesOf("id"),
    kind: valuesOf("kind"),
    process: report.processes.map((process) =>
      [process.index, `${process.name}: ${process.program ?? ""}`]),
  };
  for (const [name, options] of Object.entries(choices)) {
    const select = byId(`only-${name}`);
    for (const [value, words] of options) select.append(element("option", {value}, words));
    select.onchange = () => go({[name]: select.value});
  }

  // Back undoes a whole spell of typing.
  const search = byId("search");
  let typedAt = null;
  search.onblur = () => typedAt = null;
  search.oninput = () => {
    (typedAt === addressOf(place) ? step : go)({filter: search.value});
    typedAt = addressOf(place);
  };
  const enterView = () => VIEWS[place.view].enter();
  onKeys(search, {
    Enter: enterView,
    ArrowDown: enterView,
    Escape: () => place.filter ? go({filter: ""}) : enterView(),
  });
}
