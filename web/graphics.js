// The loss of a WebGL context, which wgpu does not notice, for src/gpu/platform/web.
// @ts-check

/** @type {WebGL2RenderingContext | null} */
let context = null;
let wasLost = false;

export function webGpuWorks() {
  return keyblitPage.webGpuWorks;
}

/** @param {Event} event */
function onLoss(event) {
  wasLost = true;
  // Without this the browser never restores the context.
  event.preventDefault();
}

/** Watches the context that wgpu has made, from now on. */
export function watchWebGl() {
  context = keyblitPage.canvas.getContext('webgl2');
  wasLost = false;
  keyblitPage.canvas.addEventListener('webglcontextlost', onLoss);
}

export function isWebGlLost() {
  return context?.isContextLost() ?? false;
}

/** Whether it was lost since `watchWebGl`, even if it is back. */
export function wasWebGlLost() {
  return wasLost || isWebGlLost();
}
