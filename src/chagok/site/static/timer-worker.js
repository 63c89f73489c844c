// A timer in a thread of its own: send it a number of milliseconds, and it answers when they have
// passed. Each request replaces the one before.
//
// The page cannot use its own `setTimeout`. In a hidden tab that slows to once a second or less,
// and an online match cannot wait that long.

let timer = 0;

onmessage = ({ data: milliseconds }) => {
  clearTimeout(timer);
  if (milliseconds) timer = setTimeout(() => postMessage(null), milliseconds);
  else postMessage(null);
};
