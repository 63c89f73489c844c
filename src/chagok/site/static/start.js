// The first script. It imports very little, so that it can report any other that fails to load.

import { LoadingScreen } from "./loading-screen.js";
import { find } from "./elements.js";

/** @type {Site} */
const site = JSON.parse(find("#site", HTMLScriptElement).text);
const wanted = navigator.languages.map((tag) => tag.split("-")[0]);
const language = wanted.find((code) => code in site.messages) ?? "en";
const loadingScreen = new LoadingScreen(site.messages[language]);

document.documentElement.lang = language;
import("./main.js")
  .then(({ main }) => main(site, language, loadingScreen))
  .catch((error) => loadingScreen.fail("failed", error));
