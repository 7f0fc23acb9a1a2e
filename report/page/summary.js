// The top of the page: what ran, the verdict, the warnings and notes, and the totals.

const SUBJECTS_LISTED = 4;

const distinct = (name) => [...new Set(report.processes.map((process) => process[name] ?? ""))];

// Processes with one command line are named by it, and others by their programs.
function showSubject() {
  if (report.processes.length === 0) return;
  const [commands, programs, hosts] = ["command", "program", "host"].map(distinct);
  const subjects = commands.length <= SUBJECTS_LISTED ? commands : programs;
  const unlisted = subjects.length - SUBJECTS_LISTED;
  const who = report.processes.length > 1
    ? countWords(report.processes.length, "process", "processes") : report.processes[0].name;
  const where = hosts.length > 1 ? countWords(hosts.length, "host") : hosts[0];
  fill(byId("subject"),
    subjects.slice(0, SUBJECTS_LISTED).map((subject) => element("code", {title: subject}, subject)),
    element("span", {}, unlisted > 0 && `and ${countWords(unlisted, "more program")}: `,
      commands.length > 1 && `${countWords(commands.length, "command")} in `,
      who, where && ` on ${where}`));
  document.title =
    `cltrack: ${programs.length > 1 ? countWords(programs.length, "program") : programs[0]}`;
}

// Lines after the first, such as what each thread held, are folded.
function noticeElement({label, text, pid, is_warning}) {
  const [first, ...rest] = text.split("\n");
  const line = [element("strong", {}, capitalized(label),
    pid && report.processes.length > 1 && ` (pid ${pid})`, ": "), first];
  return element("div", {class: is_warning ? "notice warning" : "notice"}, rest.length === 0 ? line
    : foldElement(element("summary", {}, line), () => element("pre", {}, rest.join("\n"))));
}

function showSummary() {
  const {tone, words, aside} = report.verdict;
  showSubject();
  fill(withAttributes(byId("verdict"), {class: tone}),
    element("strong", {}, capitalized(words)), aside && element("span", {}, capitalized(aside)));
  fill(byId("notices"), report.notices.map(noticeElement));
  fill(byId("tiles"), report.tiles.map(({name, value, aside}) => element("div", {},
    element("dt", {}, name), element("dd", {}, element("strong", {}, value), " ", muted(aside)))));
}
