// A worker that answers after so many milliseconds. Each request replaces the one before.

let timer = 0;

onmessage = ({ data: milliseconds }) => {
  clearTimeout(timer);
  if (milliseconds) timer = setTimeout(() => postMessage(null), milliseconds);
  else postMessage(null);
};
