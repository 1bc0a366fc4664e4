// A form over the page.

import { element } from "../dom.js";
import { button, control } from "./parts.js";

/**
 * Resolves to true once `submit(form)` has succeeded, or to false if it is closed first.
 * What `submit` throws is shown in the form, which keeps all that was typed.
 */
export function dialog({ title, content = [], action, submit, dismiss = "Close", isDangerous = false }) {
  const problem = control("p", { className: "notice", role: "alert" });
  const go = action ? control("button", { className: isDangerous ? "danger" : "primary" }, action) : "";
  const actions = element("div", "actions", button(dismiss, () => node.close()), go);
  const form = element("form", "stack", element("h2", "", title), ...content, problem, actions);
  const node = control("dialog", { ariaLabel: title }, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (!go || go.ariaDisabled) return;
    go.ariaDisabled = true;
    try {
      await submit(form);
      node.close("done");
    } catch (error) {
      // Closed meanwhile, it must still not fail unseen.
      if (!node.open) throw error;
      problem.textContent = error.message;
    } finally {
      go.ariaDisabled = null;
    }
  };
  document.body.append(node);
  node.showModal();
  return new Promise((resolve) => (node.onclose = () => (node.remove(), resolve(node.returnValue === "done"))));
}

addEventListener("hashchange", () => document.querySelectorAll("dialog[open]").forEach((node) => node.close()));
