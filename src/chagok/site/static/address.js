// The address bar, and the browser's Back. Past the main menu the page has a second entry in the
// history, so that Back, or a thumb that strays to a phone's edge, closes a screen and not the game.

/** @param {string} hash */
const ending = (hash) => Object.assign(new URL(location.href), { hash });

/**
 * @param {string} fragment
 * @param {boolean} inside
 */
export function showLink(fragment, inside) {
  if (inside && history.state !== "inside") {
    history.replaceState("outside", "", ending(""));
    history.pushState("inside", "", ending(fragment));
  } else {
    history.replaceState(history.state, "", ending(fragment));
  }
}

/** @param {Tell} tell */
export function watchAddress(tell) {
  /** @param {string} address */
  const follow = (address) => {
    const { hash } = new URL(address);
    if (hash) tell((host) => host.follow(hash.slice(1)));
  };
  addEventListener("hashchange", ({ newURL }) => follow(newURL));
  addEventListener("popstate", ({ state }) => {
    if (state === "outside" && !tell((host) => host.back())) history.back();
  });
  follow(location.href);
}
