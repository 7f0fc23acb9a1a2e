// A chart of a value over time. It is laid out in percentages, so a new size needs no drawing.

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(withAttributes(node, attributes), children);
}

// Round values from 0 to at least `highest`. Bytes step by powers of two.
function ticksUpTo(highest, inBytes, leastStep) {
  const rough = Math.max(highest / 4, leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = inBytes ? 2 ** Math.ceil(Math.log2(rough))
    : [1, 2, 5, 10].map((factor) => factor * power).find((value) => value >= rough);
  const gaps = Math.max(1, Math.ceil(highest / gap));
  return Array.from({length: gaps + 1}, (_, index) => index * gap);
}

// `points` are [seconds, value], in order of time. A value that is always 0 gets no chart.
function chartElement(title, points, words) {
  const highest = Math.max(...points.map(([, value]) => value));
  if (points.length < 2 || highest === 0) return null;
  const levels = ticksUpTo(highest, words === sizeWords, 1);
  const duration = Math.max(points.at(-1)[0], 0.001);
  const x = (seconds) => 100 * seconds / duration;
  const y = (value) => 100 - 100 * value / levels.at(-1);
  const line = points.map(([seconds, value]) => `${x(seconds)},${y(value)}`).join(" ");
  const area = `${x(points[0][0])},100 ${line} ${x(points.at(-1)[0])},100`;

  const cursor = shape("line", {class: "cursor", y1: 0, y2: 100});
  const readout = element("span", {class: "readout", role: "status"});
  const plot = element("div", {class: "plot stop", tabindex: 0, role: "img", "aria-label": title},
    shape("svg", {viewBox: "0 0 100 100", preserveAspectRatio: "none"},
      levels.map(y).map((at) => shape("line", {class: "rule", x1: 0, x2: 100, y1: at, y2: at})),
      shape("polygon", {class: "area", points: area}),
      shape("polyline", {class: "curve", points: line}),
      cursor),
    levels.map((level) =>
      element("span", {class: "level", style: `top: ${y(level)}%`}, words(level))),
    ticksUpTo(duration, false, 0.0001).filter((seconds) => seconds <= duration).map((seconds) =>
      element("span", {class: "time", style: `left: ${x(seconds)}%`}, secondsWords(seconds))));

  let current;
  const read = (index) => {
    current = clamp(index, 0, points.length - 1);
    const [seconds, value] = points[current];
    withAttributes(cursor, {x1: x(seconds), x2: x(seconds)});
    fill(readout, `${words(value)} at ${secondsWords(seconds)}`);
  };
  plot.onpointermove = (event) => {
    const box = plot.getBoundingClientRect();
    const at = duration * (event.clientX - box.left) / box.width;
    const distances = points.map(([seconds]) => Math.abs(seconds - at));
    read(distances.indexOf(Math.min(...distances)));
  };
  const move = (by) => () => read(current + by);
  onKeys(plot,
    {ArrowLeft: move(-1), ArrowRight: move(1), Home: move(-Infinity), End: move(Infinity)});
  read(points.length - 1);
  return element("div", {class: "chart"}, element("h3", {}, title, readout), plot);
}
