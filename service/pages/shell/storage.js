// What the browser remembers. Where storage is switched off, values last until the page is closed.
function storage(name) {
  const fallback = new Map();
  return {
    get(key) {
      try {
        return window[name].getItem(`paipu.${key}`);
      } catch {
        return fallback.get(key) ?? null;
      }
    },
    set(key, value) {
      try {
        if (value === null) window[name].removeItem(`paipu.${key}`);
        else window[name].setItem(`paipu.${key}`, value);
      } catch {
        fallback.set(key, value);
      }
    },
  };
}

export const device = storage("localStorage");
export const tab = storage("sessionStorage");
