// Starts the page, and shows the view that the reader's place names.

// A view has these members:
//   draw(findings)  builds it from the findings that match the filter;
//   drawnFrom       if present, the other parts of the place that `draw` depends on;
//   update()        if present, follows the rest of the place: the selection or the zoom;
//   enter()         moves the focus into it;
//   keys            are its actions, by the name of the key.
const VIEWS = {
  findings: findingsView,
  ownership: ownershipView,
  flame: flameView,
  timeline: timelineView,
  processes: processesView,
};

function drawPage() {
  if (!Object.hasOwn(VIEWS, place.view)) place.view = START.view;
  if (!/^\d+$/.test(place.process) || !report.processes[place.process]) place.process = "";
  for (const name in VIEWS) {
    const isShown = name === place.view;
    byId(name).hidden = !isShown;
    withAttributes(byId(`tab-${name}`), {"aria-selected": isShown, tabindex: isShown ? 0 : -1});
  }
  const view = VIEWS[place.view];
  const findings = matchingFindings();
  showFilter(findings);
  // A view that nothing has changed for keeps its open stacks.
  const basis = partsOf(place, [...FILTER_PARTS, ...view.drawnFrom ?? []]);
  if (view.basis !== basis) view.draw(findings);
  view.basis = basis;
  view.update?.();
}

function setUpTabs() {
  const names = Object.keys(VIEWS);
  const open = (name) => {
    go({view: name});
    focusTab();
  };
  for (const name of names) byId(`tab-${name}`).onclick = () => open(name);
  const move = (by) => () => open(names.at((names.indexOf(place.view) + by) % names.length));
  const enter = () => VIEWS[place.view].enter();
  onKeys(byId("tabs"), {
    ArrowLeft: move(-1),
    ArrowRight: move(1),
    Home: () => open(names[0]),
    End: () => open(names.at(-1)),
    ArrowDown: enter,
    Enter: enter,
  });
}

// Keys reach the view from anywhere, but for the controls that have a use for them.
function onPageKey(event) {
  const {target} = event;
  if (target === byId("search")) return;
  actOnKey(event, {"/": focusSearch});
  if (target === document.body) actOnKey(event, {Enter: VIEWS[place.view].enter});
  if (!target.closest("select, #detail")) actOnKey(event, VIEWS[place.view].keys);
}

function followAddress() {
  readAddress();
  drawPage();
}

showSummary();
setUpFilter();
setUpFindings();
setUpFlame();
setUpTabs();
addEventListener("keydown", onPageKey);
addEventListener("popstate", followAddress);
followAddress();
if (place.view === "findings" && place.finding) revealDetail();
