// Names a stack in one line: the user's frame, and the callers that tell it from other stacks.

const stacksByPlace = new Map();
for (const stack of report.stacks) addTo(stacksByPlace, stack.place?.key, stack);

// A tree of the stacks that have one place. Each level maps the key of a frame to the next level.
const callerTreeOf = remembered((placeKey) => {
  const tree = new Map();
  for (const stack of stacksByPlace.get(placeKey)) {
    let level = tree;
    for (const {key} of stack.own.slice(1)) {
      if (!level.has(key)) level.set(key, new Map());
      level = level.get(key);
    }
  }
  return tree;
});

// The callers at which a stack parts from others that have its place.
function tellingCallers(stack) {
  let level = callerTreeOf(stack.place.key);
  return stack.own.slice(1).filter(({key}) => {
    const parts = level.size > 1;
    level = level.get(key);
    return parts;
  });
}

// Text that may wrap after the separators of names and paths, so that no part is cut off.
function wrappable(text) {
  return text.split(/(?<=::|\/)/).map((part, index) => [index > 0 && element("wbr", {}), part]);
}

function frameLabel(frame) {
  return element("span", {title: frame.full_name},
    frame.name && [wrappable(frame.name), " "],
    element("span", {class: "position"}, wrappable(frame.position)));
}

function siteElement(stack) {
  if (!stack.place) return element("span", {class: "site"}, stack.call);
  return element("span", {class: "site"}, frameLabel(stack.place),
    tellingCallers(stack).map((frame) => [muted(" \u2190\xa0"), frameLabel(frame)]));
}
