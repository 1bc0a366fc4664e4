// The address holds all that Back and reload must keep: #view/argument?line=salon&filter=...

export function readAddress() {
  const [, view, argument, query] = location.hash.match(/^#?([^/?]*)\/?([^?]*)\??(.*)$/s);
  return { view, argument, query: new URLSearchParams(query) };
}

/** A link to a view, on the line that is chosen unless `values` names another. */
export function href(path, values = {}) {
  const given = Object.entries(values).filter(([, value]) => (value ?? "") !== "");
  const line = readAddress().query.get("line") ?? "";
  return `#${path}?${new URLSearchParams({ line, ...Object.fromEntries(given) })}`;
}

const SCROLL_KEY = "offhook-scroll-";
let isScrollSettled = false;

/** Each entry of the history has a name, under which its scroll is kept. */
export function writeAddress(hash, { push = false } = {}) {
  const entry = (!push && history.state?.entry) || Math.random().toString(36).slice(2);
  history[push ? "pushState" : "replaceState"]({ entry }, "", hash);
}

/** Call it before a view is emptied, and what it returns once the next is drawn. */
export function holdScroll() {
  const { entry } = history.state;
  isScrollSettled = false;
  return () => {
    if (history.state?.entry !== entry) return;
    scrollTo(0, Number(sessionStorage.getItem(SCROLL_KEY + entry)));
    isScrollSettled = true;
  };
}

history.scrollRestoration = "manual";
addEventListener("scroll", () => {
  if (isScrollSettled && history.state) sessionStorage.setItem(SCROLL_KEY + history.state.entry, scrollY);
});
