// Words for the numbers that the page works out itself: sums under a filter, and a chart's axes.
// All other words come with the data.

function sizeWords(bytes) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
  let unit = 0;
  for (; bytes >= 1023.95 && unit + 1 < units.length; unit++) bytes /= 1024;
  return `${Math.round(bytes * 10) / 10} ${units[unit]}`;
}

function countWords(count, noun, plural = `${noun}s`) {
  return `${count} ${count === 1 ? noun : plural}`;
}

const secondsWords = (seconds) => `${Number(seconds.toPrecision(3))} s`;

// Text in which no size is parted from its unit at the end of a line.
const withWholeSizes = (text) => text.split(/(\(?[\d.]+ (?:[KMGTPE]i)?B\b\)?)/)
  .map((part, index) => index % 2 ? element("span", {class: "whole"}, part) : part);

const capitalized = (text) => text[0].toUpperCase() + text.slice(1);
