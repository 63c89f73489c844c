// Things that leave the page or come into it: the clipboard, downloads and chosen files.

import { find } from "./elements.js";

const MOST_BYTES = 32 * 2 ** 20 + 1; // one more than a replay may have, for Python to refuse

/** @param {string} text */
export function copy(text) {
  // Unlike the clipboard API, this works on plain http too.
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (navigator.clipboard) navigator.clipboard.writeText(text).catch(() => copied || offer(text));
  else if (!copied) offer(text);
}

/**
 * The last resort, for the player to copy from.
 * @param {string} text
 */
function offer(text) {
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

/** @param {(name: string, data: Uint8Array) => void} chosen */
export function chooseFile(chosen) {
  const input = find("#file", HTMLInputElement);
  input.value = ""; // or the same file again would be no change
  input.onchange = async () => {
    const file = input.files?.[0];
    if (file) chosen(file.name, new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()));
  };
  input.click();
}
