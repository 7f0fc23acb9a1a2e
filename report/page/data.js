// Reads the data that report/html/ writes, and turns its indexes into the things that they name.

const report = JSON.parse(byId("report").textContent);

// Frames that read the same have the same `key`: the index of the first of them.
const frameKeys = new Map();
report.frames.forEach((frame, index) => {
  frame.words = frame.name ? `${frame.name} ${frame.position}` : frame.position;
  if (!frameKeys.has(frame.words)) frameKeys.set(frame.words, `${index}`);
  frame.key = frameKeys.get(frame.words);
});

// Stands in where stacks were turned off.
const NO_STACK = {lines: [], own: []};
const stackAt = (index) => report.stacks[index] ?? NO_STACK;

// A stack's `lines` are frames and folded runs of frames. Its `own` frames, the user's, start at
// its `place`.
for (const stack of report.stacks) {
  const frameAt = (index) => report.frames[index];
  stack.lines = stack.lines.map((line) =>
    line.frames ? {...line, frames: line.frames.map(frameAt)} : frameAt(line));
  stack.place = frameAt(stack.place);
  const own = stack.lines.filter((line) => !line.frames);
  stack.own = own.slice(Math.max(0, own.indexOf(stack.place)));
}

// Whether a stack has the call of another, and its own frames before any more.
const startsWith = (stack, start) => stack?.call === start.call &&
  start.own.every((frame, index) => frame.key === stack.own[index]?.key);

// All the nodes of an ownership tree.
const nodesOf = (tree = []) => tree.flatMap((node) => [node, ...nodesOf(node.tree)]);

for (const finding of report.findings) {
  finding.traits = report.ids[finding.id];
  finding.stack = stackAt(finding.stack);
  for (const role in finding.roles) finding.roles[role] = stackAt(finding.roles[role]);
  finding.also_retained = (finding.also_retained ?? []).map(stackAt);
  for (const node of nodesOf(finding.tree)) node.stack = stackAt(node.stack);
}

report.processes.forEach((process, index) => {
  process.index = index;
  for (const site of process.peak.sites) site.stack = stackAt(site.stack);
});

const findingsByFingerprint =
  new Map(report.findings.map((finding) => [finding.fingerprint, finding]));

const hasSeveralHosts = new Set(report.processes.map((process) => process.host)).size > 1;
