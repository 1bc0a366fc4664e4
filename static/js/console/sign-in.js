// Takes the token from the server's link or from the form.

import { byId } from "../dom.js";
import { forgetToken, get, hasToken, keepToken } from "./api.js";
import { warn } from "./toast.js";

/** The token must stay out of the history. */
export function takeLinkedToken() {
  const linked = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!linked) return;
  keepToken(linked);
  history.replaceState(null, "", "#");
}

export function showSignIn() {
  const isOpen = hasToken();
  document.body.classList.toggle("open", isOpen);
  byId("sign-in").hidden = isOpen;
  if (isOpen) return;
  byId("token").focus();
  // The refusal says where this server's token comes from.
  get("lines").catch(({ answer }) => answer?.token && (byId(`advice-${answer.token}`).hidden = false));
}

export function onSignInOrOut(then) {
  byId("sign-in").onsubmit = (event) => {
    event.preventDefault();
    keepToken(byId("token").value);
    event.target.reset();
    warn();
    then();
  };
  // A reload leaves nothing of the guests' in the page.
  byId("sign-out").onclick = () => (forgetToken(), location.reload());
  addEventListener("unauthorised", () => {
    if (!hasToken()) return;
    forgetToken();
    warn("That token is not this server's.");
    then();
  });
}
