// A stack in full: each frame opens to its source, and each run of library frames to its frames.

// The lines lose the indentation that they share. In a changed file none is marked.
function excerptElement(frame) {
  const {lines, is_changed} = report.sources[frame.source];
  const around = report.lines_around;
  const numbers = Array.from({length: 2 * around + 1}, (_, index) => frame.line - around + index)
    .filter((number) => number in lines);
  const indent = Math.min(...numbers.map((number) => lines[number].search(/\S/))
    .filter((length) => length >= 0));
  return element("div", {},
    is_changed && element("p", {class: "changed"}, "This file is newer than the program or " +
      `its run, so the call may no longer be on line ${frame.line}.`),
    numbers.length > 0 && element("pre", {}, numbers.map((number) => element("span",
      {"data-line": number, class: number === frame.line && !is_changed ? "hit" : undefined},
      lines[number].slice(indent)))));
}

function frameElement(frame, isOpen) {
  const label = [
    frameLabel(frame),
    frame.inlined && muted(" (inlined)"),
    frame.language && [" ", element("span", {class: "tag"}, capitalized(frame.language))],
  ];
  const source = report.sources[frame.source];
  const hasExcerpt = source && (source.is_changed || frame.line in source.lines);
  return element("li", {}, hasExcerpt
    ? foldElement(element("summary", {class: "site"}, label), () => excerptElement(frame), isOpen)
    : element("div", {class: "site"}, label));
}

function runElement(run) {
  const summary = element("summary", {class: "site muted"}, wrappable(run.words));
  return element("li", {class: "folded"}, foldElement(summary, () => framesElement(run.frames)));
}

// `lines` are frames and runs. The frame `opened`, if there is one, shows its source at once.
function framesElement(lines, opened) {
  const first = lines.indexOf(opened);
  return element("ol", {class: "frames"}, lines.map((line, index) =>
    line.frames ? runElement(line) : frameElement(line, index === first)));
}

// `heading` is such as "created by".
function stackElement(heading, stack) {
  return element("section", {class: "stack"},
    element("h3", {}, `${capitalized(heading)} `, element("code", {}, stack.call ?? "a call")),
    framesElement(stack.lines, stack.place));
}
