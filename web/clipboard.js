// The clipboard, for src/host/window/platform/web.
// @ts-check

/** How long after Ctrl+V a request is taken to come from it. */
const PASTE_KEPT_MS = 1000;

/** @type {{ text: string, time: number } | undefined} What the player last pasted by the browser's own command. */
let offered;
/** @type {string | undefined} */
let pasted;
let isReading = false;
/** For a browser that refuses its clipboard. */
let own = '';

addEventListener('paste', (event) => {
  if (!document.activeElement?.matches('[data-keyblit], #keyblit-typing')) return;
  event.preventDefault();
  offered = { text: event.clipboardData?.getData('text/plain') ?? '', time: performance.now() };
});

/** @param {string} text */
export async function copy(text) {
  [own, offered] = [text, undefined];
  try {
    await navigator.clipboard.writeText(text);
  } catch (error) {
    console.warn(`warning: cannot copy: ${error}`);
  }
}

/** Text from Ctrl+V needs no permission. For any other paste the browser asks the player. */
export async function requestPaste() {
  if (isReading) return;
  isReading = true;
  // A tick can run inside the key's event, which comes before the paste's.
  await new Promise((resolve) => setTimeout(resolve));
  try {
    pasted = offered && performance.now() - offered.time < PASTE_KEPT_MS ? offered.text : await navigator.clipboard.readText();
  } catch {
    pasted = own;
  }
  [isReading, offered] = [false, undefined];
}

export function takePasted() {
  const text = pasted;
  pasted = undefined;
  return text;
}
