// The keyboard. A key goes to the focused control first, and otherwise to the view that is shown.

// Calls the action named after the pressed key, unless another has dealt with it.
function actOnKey(event, actions) {
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  if (!Object.hasOwn(actions, event.key)) return;
  event.preventDefault();
  actions[event.key](event);
}

function onKeys(node, actions) {
  node.addEventListener("keydown", (event) => actOnKey(event, actions));
}

const focusTab = () => byId(`tab-${place.view}`).focus();

// The elements of class "stop" that are not folded away.
function stopsIn(id) {
  return [...byId(id).querySelectorAll(".stop")]
    .filter((stop) => !stop.closest("details:not([open]) > :not(summary)"));
}

// Closes the innermost open stack around the focus. Failing that, leaves the view for its tab.
function closeOrLeave() {
  const fold = document.activeElement.closest("details[open]:has(> .stop)");
  if (!fold) {
    focusTab();
    return;
  }
  fold.open = false;
  fold.firstChild.focus();
}

// The keys of a view that is a column of stops. `pagerOf` gives its long list, if it has one.
function columnKeys(id, pagerOf = () => null) {
  const move = (by) => () => {
    if (Math.abs(by) === Infinity) pagerOf()?.reach(by);
    const stops = stopsIn(id);
    stops[clamp(stops.indexOf(document.activeElement) + by, 0, stops.length - 1)]?.focus();
  };
  return {
    ArrowDown: move(1),
    ArrowUp: move(-1),
    Home: move(-Infinity),
    End: move(Infinity),
    Escape: closeOrLeave,
  };
}
