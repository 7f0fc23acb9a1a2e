// One finding in full: its facts, its stacks with source excerpts, and what it keeps alive.

const sources = new Map(context.sources.map((source) => [source.path, source.lines]));

function excerptElement(frame) {
  const lines = sources.get(pathOf(frame));
  if (lines?.[frame.line] === undefined) return null;
  const excerpt = element("pre", {});
  const around = context.lines_around;
  for (let line = frame.line - around; line <= frame.line + around; line++) {
    if (line in lines) {
      const attributes = {"data-line": line, class: line === frame.line ? "hit" : ""};
      excerpt.append(element("span", attributes, lines[line]));
    }
  }
  return excerpt;
}

function frameElement(frame, index, isOpen) {
  const label = [
    element("span", {class: "muted"}, `#${index} `),
    siteElement({site: frame}),
    frame.inlined && element("span", {class: "muted"}, " (inlined)"),
    frame.replaced && element("span", {class: "muted"}, " (a file replaced since it was loaded)"),
  ];
  const excerpt = excerptElement(frame);
  if (!excerpt) return element("li", {}, element("div", {class: "site"}, label));
  return element("li", {}, element("details", isOpen ? {open: ""} : {},
    element("summary", {class: "site"}, label), excerpt));
}

// Each of the user's frames is an item. A run of other frames is one item, which opens.
function frameElements(frames) {
  const leading = new Set(leadingFrames(frames));
  const [place] = leading;
  const items = [];
  frames.forEach((frame, index) => {
    const item = frameElement(frame, index, frame === place);
    if (leading.has(frame)) items.push(item);
    else if (Array.isArray(items.at(-1))) items.at(-1).push(item);
    else items.push([item]);
  });
  return items.map((item) => !Array.isArray(item) ? item
    : element("li", {}, element("details", {class: "folded"},
      element("summary", {class: "site muted"}, countWords(item.length, "library frame")),
      element("ol", {class: "frames"}, item))));
}

function stackElements(heading, call, frames) {
  return [
    element("h3", {}, `${heading[0].toUpperCase()}${heading.slice(1)} `,
      element("code", {}, call ?? "a call")),
    element("ol", {class: "frames"}, frameElements(frames)),
  ];
}

function allStackElements(finding) {
  const {headings} = context.ids[finding.id];
  const wordsOf = (frames) => leadingFrames(frames).map(frameWords).join("\n");
  const shown = new Set(finding.stacks.retained && [wordsOf(finding.stacks.retained)]);
  const earlier = (finding.retained_sites ?? [])
    .filter((site) => !shown.has(wordsOf(site)) && shown.add(wordsOf(site)));
  return [
    Object.entries(finding.stacks)
      .map(([role, frames]) => stackElements(headings[role], finding.calls[role], frames)),
    earlier.map((site) => stackElements("also retained by", finding.calls.retained, site)),
  ];
}

function listWords(items, limit = 64) {
  if (!items || items.length <= limit) return items?.join(", ");
  return `${items.slice(0, limit).join(", ")} and ${numberWords(items.length - limit)} more`;
}

function factsElement(finding) {
  const pids = finding.processes.map((index) => report.processes[index].pid);
  const facts = {
    Cause: finding.cause,
    Fix: finding.advice,
    Name: listWords(finding.names),
    Kernel: listWords(finding.kernels),
    Argument: finding.argument?.toString(),
    Command: finding.command_type,
    Handle: finding.handle,
    "Other object": finding.other_kind,
    Region: listWords(finding.regions?.map(({origin, size}) => `${sizeWords(size)} at ${origin}`)),
    Ranks: listWords(finding.ranks),
    Pids: !finding.ranks && report.processes.length > 1 && listWords(pids),
  };
  return element("dl", {class: "facts"}, Object.entries(facts).filter(([, value]) => value)
    .map(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
}

function showDetail(finding) {
  const detail = byId("detail");
  detail.scrollTop = 0;
  if (!finding) {
    fill(detail);
    return;
  }
  fill(detail,
    element("h2", {}, badge(finding), finding.message),
    element("p", {class: "hint"}, context.ids[finding.id].meaning),
    factsElement(finding),
    allStackElements(finding),
    finding.keeps_alive && [
      element("h3", {}, finding.may_keep_alive ? "May keep alive" : "Keeps alive"),
      treeElement(finding.keeps_alive),
    ]);
}
