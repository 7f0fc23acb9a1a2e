// The view of the timeline: one process's memory and objects, the sites that grow, and its peak.

function amountElement(words, share) {
  return element("span", {class: "amount"}, element("span", {class: "number"}, words),
    element("span", {class: "share", style: `width: ${Math.min(100, 100 * share)}%`}));
}

function chartElements({timeline}) {
  const memory = timeline.map(([seconds, , bytes]) => [seconds, bytes]);
  const charts = [
    chartElement("Device memory", memory, sizeWords),
    chartElement("Objects held", timeline, String),
  ].filter(Boolean);
  return charts.length > 0 ? charts : element("p", {class: "hint"},
    "There is no chart: a run is sampled under the command, if it holds objects for long enough.");
}

// Those that gain the most bytes come first, and then those that gain the most objects.
function growthElements(findings) {
  const growing = findings.filter((finding) => finding.rate).sort((left, right) =>
    right.rate.bytes - left.rate.bytes || right.rate.objects - left.rate.objects);
  if (growing.length === 0) return null;
  const fastest = growing.reduce((most, {rate}) => Math.max(most, rate.objects), 0);
  const rows = element("div", {});
  new Pager(rows, growing, (finding) => element("div", {class: "measure"},
    amountElement(`+${finding.rate.words}`, finding.rate.objects / fastest), findingLink(finding)));
  const where = report.processes.length > 1 && !place.process ? " in any process" : "";
  return [element("h3", {}, `Sites that grow${where}, in objects a second`), rows];
}

// The findings that are about a peak's site, or keep it alive. A peak has only the inner frames.
function findingsOfSite(process, site) {
  const isThere = (stack) => site.place && startsWith(stack, site);
  return report.findings.filter((finding) => finding.processes.includes(process.index) &&
    (isThere(finding.roles.created) || nodesOf(finding.tree).some(({stack}) => isThere(stack))));
}

function peakRowElement(process, {size, stack}) {
  const summary = element("summary", {class: "measure stop"},
    amountElement(size.words, size.bytes / process.peak.size.bytes), siteElement(stack));
  return foldElement(summary, () => {
    const findings = findingsOfSite(process, stack);
    return element("div", {class: "opened"}, stackElement("created by", stack),
      findings.length > 0 ? findingLinks(findings)
        : element("p", {class: "hint"}, "No finding is about this site."));
  });
}

function peakElements(process) {
  const {size, seconds, sites} = process.peak;
  const when = seconds === undefined ? "at the end" : `after ${secondsWords(seconds)}`;
  return size.bytes > 0 && [
    element("h3", {}, `The peak of ${size.words}, ${when}`, sites.length > 0 && ", was held by"),
    sites.map((site) => peakRowElement(process, site)),
  ];
}

const timelineView = {
  // The charts are of the process that the filter names, or else of the one with the highest peak.
  draw(findings) {
    const process = report.processes[place.process || report.highest_process];
    fill(byId("charted"), process && report.processes.length > 1 && [
      `The charts and the peak are those of ${process.name}`,
      place.process ? "." : ", whose peak is the highest. The filter chooses another process.",
    ]);
    fill(byId("charts"),
      process ? chartElements(process) : element("p", {class: "empty"}, NO_PROCESS));
    fill(byId("growth"), growthElements(findings));
    fill(byId("peak"), process && peakElements(process));
  },

  enter: () => stopsIn("timeline")[0]?.focus(),
  keys: columnKeys("timeline"),
};
