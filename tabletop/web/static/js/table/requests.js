// Talking to the server, and saying so when it refuses or cannot be reached.

import { reportTrouble } from "../alerts.js";
import { backOff, request } from "../request.js";
import { refuse, retireRefusal } from "./messages.js";
import { table } from "./state.js";

export const apiUrl = (...route) => [`${table.root}/api/tables`, table.id, ...route].join("/");

/** How the table is being looked at, as a query. */
export const viewing = () => ({ ...(table.reveal && { reveal: 1 }), ...(table.facing && { facing: table.facing }) });

export function pageUrl(route, query = {}) {
  const parameters = new URLSearchParams({ ...query, ...viewing(), ...(Number.isInteger(table.hand) && { hand: table.hand }) });
  return `${table.root}/tables/${table.id}/${route}?${parameters}`;
}

const SLOW_MILLISECONDS = 2000;
const TIMEOUT_MILLISECONDS = 5000;

// crypto.randomUUID is missing on plain HTTP.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Post until the server answers. Every try has the same key, so it takes effect once. */
export async function post(url, body = {}, key = newKey()) {
  const headers = { "Idempotency-Key": key, Prefer: "return=minimal" };
  if (!(body instanceof URLSearchParams)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const slow = setTimeout(() => reportTrouble(key, "The server is slow to answer. Still trying…"), SLOW_MILLISECONDS);
  try {
    for (let tries = 0; ; tries++) {
      try {
        // A dead connection is given up on soon, and a slow server gets longer each time.
        const timeout = TIMEOUT_MILLISECONDS * Math.min(tries + 1, 3);
        return await request(url, { method: "POST", headers, body, timeout });
      } catch (error) {
        if (error.isRefusal) throw error;
        clearTimeout(slow);
        reportTrouble(key, `${error.detail ?? "Cannot reach the server."} Still trying…`);
        await backOff(tries);
      }
    }
  } finally {
    clearTimeout(slow);
    reportTrouble(key, "");
  }
}

/** Do the work, and put a refusal after the element that asked for it. */
export async function attempt(place, work) {
  retireRefusal();
  try {
    return await work();
  } catch (error) {
    refuse(place, error.isRefusal ? error.message : "Cannot reach the server.");
  }
}
