// The first script. It needs little, so that whatever else fails to load can be reported.

import { Curtain } from "./curtain.js";
import { find } from "./elements.js";

/** @type {Site} */
const site = JSON.parse(find("#site", HTMLScriptElement).text);
const wanted = navigator.languages.map((tag) => tag.split("-")[0]);
const language = wanted.find((code) => code in site.words) ?? "en";
const curtain = new Curtain(site.words[language]);

document.documentElement.lang = language;
import("./main.js")
  .then(({ main }) => main(site, language, curtain))
  .catch((error) => curtain.fail("failed", error));
