// The page as a game's window: its keys, title, icon, fullscreen, pointer lock and gamepads, for src/host/window/platform/web.
// @ts-check

/** Keys that stay the browser's: for reloading, the developer tools, zooming, the address, tabs and pasting. */
const BROWSER_KEYS = /^(F5|F12)$/;
const BROWSER_COMMANDS = /^(Key[CIJLNQRTVW]|Digit\d|Equal|Minus|Numpad(0|Add|Subtract)|Tab|PageUp|PageDown)$/;

const STICK_AXES = 4;
const STANDARD_BUTTONS = 16;

/** @type {boolean | undefined} What was asked for, until the browser has answered. */
let askedFullscreen;
/** Whether fullscreen was refused for want of a gesture. */
let awaitsGesture = false;
let wantsPointerLock = false;
/** Whether the browser has yet to answer the game's own request for the lock. */
let awaitsPointerLock = false;

/** Keeps the game's input from scrolling the page, or the one around its frame. */
export function takeInput() {
  const { canvas } = keyblitPage;
  /** @param {Event} event */
  const take = (event) => {
    if (canvas.dataset.keyblit === 'running') event.preventDefault();
  };
  canvas.addEventListener('keydown', (event) => {
    const isCommand = (event.ctrlKey || event.metaKey) && BROWSER_COMMANDS.test(event.code);
    if (!isCommand && !BROWSER_KEYS.test(event.code)) take(event);
  });
  // A mouse's side buttons leave the page when they come up, and its middle one scrolls when it goes down.
  for (const type of ['wheel', 'contextmenu', 'touchstart', 'mousedown', 'mouseup']) {
    canvas.addEventListener(type, take, { passive: false });
  }
  const focus = () => canvas.focus({ preventScroll: true });
  canvas.addEventListener('pointerdown', focus);
  addEventListener('focus', focus);

  for (const type of ['keydown', 'pointerup']) {
    addEventListener(type, () => awaitsGesture && navigator.userActivation?.isActive !== false && setFullscreen(true));
  }
  canvas.addEventListener('click', () => wantsPointerLock && canvas.dataset.keyblit === 'running' && requestPointerLock());
  for (const type of ['pointerlockchange', 'pointerlockerror']) {
    document.addEventListener(type, () => {
      awaitsPointerLock = false;
      if (!wantsPointerLock && document.pointerLockElement === canvas) document.exitPointerLock();
    });
  }
}

/** @param {string} title */
export function setTitle(title) {
  document.title = title;
}

/**
 * @param {Uint8Array} rgba
 * @param {number} side
 */
export function setIcon(rgba, side) {
  const picture = Object.assign(document.createElement('canvas'), { width: side, height: side });
  picture.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(rgba), side), 0, 0);
  const link = document.querySelector('link[rel=icon]') ?? document.head.appendChild(document.createElement('link'));
  Object.assign(link, { rel: 'icon', href: picture.toDataURL() });
}

/**
 * Returns whether the pointer is locked, or is about to be. A lock that was refused or ended comes with the next click.
 * @param {boolean} on
 */
export function lockPointer(on) {
  const isLocked = document.pointerLockElement === keyblitPage.canvas;
  if (on !== wantsPointerLock) {
    wantsPointerLock = on;
    if (on) awaitsPointerLock = requestPointerLock();
    else if (isLocked) document.exitPointerLock();
  }
  return on && (isLocked || awaitsPointerLock);
}

/** Returns whether an answer will come. iPhones have no lock, and older browsers give no promise. */
function requestPointerLock() {
  const { canvas } = keyblitPage;
  if (!canvas.requestPointerLock || document.pointerLockElement === canvas) return false;
  Promise.resolve(canvas.requestPointerLock()).catch(() => (awaitsPointerLock = false));
  return true;
}

/**
 * The whole page fills the screen, so that its buttons and failures can still be seen.
 * @param {boolean} on
 */
export async function setFullscreen(on) {
  awaitsGesture = false;
  if (!document.fullscreenEnabled || on === isFullscreen()) return;
  askedFullscreen = on;
  try {
    await (on ? document.documentElement.requestFullscreen() : document.exitFullscreen());
  } catch {
    awaitsGesture = on && askedFullscreen === on;
  }
  if (askedFullscreen === on) askedFullscreen = undefined;
}

export function isFullscreen() {
  return askedFullscreen ?? Boolean(document.fullscreenElement);
}

/** For each pad: its index, its sticks' axes, and how far each button is down. */
export function readGamepads() {
  try {
    const pads = navigator.getGamepads().flatMap((pad) => (pad?.connected ? [pad] : []));
    return new Float32Array(
      pads.flatMap(({ index, axes, buttons }) => [
        index,
        ...Array.from({ length: STICK_AXES }, (_, axis) => axes[axis] ?? 0),
        ...Array.from({ length: STANDARD_BUTTONS }, (_, button) => buttons[button]?.value ?? 0),
      ]),
    );
  } catch {
    // A frame that is not allowed gamepads, or a page that is not on HTTPS, has none.
    return new Float32Array();
  }
}

/**
 * @param {number} index
 * @param {number} strongMagnitude
 * @param {number} weakMagnitude
 * @param {number} duration In milliseconds.
 */
export async function rumble(index, strongMagnitude, weakMagnitude, duration) {
  try {
    const motors = navigator.getGamepads().find((pad) => pad?.index === index)?.vibrationActuator;
    await (strongMagnitude + weakMagnitude > 0 ? motors?.playEffect('dual-rumble', { strongMagnitude, weakMagnitude, duration }) : motors?.reset());
  } catch {
    // The pad has other motors, or the page is hidden.
  }
}
