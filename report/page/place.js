// The reader's place in the page. It lives in the address, after the "#", and all that is shown
// follows from it: so a link, a reload, Back and Forward need nothing more.

const START = {
  view: "findings",
  filter: "",   // words that a finding must all have
  id: "",
  kind: "",
  process: "",  // its index
  sort: "",     // a column's name, with a "-" before it for descending order
  finding: "",  // the fingerprint of the selected one
  weight: "",   // of the flame graph: "bytes" or "count"
  zoom: "",     // the path to a frame of the flame graph
};
const place = {...START};

// Browsers limit how often an address may change, and a held key would exceed that.
const REWRITE_PAUSE_MS = 120;
let pendingRewrite = null;

function addressOf(fields) {
  const changed = Object.entries(fields).filter(([name, value]) => value !== START[name]);
  return `#${new URLSearchParams(changed)}`;
}

// Text that is the same for two places that agree in the parts with these names.
const partsOf = (fields, names) => JSON.stringify(names.map((name) => fields[name]));

function readAddress() {
  clearTimeout(pendingRewrite);
  pendingRewrite = null;
  const given = new URLSearchParams(location.hash.slice(1));
  for (const name in START) place[name] = given.get(name) ?? START[name];
}

function rewriteAddress() {
  clearTimeout(pendingRewrite);
  pendingRewrite = null;
  history.replaceState(null, "", addressOf(place));
}

// Goes to another place, from which Back returns.
function go(changes) {
  if (pendingRewrite) rewriteAddress();
  if (addressOf({...place, ...changes}) !== addressOf(place)) {
    history.pushState(null, "", addressOf(Object.assign(place, changes)));
  }
  drawPage();
}

// The same for a step too small for Back to stop at: a letter typed, or an arrow key.
function step(changes) {
  Object.assign(place, changes);
  pendingRewrite ??= setTimeout(rewriteAddress, REWRITE_PAUSE_MS);
  drawPage();
}
