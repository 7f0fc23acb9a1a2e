// The view of processes: how each ended, and how many errors and notes it has.

const NO_PROCESS = "No process called OpenCL.";

function processElement({process, error, note}) {
  const showFindings = () => {
    go({view: "findings", process: `${process.index}`});
    findingsView.enter();
  };
  const isChosen = place.process === `${process.index}`;
  return buttonElement({class: "process stop", "aria-current": isChosen}, showFindings,
    element("span", {}, element("strong", {}, process.name),
      process.rank !== undefined &&
        muted(` pid ${process.pid}`, process.host && ` on ${process.host}`)),
    element("span", {class: "counts"},
      error > 0 ? element("span", {class: "badge error"}, countWords(error, "error"))
        : muted("0 errors"),
      note > 0 && [" ", element("span", {class: "badge note"}, countWords(note, "note"))]),
    element("code", {}, process.command),
    element("span", {class: process.has_exited ? "" : "unfinished"}, process.end),
    element("span", {class: "number"}, muted("made "), process.made),
    element("span", {class: "number"}, muted("peak "), process.peak.size.words));
}

const processesView = {
  pager: null,

  // This is where a process is chosen, so that part of the filter hides none.
  draw() {
    const all = report.processes.map((process) => ({process, error: 0, note: 0}));
    for (const finding of findingsThatMatch({...place, process: ""})) {
      for (const index of finding.processes) all[index][finding.severity]++;
    }
    const isNarrowed = place.filter || place.id || place.kind;
    const rows = all.filter(({error, note}) => !isNarrowed || error + note > 0);
    this.pager = new Pager(byId("process-rows"), rows, processElement);
    if (rows.length === 0) {
      fill(byId("process-rows"),
        emptyElement(NO_PROCESS, "No process has a finding that matches."));
    }
  },

  enter: () => stopsIn("processes")[0]?.focus(),
  keys: columnKeys("processes", () => processesView.pager),
};
