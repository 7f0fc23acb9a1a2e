// Builds elements. Text enters the page only as text nodes and attribute values, never as markup.

const byId = (id) => document.getElementById(id);

// Children are nodes, text, or arrays of them. Null, undefined and false are left out.
function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) node.append(child);
  }
  return node;
}

// An attribute that is undefined is left out.
function withAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, value);
  }
  return node;
}

function element(tag, attributes, ...children) {
  return fill(withAttributes(document.createElement(tag), attributes), children);
}

function buttonElement(attributes, onClick, ...children) {
  return Object.assign(element("button", attributes, children), {onclick: onClick});
}

// A line that opens. `makeContents` is called when it first does.
function foldElement(summary, makeContents, isOpen = false) {
  const fold = element("details", {}, summary);
  const open = () => fold.children.length === 1 && fold.append(makeContents());
  summary.addEventListener("click", open);
  if (isOpen) open();
  fold.open = isOpen;
  return fold;
}

const muted = (...children) => element("span", {class: "muted"}, children);
