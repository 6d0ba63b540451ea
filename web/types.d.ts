/** What loader.js, which `keyblit web` writes, gives to the library's scripts. They may be of different releases. */
interface KeyblitPage {
  /** The program's name in its Cargo.toml. */
  name: string;
  canvas: HTMLCanvasElement;
  /** By paths like `assets/hero.png`. */
  files: Map<string, Uint8Array>;
  webGpuWorks: boolean;
  /** The message to show if `main` returns. */
  lastError: string;
  setState(state: string): void;
  fail(message: string): void;
  /** Replaces any button with the same label. */
  addButton(label: string, act: () => void): void;
}

declare var keyblitPage: KeyblitPage;

/** A file to fetch. `version` changes with its content, so that no cache mixes two builds. */
interface ListedFile {
  path: string;
  size: number;
  version: string;
}

/** keyblit.json */
interface Manifest {
  name: string;
  script: ListedFile;
  program: ListedFile;
  assets: ListedFile[];
  /** All assets one after another, if they are too many to be files of their own. */
  pack: ListedFile | null;
}
