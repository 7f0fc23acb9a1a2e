// The view of the flame graph, and below it the stack and findings of the frame that is zoomed to.

const FLAME_ROW_HEIGHT = 26;
// A narrower frame, as a share of the width, is seen only by zooming in.
const THINNEST_DRAWN = 0.002;

// `drawn` has {node, row, button} for each frame on the page, from left to right in each row.
const flame = {root: null, zoomed: null, weight: "", drawn: []};

function flameWords(node) {
  const amount =
    flame.weight === "bytes" ? sizeWords(node.value) : countWords(node.value, "object");
  return `${node.name}: ${amount}, ${(100 * node.value / flame.root.value).toFixed(1)}%`;
}

function hueOf(name) {
  let hash = 0;
  for (const character of name) hash = (hash * 31 + character.codePointAt(0)) % 9973;
  return 14 + hash % 34;
}

function zoomTo(node) {
  go({zoom: flamePath(node)});
  flameView.enter();
}

function addFlameButton(node, row, left, width) {
  const words = flameWords(node);
  const button = buttonElement(
    {class: node.type, tabindex: node === flame.zoomed ? 0 : -1, title: words, "aria-label": words},
    () => zoomTo(node),
    element("span", {}, node.frame?.name ?? node.name),
    node.frame?.name &&
      element("span", {class: "position"}, node.frame.position.split("/").at(-1)));
  button.style.cssText = `top: ${row * FLAME_ROW_HEIGHT}px; left: ${100 * left}%; ` +
    `width: ${100 * width}%; --hue: ${hueOf(node.frame?.name ?? "")}`;
  button.onfocus = button.onmouseenter = () => fill(byId("flame-status"), words);
  flame.drawn.push({node, row, button});
  return byId("flames").appendChild(button);
}

function drawFlame(node, row, left) {
  const width = node.value / flame.zoomed.value;
  if (width < THINNEST_DRAWN) return;
  addFlameButton(node, row, left, width);
  if (node.type === "group" && node !== flame.zoomed) return;
  for (const child of flameChildren(node)) {
    drawFlame(child, row + 1, left);
    left += child.value / flame.zoomed.value;
  }
}

// Where the objects of a node come from.
function originElements(node) {
  if (node.type === "call") return stackElement("created by", node.findings[0].stack);
  if (node.type === "kept" || node.type === "shared") {
    const kept = node.findings.flatMap((finding) => finding.tree ?? []);
    const bySite = new Map(kept.map((each) => [each.stack, each]));
    return [element("h3", {}, "Kept alive"), treeElement([...bySite.values()].slice(0, PAGE_SIZE))];
  }
  const frames = flameLineage(node).flatMap(({frame}) => frame ?? []).reverse();
  return frames.length > 0 && [
    element("h3", {}, "This frame and its callers"),
    framesElement(frames, frames[0]),
  ];
}

function drawZoomed(node) {
  Object.assign(flame, {zoomed: node, drawn: []});
  fill(byId("flames"));
  const above = flameLineage(node.parent);
  above.forEach((parent, row) => addFlameButton(parent, row, 0, 1).classList.add("above"));
  drawFlame(node, above.length, 0);
  const rows = 1 + flame.drawn.reduce((deepest, {row}) => Math.max(deepest, row), 0);
  byId("flames").style.height = `${rows * FLAME_ROW_HEIGHT}px`;
  fill(byId("flame-status"), flameWords(node));
  const origin = originElements(node);
  fill(byId("flame-detail"),
    origin && element("div", {}, origin),
    element("div", {}, element("h3", {}, countWords(node.findings.length, "finding")),
      findingLinks(node.findings)));
}

function drawNoFlame(findings) {
  const held = findings.some((finding) => finding.traits.is_held);
  const noBytes = "These objects hold no device memory. They show by count.";
  Object.assign(flame, {zoomed: null, drawn: []});
  byId("flames").style.height = "";
  fill(byId("flames"), held ? emptyElement(noBytes, noBytes)
    : emptyElement("There is no leak or live object.", "No leak or live object matches."));
  fill(byId("flame-status"));
  fill(byId("flame-detail"));
}

// `choose` is given the focused entry of `flame.drawn`, or the zoomed one, and returns another.
const moveInFlame = (choose) => () => {
  const from = flame.drawn.find(({button}) => button === document.activeElement) ??
    flame.drawn.find(({node}) => node === flame.zoomed);
  const to = from && choose(from);
  if (!to) return;
  for (const {button} of flame.drawn) button.tabIndex = button === to.button ? 0 : -1;
  to.button.focus();
};

const moveBeside = (by) => moveInFlame((from) => {
  const row = flame.drawn.filter((each) => each.row === from.row);
  return row[row.indexOf(from) + by];
});

const flameView = {
  drawnFrom: ["weight"],

  // Unless the reader has chosen, the width is by bytes where there are any.
  draw(findings) {
    const hasBytes = findings.some(({memory}) => memory.own + memory.kept + memory.shared > 0);
    const usual = hasBytes ? "bytes" : "count";
    flame.weight = ["bytes", "count"].includes(place.weight) ? place.weight : usual;
    byId("weight").value = flame.weight;
    flame.root = buildFlame(findings, flame.weight);
    if (flame.root.value === 0) drawNoFlame(findings);
  },

  update() {
    const node = flameAt(flame.root, place.zoom);
    if (node.value > 0 && node !== flame.zoomed) drawZoomed(node);
  },

  enter: () => byId("flames").querySelector("[tabindex='0'], .stop")?.focus(),

  keys: {
    ArrowLeft: moveBeside(-1),
    ArrowRight: moveBeside(1),
    ArrowUp: moveInFlame((from) => flame.drawn.find(({node}) => node === from.node.parent)),
    ArrowDown: moveInFlame((from) => flame.drawn.find(({node}) => node.parent === from.node)),
    Home: moveInFlame(() => flame.drawn[0]),
    End: moveInFlame(() => flame.drawn.at(-1)),
    Escape: () => flame.zoomed?.parent ? zoomTo(flame.root) : focusTab(),
  },
};

function setUpFlame() {
  byId("weight").onchange = () => go({weight: byId("weight").value});
  onKeys(byId("flame-detail"), {...columnKeys("flame-detail"), Escape: flameView.enter});
}
