// Values that outlast a reload. A browser may refuse to store them, and play goes on without.

/** `storage` is "sessionStorage", for this tab alone, or "localStorage". */
export function stored(storage, key) {
  return {
    get() {
      try {
        return JSON.parse(window[storage].getItem(key));
      } catch {
        return null;
      }
    },
    set(value) {
      try {
        if (value) window[storage].setItem(key, JSON.stringify(value));
        else window[storage].removeItem(key);
      } catch {}
    },
  };
}
