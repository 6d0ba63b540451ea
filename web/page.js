// The page's state, address and files, for src/base/platform/web.
// @ts-check

export function canvas() {
  return keyblitPage.canvas;
}

/** @param {string} state The new value of the canvas's `data-keyblit`. */
export function setState(state) {
  keyblitPage.setState(state);
}

/** @param {string} message Shown in place of the game. */
export function fail(message) {
  keyblitPage.fail(message);
}

/** @param {string} line */
export function say(line) {
  console.warn(line);
}

/** @param {string} message Shown if `main` returns before another error is noted. */
export function noteError(message) {
  keyblitPage.lastError = message;
}

export function randomNumber() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

/** The parameters of the address: a name, its value, the next name, and so on. */
export function addressWords() {
  return [...new URLSearchParams(location.search)].flat();
}

/**
 * A path like `assets/hero.png`, from any that led there on its author's machine.
 * @param {string} path
 */
function plainPath(path) {
  /** @type {string[]} */
  let parts = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  // A whole path, as from CARGO_MANIFEST_DIR.
  if (/^(\/(?!\/)|[a-z]:[/\\])/i.test(path)) parts = parts.slice(Math.max(parts.lastIndexOf('assets'), 0));
  return parts.join('/');
}

/** @param {string} folder */
export function filesIn(folder) {
  const wanted = plainPath(folder).toLowerCase();
  return [...keyblitPage.files.keys()].filter((path) => path.slice(0, path.lastIndexOf('/')).toLowerCase() === wanted);
}

/**
 * @param {string} path
 * @returns {Uint8Array | undefined}
 */
export function readFile(path) {
  const { files } = keyblitPage;
  const wanted = plainPath(path);
  if (files.has(wanted)) return files.get(wanted);
  // Windows and macOS forgive the wrong letter case.
  const alike = [...files.keys()].filter((name) => name.toLowerCase() === wanted.toLowerCase());
  return alike.length === 1 ? files.get(alike[0]) : undefined;
}

/** A file that the game writes, and that the player can download. */
export class Download {
  #name;
  #bytes = new Uint8Array(0);
  #length = 0;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /**
   * @param {number} position
   * @param {Uint8Array} bytes
   */
  write(position, bytes) {
    this.#length = Math.max(this.#length, position + bytes.length);
    if (this.#length > this.#bytes.length) {
      const larger = new Uint8Array(2 * this.#length);
      larger.set(this.#bytes);
      this.#bytes = larger;
    }
    this.#bytes.set(bytes, position);
  }

  /** @param {number} length */
  truncate(length) {
    this.#length = Math.min(this.#length, length);
  }

  offer() {
    keyblitPage.addButton(`Download ${this.#name}`, () => {
      const link = document.createElement('a');
      link.href = URL.createObjectURL(new Blob([this.#bytes.subarray(0, this.#length)]));
      link.download = this.#name;
      link.click();
      // Safari needs the address for a while after the click.
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    });
  }
}
