// Things that leave the page or come into it: the clipboard, downloads and chosen files.

import { find } from "./elements.js";

// This is one byte more than a replay may have, so Python can tell that a file is too large.
const MAX_BYTES = 32 * 2 ** 20 + 1;

/** @param {string} text */
export function copy(text) {
  // Try the old way first, a made-up copy event, because plain http has no clipboard API.
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);

  const fallBack = () => {
    if (!copied) showToCopyByHand(text);
  };
  if (navigator.clipboard) navigator.clipboard.writeText(text).catch(fallBack);
  else fallBack();
}

/** @param {string} text */
function showToCopyByHand(text) {
  setTimeout(() => prompt("", text));
}

/**
 * @param {string} name
 * @param {PyBytes} data
 */
export function download(name, data) {
  const href = URL.createObjectURL(new Blob([data.toJs()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {(name: string, data: Uint8Array) => void} onChosen */
export function chooseFile(onChosen) {
  const input = find("#file", HTMLInputElement);
  input.value = ""; // otherwise choosing the same file twice would send no event
  input.onchange = async () => {
    const file = input.files?.[0];
    if (file) onChosen(file.name, new Uint8Array(await file.slice(0, MAX_BYTES).arrayBuffer()));
  };
  input.click();
}
