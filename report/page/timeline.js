// One process's device memory and object count over time, and the sites that held its peak.

const CHART = {height: 170, left: 72, right: 28, top: 12, bottom: 24};

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(withAttributes(node, attributes), children);
}

// Round values from 0 to at least `highest`. Bytes step by powers of two.
function ticksUpTo(highest, inBytes, leastStep) {
  const rough = Math.max(highest / 4, leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = inBytes ? 2 ** Math.ceil(Math.log2(rough))
    : [1, 2, 5, 10].map((factor) => factor * power).find((value) => value >= rough);
  const steps = Math.max(1, Math.ceil(highest / step));
  return Array.from({length: steps + 1}, (_, index) => index * step);
}

const secondsWords = (seconds) => `${Number(seconds.toPrecision(4))} s`;

// `points` are [seconds, value], in order of time.
function chartElements(title, points, words) {
  const width = byId("charts").clientWidth;
  const levels = ticksUpTo(Math.max(...points.map(([, value]) => value)), words === sizeWords, 1);
  const duration = Math.max(points.at(-1)[0], 0.001);
  const floor = CHART.height - CHART.bottom;
  const x = (seconds) => CHART.left + seconds / duration * (width - CHART.left - CHART.right);
  const y = (value) => floor - value / levels.at(-1) * (floor - CHART.top);
  const line = points.map(([seconds, value]) => `${x(seconds)},${y(value)}`).join(" ");
  const foot = ([seconds]) => `${x(seconds)},${floor}`;

  const cursor = shape("line", {class: "cursor", y1: CHART.top, y2: floor});
  const readout = element("span", {class: "readout", role: "status"});
  const chart = shape("svg",
    {class: "chart", height: CHART.height, tabindex: 0, role: "img", "aria-label": title},
    levels.map((level) => [
      shape("line", {class: "rule", x1: x(0), x2: x(duration), y1: y(level), y2: y(level)}),
      shape("text", {x: CHART.left - 8, y: y(level) + 4, "text-anchor": "end"}, words(level)),
    ]),
    ticksUpTo(duration, false, 0.0001).filter((seconds) => seconds <= duration).map((seconds) =>
      shape("text", {x: x(seconds), y: floor + 17, "text-anchor": "middle"},
        secondsWords(seconds))),
    shape("polygon", {class: "area", points: `${foot(points[0])} ${line} ${foot(points.at(-1))}`}),
    shape("polyline", {class: "curve", points: line}),
    cursor);

  let current;
  const read = (index) => {
    current = clamp(index, 0, points.length - 1);
    const [seconds, value] = points[current];
    withAttributes(cursor, {x1: x(seconds), x2: x(seconds)});
    fill(readout, `${words(value)} at ${secondsWords(seconds)}`);
  };
  chart.onpointermove = (event) => {
    const at = event.clientX - chart.getBoundingClientRect().left;
    const distances = points.map(([seconds]) => Math.abs(x(seconds) - at));
    read(distances.indexOf(Math.min(...distances)));
  };
  const move = (step) => () => read(current + step);
  onKeys(chart,
    {ArrowLeft: move(-1), ArrowRight: move(1), Home: move(-Infinity), End: move(Infinity)});
  read(points.length - 1);
  return [element("h3", {}, title, readout), chart];
}

function peakElements(peak) {
  const when = peak.seconds === undefined ? "at the end" : `after ${secondsWords(peak.seconds)}`;
  const rows = peak.sites.map((site) => {
    const share = element("div", {class: "share"});
    share.style.width = `${Math.min(100, 100 * site.bytes / peak.bytes)}%`;
    return element("tr", {},
      element("td", {class: "number"}, sizeWords(site.bytes)),
      element("td", {}, share),
      element("td", {}, siteElement(site)));
  });
  return [
    element("h3", {}, `The peak of ${sizeWords(peak.bytes)}, ${when}, was held by`),
    element("table", {}, element("tbody", {}, rows)),
  ];
}

function showTimeline() {
  const process = report.processes[byId("process").value];
  const samples = process?.timeline ?? [];
  const objects = samples.map(([seconds, count]) => [seconds, count]);
  const bytes = samples.map(([seconds, , size]) => [seconds, size]);
  fill(byId("charts"), samples.length < 2
    ? emptyElement("No timeline: it is sampled under the command, in a run that is long enough.")
    : [
      chartElements("Device memory", bytes, sizeWords),
      chartElements("Objects held", objects, numberWords),
    ]);
  fill(byId("peak"), process?.peak.bytes > 0 && peakElements(process.peak));
}

function setUpTimeline() {
  fill(byId("process"), report.processes.map((process, index) =>
    element("option", {value: index}, `${processWords(process)}: ${process.command[0] ?? ""}`)));
  byId("process").value = report.processes.indexOf(highestProcess());
  byId("process-choice").hidden = report.processes.length < 2;
}
