// Saved files in local storage, for src/game/saved/platform. Each byte is one character.
// @ts-check

/** No more arguments than this go into one call. */
const BYTES_PER_CALL = 8192;

/** A site has one store for all its games. The page's path is no part of a key: itch.io changes it at each upload. */
export function keyPrefix() {
  return `keyblit/${keyblitPage.name}`;
}

/**
 * A store that is blocked or full throws, and this turns that into text.
 * @template T
 * @param {(store: Storage) => T} use
 */
function withStore(use) {
  try {
    return use(localStorage);
  } catch (error) {
    throw String(error);
  }
}

/** @param {string} key */
export function readSave(key) {
  const text = withStore((store) => store.getItem(key));
  return text === null ? undefined : Uint8Array.from(text, (character) => character.charCodeAt(0));
}

/**
 * @param {string} key
 * @param {Uint8Array} bytes
 */
export function writeSave(key, bytes) {
  let text = '';
  for (let start = 0; start < bytes.length; start += BYTES_PER_CALL) {
    text += String.fromCharCode(...bytes.subarray(start, start + BYTES_PER_CALL));
  }
  withStore((store) => store.setItem(key, text));
}

/**
 * @param {string} from
 * @param {string} to
 */
export function renameSave(from, to) {
  withStore((store) => {
    store.setItem(to, store.getItem(from) ?? '');
    store.removeItem(from);
  });
}
