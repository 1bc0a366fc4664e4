// A stored result, drawn as a ticket. The server has put it in the line's own words and formats.

import { element } from "./dom.js";

const OUTCOMES = { new: "Confirmed", changed: "Changed", cancelled: "Cancelled" };
const KINDS = { booking: "Booking", order: "Order", callback: "Call-back" };

const captioned = (caption, node) => element("div", "", element("p", "caption", caption), node);

function pairs(className, fields) {
  const pair = ({ label, value }) =>
    element("div", "", element("dt", "caption", label), element("dd", "", value));
  return element("dl", className, ...fields.map(pair));
}

function itemList(items) {
  const row = ({ quantity, name, options, price, parts }) =>
    element(
      "li",
      "",
      element("b", "", `${quantity} × ${name}`),
      element("span", "price", price ?? ""),
      element("p", "", options.join(", ")),
      itemList(parts),
    );
  return element("ul", "", ...items.map(row));
}

/** `result` is the event, with the `title` of its line. */
export function ticket({ title, action, reference, ticket }) {
  const { kind, fields = [], items = [], charges = [], total, note } = ticket ?? {};
  const outcome = `${KINDS[kind] ?? ""} ${OUTCOMES[action].toLowerCase()}`;
  const stub = element(
    "header",
    "",
    captioned(title, element("h3", "", kind ? outcome : OUTCOMES[action])),
    captioned("Reference", element("p", "reference", reference)),
  );
  return element(
    "article",
    `ticket ${action}`,
    stub,
    itemList(items),
    pairs("", [...fields, ...(note ? [{ label: "Note", value: note }] : [])]),
    pairs("sums", [...charges, ...(total ? [{ label: "Total", value: total }] : [])]),
  );
}
