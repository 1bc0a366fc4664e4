// The operator's API. The token stays in this browser, and is only ever sent as a header.

const KEY = "offhook-token";
// A change may wait for the owner's own system, which has its own limit.
const PATIENCE_MS = { GET: 8000, other: 40_000 };

/** The server answered, and said no. */
export class Refused extends Error {
  constructor(status, answer) {
    const { detail } = answer;
    const cause = Array.isArray(detail) ? `${detail[0].loc.at(-1)}: ${detail[0].msg}` : detail;
    super(cause ? cause[0].toUpperCase() + cause.slice(1) : `The server answered ${status}.`);
    Object.assign(this, { status, answer });
  }
}

export const hasToken = () => Boolean(localStorage.getItem(KEY));
export const keepToken = (token) => localStorage.setItem(KEY, token.trim().replace(/[^ -~]/g, "?"));
export const forgetToken = () => localStorage.removeItem(KEY);

async function request(method, path, body, read = (response) => (response.status === 204 ? null : response.json())) {
  const headers = { Authorization: `Bearer ${localStorage.getItem(KEY)}` };
  if (body) headers["Content-Type"] = "application/json";
  const signal = AbortSignal.timeout(PATIENCE_MS[method] ?? PATIENCE_MS.other);
  let response;
  try {
    response = await fetch(`/v1/${path}`, { method, headers, signal, body: body && JSON.stringify(body) });
    if (response.ok) return await read(response);
  } catch {
    throw new Error(signal.aborted ? "The server took too long to answer." : "The server cannot be reached.");
  }
  throw new Refused(response.status, await response.json().catch(() => ({})));
}

/** Empty parameters are left out. */
export function get(path, parameters = {}) {
  const given = Object.entries(parameters).filter(([, value]) => (value ?? "") !== "");
  return request("GET", `${path}?${new URLSearchParams(given)}`);
}

export const getBlob = (path) => request("GET", path, undefined, (response) => response.blob());
export const put = (path, body) => request("PUT", path, body);
export const post = (path, body) => request("POST", path, body);
export const remove = (path) => request("DELETE", path);
