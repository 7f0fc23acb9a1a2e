// The report's data, and the small pieces that every view is made of.
// Text from the report enters the page only as text nodes and attribute values, never as markup.

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("report").textContent);
const context = JSON.parse(byId("context").textContent);

const shortNames = new Map(context.short_names);
const PAGE_SIZE = 200;

// Shows control characters, and those that change the direction of text, as escapes.
function visible(text) {
  return String(text).replace(/[\0-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);
}

// Children are nodes, text, or arrays of them. Null, undefined and false are left out.
function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child instanceof Node) node.append(child);
    else if (child || child === 0) node.append(visible(child));
  }
  return node;
}

function withAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function element(tag, attributes, ...children) {
  return fill(withAttributes(document.createElement(tag), attributes), children);
}

function sizeWords(bytes) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
  let unit = 0;
  for (; bytes >= 1023.95 && unit + 1 < units.length; unit++) bytes /= 1024;
  return `${Math.round(bytes * 10) / 10} ${units[unit]}`;
}

const numberWords = new Intl.NumberFormat("en").format;

function countWords(count, noun, plural = `${noun}s`) {
  return `${numberWords(count)} ${count === 1 ? noun : plural}`;
}

function processWords(process) {
  return process.rank === undefined ? `pid ${process.pid}` : `rank ${process.rank}`;
}

function positionWords(frame) {
  if (frame.file && frame.line) return `${frame.file}:${frame.line}`;
  if (frame.language) return frame.file ?? "no source file";
  return `${frame.module ?? "no module"}+0x${frame.offset.toString(16)}`;
}

function frameWords(frame) {
  return frame.function ? `${frame.function} ${positionWords(frame)}` : positionWords(frame);
}

const pathOf = (frame) => frame.path ?? frame.file;

const nameOf = (frame) => shortNames.get(frame.function) ?? frame.function;

// The frames of a stack that are the user's, or all of them if none is.
function leadingFrames(frames = []) {
  const own = frames.filter((frame) => !frame.library);
  return own.length ? own : frames;
}

// Of anything that has a `site`. Its `call` stands in where stacks were turned off.
function siteElement({site, call}) {
  if (!site) return element("span", {class: "site"}, call);
  return element("span", {class: "site", title: visible(frameWords(site))},
    site.function && `${nameOf(site)} `, element("span", {class: "muted"}, positionWords(site)));
}

const emptyElement = (text) => element("p", {class: "empty"}, text);

function badge(finding) {
  return element("span", {class: `badge ${finding.severity}`, title: finding.severity}, finding.id);
}

// Shows a long list a page at a time. Returns a function that makes sure that an item is shown.
function showPaged(container, moreButton, items, render) {
  let shown = 0;
  const reach = (index) => {
    const end = Math.min(items.length, (Math.floor(index / PAGE_SIZE) + 1) * PAGE_SIZE);
    for (; shown < end; shown++) container.append(render(items[shown], shown));
    moreButton.hidden = shown === items.length;
    fill(moreButton, `Show more (${numberWords(items.length - shown)} left)`);
  };
  container.replaceChildren();
  moreButton.onclick = () => reach(shown);
  reach(0);
  return reach;
}

// Calls the action named after the pressed key, if there is one.
function onKeys(node, actions) {
  node.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key](event);
  });
}

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
