// Tells a site's owner which origin to allow.

import { byId } from "./dom.js";
import "./frame.js";

const site = new URLSearchParams(location.search).get("site");
// Anybody can link here, so only an origin is ever shown as part of a command.
if (/^https?:\/\/[a-z0-9.-]+(:\d+)?$/.test(site)) byId("site").textContent = site;
