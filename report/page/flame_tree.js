// The tree that the flame graph draws: callers first, and the OpenCL call last.

// Children with less than the first share of their parent are gathered into groups of the second.
const THINNEST_CHILD = 0.005;
const GROUP_SHARE = 0.04;

// A node's `key` names it among its parent's children, and its `findings` are those that it counts.
function flameNode(key, name, fields) {
  return {key, name, value: 0, findings: [], byKey: new Map(), ...fields};
}

// Adds a finding to a child of `parent`, and returns that child.
function addFlame(parent, finding, value, key, name, fields) {
  if (!parent.byKey.has(key)) parent.byKey.set(key, flameNode(key, name, fields));
  const node = parent.byKey.get(key);
  node.value += value;
  node.findings.push(finding);
  return node;
}

function addStack(root, finding, value) {
  const {own, call = "a call"} = finding.stack;
  let node = root;
  for (const frame of [...own].reverse()) {
    node = addFlame(node, finding, value, frame.key, frame.words, {type: "frame", frame});
  }
  return addFlame(node, finding, value, encodeURIComponent(call), call, {type: "call"});
}

// Memory that several findings keep alive belongs to no one stack, so it has a node of its own.
function addShared(root, findings) {
  const sharers = findings.filter((finding) => finding.memory.shared > 0);
  const sum = sharers.reduce((total, finding) => total + finding.memory.shared, 0);
  const value = Math.min(sum, report.shared_bytes);
  if (value === 0) return;
  const name = sharers.length > 1 ? `shared: kept alive by ${countWords(sharers.length, "finding")}`
    : "shared: kept alive by this finding and others";
  root.byKey.set("shared", flameNode("shared", name, {type: "shared", value, findings: sharers}));
  root.value += value;
}

function buildFlame(findings, weight) {
  const root = flameNode("", "all", {type: "group"});
  for (const finding of findings) {
    const {own, kept, shared} = finding.memory;
    const value = weight === "bytes" ? own + kept : finding.count;
    if (!finding.traits.is_held || value + shared === 0) continue;
    root.findings.push(finding);
    if (value === 0) continue;
    root.value += value;
    const call = addStack(root, finding, value);
    if (weight === "bytes" && kept > 0) {
      addFlame(call, finding, kept, "kept", keepsWords(finding), {type: "kept"});
    }
  }
  if (weight === "bytes") addShared(root, findings);
  return root;
}

// A node's children, widest first, with the thin ones in groups.
function flameChildren(node) {
  if (node.children) return node.children;
  node.children = [];
  let group = null;
  for (const child of [...node.byKey.values()].sort((left, right) => right.value - left.value)) {
    if (child.value >= node.value * THINNEST_CHILD) {
      node.children.push(child);
      continue;
    }
    if (!group || group.value >= node.value * GROUP_SHARE) {
      group = flameNode(`thin${node.children.length}`, "", {type: "group"});
      node.children.push(group);
    }
    group.byKey.set(child.key, child);
    group.value += child.value;
    group.name = countWords(group.byKey.size, "thin frame");
    for (const finding of child.findings) group.findings.push(finding);
  }
  if (group?.byKey.size === 1) node.children.splice(-1, 1, ...group.byKey.values());
  for (const child of node.children) child.parent = node;
  return node.children;
}

// From the root down to a node.
const flameLineage = (node) => node ? [...flameLineage(node.parent), node] : [];

const flamePath = (node) => flameLineage(node).slice(1).map(({key}) => key).join("/");

// The node at a path, or as far along it as the filter has left.
function flameAt(root, path) {
  let node = root;
  for (const key of path.split("/")) {
    const child = flameChildren(node).find((each) => each.key === key);
    if (!child) break;
    node = child;
  }
  return node;
}
