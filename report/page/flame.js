// The flame graph of held objects, drawn from the top down: callers first, the OpenCL call last.

const FLAME_ROW_HEIGHT = 25;
// Frames narrower than the first share of the width are gathered into groups of the second.
const THINNEST_FRAME = 0.004;
const GROUP_WIDTH = 0.04;

const flame = {root: null, zoomed: null, buttons: new Map(), nodes: new Map(), rows: []};

function flameNode(name, parent) {
  return {name, parent, value: 0, children: new Map()};
}

function buildFlame(findings, weigh) {
  const root = flameNode("all", null);
  for (const finding of findings) {
    const value = weigh(finding);
    if (!context.ids[finding.id].is_held || value === 0) continue;
    const frames = [...leadingFrames(finding.stacks.created)].reverse();
    const names = frames.map((frame) => nameOf(frame) ?? positionWords(frame));
    let node = root;
    root.value += value;
    for (const name of [...names, finding.call ?? "unknown"]) {
      if (!node.children.has(name)) node.children.set(name, flameNode(name, node));
      node = node.children.get(name);
      node.value += value;
    }
  }
  return root;
}

// A node's children, widest first. The thin ones are in groups, which open when zoomed to.
function drawnChildren(node, total) {
  const drawn = [];
  let group = null;
  for (const child of [...node.children.values()].sort((left, right) => right.value - left.value)) {
    child.parent = node;
    if (child.value >= total * THINNEST_FRAME) {
      drawn.push(child);
      continue;
    }
    if (!group || group.value >= total * GROUP_WIDTH) {
      group = {...flameNode("", node), isGroup: true};
      drawn.push(group);
    }
    group.children.set(child.name, child);
    group.value += child.value;
    group.name = countWords(group.children.size, "thin frame");
  }
  return drawn;
}

function flameColour(node) {
  if (!node.parent || node.isGroup) return "hsl(220 14% 80%)";
  if (node.children.size === 0) return "hsl(218 85% 82%)";
  let hash = 0;
  for (const character of node.name) hash = (hash * 31 + character.codePointAt(0)) % 9973;
  return `hsl(${14 + hash % 34} 92% ${70 + hash % 9}%)`;
}

function describeFlame(node) {
  const amount = byId("weight").value === "bytes"
    ? sizeWords(node.value) : countWords(node.value, "object");
  return `${node.name}: ${amount}, ${(100 * node.value / flame.root.value).toFixed(1)}%`;
}

function addFlameButton(node, row, left, width) {
  const words = describeFlame(node);
  const button = element("button", {tabindex: -1, "aria-label": visible(words)}, node.name);
  Object.assign(button.style, {
    top: `${row * FLAME_ROW_HEIGHT}px`,
    left: `${100 * left}%`,
    width: `${100 * width}%`,
    background: flameColour(node),
  });
  button.onclick = () => zoomFlame(node).focus();
  button.onfocus = button.onmouseenter = () => fill(byId("flame-status"), words);
  flame.buttons.set(node, button);
  flame.nodes.set(button, node);
  (flame.rows[row] ??= []).push(node);
  byId("flames").append(button);
  return button;
}

function drawFlame(node, row, left) {
  const total = flame.zoomed.value;
  addFlameButton(node, row, left, node.value / total);
  if (node.isGroup && node !== flame.zoomed) return;
  for (const child of drawnChildren(node, total)) {
    drawFlame(child, row + 1, left);
    left += child.value / total;
  }
}

// Gives a node the whole width, and returns its button.
function zoomFlame(node) {
  Object.assign(flame, {zoomed: node, buttons: new Map(), nodes: new Map(), rows: []});
  fill(byId("flames"));
  const above = [];
  for (let parent = node.parent; parent; parent = parent.parent) above.unshift(parent);
  above.forEach((parent, row) => addFlameButton(parent, row, 0, 1).classList.add("above"));
  drawFlame(node, above.length, 0);
  byId("flames").style.height = `${flame.rows.length * FLAME_ROW_HEIGHT}px`;
  fill(byId("flame-status"), describeFlame(node));
  return withAttributes(flame.buttons.get(node), {tabindex: 0});
}

function showFlame(findings) {
  const byBytes = byId("weight").value === "bytes";
  flame.root = buildFlame(findings,
    (finding) => byBytes ? finding.bytes + finding.kept_alive_bytes : finding.count);
  if (flame.root.value > 0) {
    zoomFlame(flame.root);
    return;
  }
  byId("flames").style.height = "";
  fill(byId("flames"), emptyElement( byBytes ? "No bytes are held." : "No object is held."));
  fill(byId("flame-status"));
}

function setUpFlame() {
  const move = (choose) => (event) => {
    const node = flame.nodes.get(event.target);
    const row = flame.rows.findIndex((nodes) => nodes.includes(node));
    const button = flame.buttons.get(choose(node, row));
    if (!button) return;
    event.target.tabIndex = -1;
    withAttributes(button, {tabindex: 0}).focus();
  };
  const beside = (step) =>
    move((node, row) => flame.rows[row][flame.rows[row].indexOf(node) + step]);
  onKeys(byId("flames"), {
    ArrowLeft: beside(-1),
    ArrowRight: beside(1),
    ArrowUp: move((node) => node.parent),
    ArrowDown: move((node, row) => flame.rows[row + 1]?.find((child) => child.parent === node)),
    Escape: () => zoomFlame(flame.root).focus(),
  });
  if (report.summary.leaked_bytes + report.summary.live_bytes === 0) byId("weight").value = "count";
}
