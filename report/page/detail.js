// One finding in full: its facts, its stacks with source excerpts, and what it keeps alive.

const ROLES =
  ["injected", "used", "released", "created", "retained", "context", "other", "other_context"];

function factsElement(finding) {
  const hosts = new Set(finding.processes.map((index) => report.processes[index].host));
  const facts = [
    {label: "cause", text: finding.cause},
    {label: "fix", text: finding.traits.fix},
    ...finding.details ?? [],
    {label: "in", text: finding.process_words},
    {label: hosts.size > 1 ? "hosts" : "host", text: hasSeveralHosts && [...hosts].join(", ")},
  ];
  return element("dl", {class: "facts"}, facts.filter(({text}) => text).map(({label, text}) =>
    [element("dt", {}, capitalized(label)), element("dd", {"data-fact": label}, text)]));
}

// The roles that are shown against each other: two objects, or two calls.
function sidesOf({roles, other_kind}) {
  if (!roles.other) return [];
  return other_kind && roles.created
    ? [["created", "context"], ["other", "other_context"]] : [["used"], ["other"]];
}

function stackElements(finding) {
  const ofRole = (role) =>
    finding.roles[role] && stackElement(finding.traits.headings[role], finding.roles[role]);
  const sides = sidesOf(finding);
  return ROLES.map((role) => {
    if (role === sides[0]?.[0]) {
      return element("div", {class: "sides"},
        sides.map((roles) => element("div", {class: "side"}, roles.map(ofRole))));
    }
    return !sides.flat().includes(role) && [
      ofRole(role),
      role === "retained" &&
        finding.also_retained.map((stack) => stackElement("also retained by", stack)),
    ];
  });
}

function showDetail(finding) {
  byId("detail").scrollTop = 0;
  byId("detail").hidden = !finding;
  fill(byId("detail"), finding && [
    buttonElement({class: "link back"}, findingsView.enter, "\u2191 Back to the list"),
    element("h2", {}, headlineElements(finding)),
    element("p", {class: "hint"}, finding.traits.meaning),
    factsElement(finding),
    stackElements(finding),
    finding.tree && element("h3", {}, capitalized(keepsWords(finding))),
    finding.tree && treeElement(finding.tree),
  ]);
}

// In a narrow window the detail lies below the list.
function revealDetail() {
  if (byId("detail").offsetTop > byId("list").offsetTop) byId("detail").scrollIntoView();
}
