// The address bar, and the browser's Back button.
//
// Past the main menu the page has a second entry in the browser's history. Back, or a thumb that
// strays to a phone's edge, then closes one screen instead of leaving the game:
//
//     the site before  <--Back--  AT_MAIN_MENU  <--Back--  PAST_MAIN_MENU

const AT_MAIN_MENU = "outside";
const PAST_MAIN_MENU = "inside";

/** @param {string} fragment what is to follow the `#` */
function addressWith(fragment) {
  const address = new URL(location.href);
  address.hash = fragment;
  return address;
}

/**
 * @param {string} fragment
 * @param {boolean} pastMainMenu
 */
export function showLink(fragment, pastMainMenu) {
  if (pastMainMenu && history.state !== PAST_MAIN_MENU) {
    history.replaceState(AT_MAIN_MENU, "", addressWith(""));
    history.pushState(PAST_MAIN_MENU, "", addressWith(fragment));
  } else {
    history.replaceState(history.state, "", addressWith(fragment));
  }
}

/** @param {CallHost} callHost */
export function watchAddress(callHost) {
  /** @param {string} address */
  const openLink = (address) => {
    const { hash } = new URL(address);
    if (hash) callHost((host) => host.open_link(hash.slice(1)));
  };
  addEventListener("hashchange", ({ newURL }) => openLink(newURL));
  addEventListener("popstate", ({ state }) => {
    if (state !== AT_MAIN_MENU) return;
    const closedScreen = callHost((host) => host.back());
    if (!closedScreen) history.back(); // the player does mean to leave
  });
  openLink(location.href);
}
