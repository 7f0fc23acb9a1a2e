// Small helpers for numbers, maps and functions.

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

// Adds an item to the list that a map has for a key.
function addTo(map, key, item) {
  if (!map.has(key)) map.set(key, []);
  map.get(key).push(item);
}

// A function of one argument that works out each of its results only once.
function remembered(compute) {
  const results = new Map();
  return (argument) => {
    if (!results.has(argument)) results.set(argument, compute(argument));
    return results.get(argument);
  };
}
