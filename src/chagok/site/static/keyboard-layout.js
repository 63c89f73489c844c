// Finds out which character each key types, so that hints can show what is printed on the keys.
// Some browsers will tell us. In the rest we learn each key when it is pressed, and remember it.

const STORAGE_KEY = "chagok-layout";

/** @returns {Record<string, string>} */
function remembered() {
  try {
    return { ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") };
  } catch {
    return {}; // storage is blocked
  }
}

/** @param {string} layout */
function remember(layout) {
  try {
    localStorage.setItem(STORAGE_KEY, layout);
  } catch {
    // Storage is blocked or full, so the keys will be learnt again next time.
  }
}

/** @returns {Promise<Record<string, string>>} empty if the browser will not say */
async function askBrowser() {
  try {
    return Object.fromEntries((await navigator.keyboard?.getLayoutMap()) ?? []);
  } catch {
    return {}; // it is refused inside another site's frame
  }
}

/**
 * Whether the event gives the one character that its key types when pressed alone.
 * @param {KeyboardEvent} event
 */
function showsLayout(event) {
  const modifiers = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock"];
  if (modifiers.some((modifier) => event.getModifierState(modifier))) return false;
  return event.key.length === 1 && event.location === KeyboardEvent.DOM_KEY_LOCATION_STANDARD;
}

/** @param {CallHost} callHost */
export function watchLayout(callHost) {
  let learnt = remembered(); // a character for each key's code

  const tellPython = async () => {
    const told = await askBrowser();
    callHost((host) => host.keyboard_layout(JSON.stringify({ ...learnt, ...told })));
  };

  addEventListener("keydown", (event) => {
    const { code, key } = event;
    if (!showsLayout(event) || learnt[code] === key) return;
    if (code in learnt) learnt = {}; // the player has changed to another layout
    learnt[code] = key;
    remember(JSON.stringify(learnt));
    tellPython();
  });
  addEventListener("focus", tellPython);
  tellPython();
}
