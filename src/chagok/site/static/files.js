// Things that leave the page or come into it: the clipboard, downloads, and files that are
// chosen or dropped.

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
    if (file) onChosen(file.name, await bytesOf(file));
  };
  input.click();
}

/** @param {CallHost} callHost */
export function watchDrops(callHost) {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  // Unless both events are cancelled, the browser leaves the game to show the file itself.
  addEventListener("dragover", (event) => {
    if (hasFiles(event)) event.preventDefault();
  });
  addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    const data = await bytesOf(file);
    callHost((host) => host.open_file(file.name, data));
  });
}

/**
 * What cannot be read, such as a folder, comes as an empty file, which Python then refuses.
 * @param {File} file
 */
async function bytesOf(file) {
  try {
    return new Uint8Array(await file.slice(0, MAX_BYTES).arrayBuffer());
  } catch {
    return new Uint8Array();
  }
}
