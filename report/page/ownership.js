// The ownership tree: what each finding keeps alive.

function treeElement(nodes) {
  return element("ul", {class: "tree"}, nodes.map((node) => element("li", {},
    countWords(node.count, `released ${node.kind}`),
    node.name && ` "${node.name}"`,
    node.bytes > 0 && element("strong", {}, ` ${sizeWords(node.bytes)}`),
    siteElement(node),
    node.keeps_alive && treeElement(node.keeps_alive))));
}

function ownerElement(finding) {
  const button = element("button", {title: "Show this finding"}, badge(finding),
    ` ${finding.message}`, siteElement(finding));
  button.onclick = () => revealFinding(finding);
  return element("div", {class: "owner"}, button,
    finding.may_keep_alive && element("span", {class: "muted"}, " may keep alive:"),
    treeElement(finding.keeps_alive));
}

function showOwnership(findings) {
  const owners = findings.filter((finding) => finding.keeps_alive)
    .sort((left, right) => right.kept_alive_bytes - left.kept_alive_bytes);
  showPaged(byId("owners"), byId("more-owners"), owners, ownerElement);
  if (owners.length === 0) {
    fill(byId("owners"), emptyElement("No finding keeps a released object alive."));
  }
}
