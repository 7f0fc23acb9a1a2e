// The view of ownership: the tree of released objects that each finding keeps alive.

const keepsWords = (finding) => finding.may_keep ? "may keep alive" : "keeps alive";

// Each node opens to the stack that created its objects.
function treeElement(nodes) {
  return element("ul", {class: "tree"}, nodes.map((node) => element("li", {},
    foldElement(
      element("summary", {class: "stop"}, withWholeSizes(node.words), " ", siteElement(node.stack)),
      () => stackElement("created by", node.stack)),
    node.tree && treeElement(node.tree))));
}

function ownerElement(finding) {
  const {kept_size, memory} = finding;
  return element("div", {class: "owner"}, findingLink(finding),
    element("div", {class: "muted"}, keepsWords(finding), kept_size && `: ${kept_size.words}`,
      memory.shared > 0 && [" ", element("span", {class: "tag"},
        memory.kept > 0 ? "partly shared with other findings" : "shared with other findings")]),
    treeElement(finding.tree));
}

const ownershipView = {
  pager: null,

  draw(findings) {
    const keptBytes = COLUMNS.keeps.key;
    const owners = findings.filter((finding) => finding.tree)
      .sort((left, right) => keptBytes(right) - keptBytes(left));
    this.pager = new Pager(byId("owners"), owners, ownerElement);
    if (owners.length === 0) {
      fill(byId("owners"), emptyElement("No finding keeps a released object alive.",
        "No finding that matches keeps a released object alive."));
    }
  },

  enter: () => stopsIn("ownership")[0]?.focus(),
  keys: columnKeys("ownership", () => ownershipView.pager),
};
