// A finding in brief, and links to it from the other views.

function badge(finding) {
  return element("span", {class: `badge ${finding.severity}`},
    finding.id, finding.severity === "note" && element("small", {}, " note"));
}

function headlineElements(finding) {
  return [
    badge(finding), " ", withWholeSizes(finding.headline),
    finding.is_reachable === false && [" ", element("span", {class: "tag"}, "lost")],
  ];
}

// Shows a finding's details. A filter that would hide it is cleared.
function openFinding(finding) {
  const filter = matchingFindings().includes(finding) ? {} : NO_FILTER;
  go({...filter, view: "findings", finding: finding.fingerprint});
  findingsView.enter();
  revealDetail();
}

function findingLink(finding) {
  const isOfOneProcess = report.processes.length > 1 && finding.processes.length === 1;
  const link = element("a",
    {class: "finding-link stop", href: addressOf({finding: finding.fingerprint})},
    element("span", {}, headlineElements(finding)), " ", siteElement(finding.stack),
    isOfOneProcess && muted(" in ", finding.process_words));
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    openFinding(finding);
  };
  return link;
}

function findingLinks(findings) {
  const container = element("div", {class: "links"});
  new Pager(container, findings, findingLink);
  return container;
}
