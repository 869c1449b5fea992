// Asking the server for JSON.

export const backOff = (tries) => pause(Math.min(250 * 2 ** tries, 3000) * (0.5 + Math.random()));
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** An error has the `status`, `code` and `detail` of any answer. Unless it `isRefusal`, trying again may help. */
export async function request(url, { headers, timeout = 15_000, ...options } = {}) {
  const signal = AbortSignal.timeout(timeout);
  const response = await fetch(url, { ...options, headers: { Accept: "application/json", ...headers }, signal });
  const { status } = response;
  if (status === 204) return { version: Number(response.headers.get("Table-Version")) };
  if (response.ok) return response.json();
  const { code, detail } = await response.json().catch(() => ({}));
  const isRefusal = ![502, 503, 504].includes(status);
  throw Object.assign(new Error(detail ?? `The server answered ${status}.`), { status, code, detail, isRefusal });
}
