// The first script. It imports very little, so that it can report any other that fails to load.

import { LoadingScreen } from "./loading-screen.js";
import { find } from "./elements.js";

/** @type {Site} */
const site = JSON.parse(find("#site", HTMLScriptElement).text);
const wanted = navigator.languages.map((tag) => tag.split("-")[0]);
const language = wanted.find((code) => code in site.messages) ?? "en";
const loadingScreen = new LoadingScreen(site.messages[language]);

document.documentElement.lang = language;
if (browserIsNewEnough()) {
  import("./main.js")
    .then(({ main }) => main(site, language, loadingScreen))
    .catch((error) => loadingScreen.fail("failed", error));
} else {
  loadingScreen.fail("failed", loadingScreen.messages.old);
}

/** Asked before the other scripts are loaded, since an old browser cannot even read them. */
function browserIsNewEnough() {
  return (
    "WebAssembly" in window &&
    "roundRect" in CanvasRenderingContext2D.prototype &&
    // Pyodide's scripts have syntax that Safari learnt in 16.4. Syntax is awkward to test for, but
    // this came in the same release, and `snapshot.js` uses it.
    "CompressionStream" in window
  );
}
