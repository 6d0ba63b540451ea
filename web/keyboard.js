// The keyboard's layout and input methods, for src/host/window/platform/web.
// @ts-check

/** The `keyCode` of a press that an input method has taken. */
const TAKEN_BY_IME = 229;

/** @type {Map<string, string>} Characters by key codes, which the game has yet to take. */
const layout = new Map();

/** @type {HTMLTextAreaElement | undefined} Input methods need a field. It is invisible, and stands in for the canvas. */
let field;
let isImeAllowed = false;
/** Whether winit takes the canvas to have the focus. It is kept up once there is a field. */
let hasFocus = false;
let isComposing = false;
/** @type {string | undefined} */
let finishedText;
/** @type {string | undefined} Only if it has changed. */
let unfinishedText;

// Only Chromium tells the whole layout, and not in every frame.
addEventListener('keydown', (event) => {
  const isPlain = !['Shift', 'Control', 'Alt', 'AltGraph', 'CapsLock'].some((name) => event.getModifierState(name));
  if (isPlain && event.isTrusted) layout.set(event.code, event.key);
}, { capture: true });

export async function askLayout() {
  const keyboard = /** @type {{ keyboard?: { getLayoutMap(): Promise<Map<string, string>> } }} */ (navigator).keyboard;
  const whole = await keyboard?.getLayoutMap().catch(() => undefined);
  whole?.forEach((character, code) => layout.set(code, character));
}

/** Key codes, each followed by its character. */
export function takeLayout() {
  const pairs = [...layout].flat();
  layout.clear();
  return pairs;
}

/** @param {boolean} allowed */
export function allowIme(allowed) {
  field ??= makeField();
  isImeAllowed = allowed;
  field.hidden &&= !allowed;
  const [from, to] = allowed ? [keyblitPage.canvas, field] : [field, keyblitPage.canvas];
  if (document.activeElement === from) to.focus({ preventScroll: true });
  field.hidden = !allowed;
  [field.value, isComposing, finishedText, unfinishedText] = ['', false, undefined, undefined];
}

/**
 * Takes the text cursor's place in the canvas's own pixels.
 * @param {number} x
 * @param {number} y
 * @param {number} height
 */
export function placeIme(x, y, height) {
  if (!field) return;
  const { left, top } = keyblitPage.canvas.getBoundingClientRect();
  field.style.left = `${left + x / devicePixelRatio}px`;
  field.style.top = `${top + y / devicePixelRatio}px`;
  field.style.height = field.style.lineHeight = `${height / devicePixelRatio}px`;
}

export function takeFinishedText() {
  const text = finishedText;
  finishedText = undefined;
  return text;
}

export function takeUnfinishedText() {
  const text = unfinishedText;
  unfinishedText = undefined;
  return text;
}

function makeField() {
  const field = document.body.appendChild(document.createElement('textarea'));
  field.id = 'keyblit-typing';
  // iPhones zoom in on a field whose font is smaller.
  field.style.cssText = 'position: fixed; width: 1px; padding: 0; border: 0; opacity: 0; pointer-events: none; font-size: 16px';
  Object.assign(field, { autocapitalize: 'off', autocomplete: 'off', spellcheck: false, wrap: 'off' });

  // Browsers differ in whether the last input comes before the end of a composition, or after it.
  const finish = () => {
    if (isComposing || !field.value) return;
    finishedText = (finishedText ?? '') + field.value;
    field.value = '';
  };
  field.addEventListener('input', finish);
  field.addEventListener('compositionstart', () => (isComposing = true));
  field.addEventListener('compositionupdate', ({ data }) => (unfinishedText = data));
  field.addEventListener('compositionend', () => {
    [isComposing, unfinishedText] = [false, ''];
    finish();
  });

  field.addEventListener('keydown', passKey);
  field.addEventListener('keyup', passKey);
  hasFocus = document.hasFocus() && document.activeElement === keyblitPage.canvas;
  for (const type of /** @type {const} */ (['focus', 'blur'])) addEventListener(type, passFocus, { capture: true });
  return field;
}

/**
 * Gives the canvas each key that no input method has taken.
 * @param {KeyboardEvent} event
 */
function passKey(event) {
  const { type, key, location, repeat, shiftKey, ctrlKey, altKey, metaKey } = event;
  if (type === 'keydown' && (event.isComposing || event.keyCode === TAKEN_BY_IME || key === 'Dead')) return;
  // A keyboard on the screen gives Backspace and Enter no code.
  const code = event.code || key;
  const copy = new KeyboardEvent(type, { key, code, location, repeat, shiftKey, ctrlKey, altKey, metaKey, cancelable: true });
  if (!keyblitPage.canvas.dispatchEvent(copy)) event.preventDefault();
}

/**
 * To winit, the canvas has the focus while either it or the field does.
 * @param {FocusEvent} event
 */
function passFocus(event) {
  const { canvas } = keyblitPage;
  const isOurs = (/** @type {EventTarget | null} */ target) => target === canvas || target === field;
  if (!event.isTrusted || !isOurs(event.target)) return;
  const hadFocus = hasFocus;
  hasFocus = event.type === 'focus' || isOurs(event.relatedTarget);
  if (hasFocus === hadFocus) event.stopImmediatePropagation();
  else if (event.target === field) canvas.dispatchEvent(new FocusEvent(event.type));
  // A click gives the focus to the canvas.
  if (event.type === 'focus' && event.target === canvas) queueMicrotask(() => isImeAllowed && field?.focus({ preventScroll: true }));
}
