// Talking to the server, and saying so when it refuses or cannot be reached.

import { $, pause, table } from "./state.js";

export const apiUrl = (route) => `/api/tables/${table.id}/${route}`;

export function pageUrl(route, query = {}) {
  const parameters = new URLSearchParams(table.reveal ? { ...query, reveal: 1 } : query);
  return `/tables/${table.id}/${route}?${parameters}`;
}

export class Refusal extends Error {}

const AWAY = [502, 503, 504];
const PATIENCE = 15_000;

/** The answer's JSON. Any error but a Refusal means that trying again may help. */
export async function request(url, { headers, ...options } = {}) {
  const response = await fetch(url, {
    ...options,
    headers: { Accept: "application/json", ...headers },
    signal: AbortSignal.timeout(PATIENCE),
  });
  if (response.ok) return response.json();
  if (AWAY.includes(response.status)) throw new Error("The server is away.");
  const problem = await response.json().catch(() => ({}));
  throw new Refusal(problem.detail ?? `The server answered ${response.status}.`);
}

/** Post until the server answers. Every try has the same key, so it takes effect once. */
export async function post(url, body = {}) {
  // crypto.randomUUID is missing on plain HTTP.
  const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  if (!(body instanceof URLSearchParams)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  try {
    for (let tries = 0; ; tries++) {
      try {
        return await request(url, { method: "POST", headers, body });
      } catch (error) {
        if (error instanceof Refusal) throw error;
        reportTrouble("post", "Cannot reach the server. Still trying…");
        await backOff(tries);
      }
    }
  } finally {
    reportTrouble("post", "");
  }
}

export const backOff = (tries) => pause(Math.min(250 * 2 ** tries, 3000) * (0.5 + Math.random()));

const troubles = {};

export function reportTrouble(source, text) {
  troubles[source] = text;
  const worst = troubles.stream || troubles.post || "";
  if ($("#connection").textContent !== worst) $("#connection").textContent = worst;
}

/** Do the work, and put a refusal after the element that asked for it. */
export async function attempt(place, work) {
  $("#refusal")?.remove();
  try {
    return await work();
  } catch (error) {
    const note = Object.assign(document.createElement("p"), { id: "refusal", className: "refusal" });
    note.setAttribute("role", "alert");
    note.textContent = error instanceof Refusal ? error.message : "Cannot reach the server.";
    place.after(note);
  }
}
