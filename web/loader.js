// Fetches a game and its assets behind a progress bar, starts it, and shows its failures.
// It is no module, so that it runs from a file too, and can say why the game does not.
// @ts-check
'use strict';

(() => {
  const PARALLEL_FETCHES = 8;
  const WEB_GPU_PATIENCE_MS = 10_000;

  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas[data-keyblit]'));
  const progress = /** @type {HTMLProgressElement} */ (document.querySelector('progress'));
  const failure = /** @type {HTMLElement} */ (document.getElementById('keyblit-failure'));
  const buttons = /** @type {HTMLElement} */ (document.getElementById('keyblit-buttons'));

  /** @type {KeyblitPage} */
  const page = { name: '', canvas, files: new Map(), webGpuWorks: false, lastError: '', setState, fail, addButton };
  globalThis.keyblitPage = page;

  /** @param {string} state */
  function setState(state) {
    if (canvas.dataset.keyblit === 'failed') return;
    canvas.dataset.keyblit = state;
    if (state === 'ended') {
      // Not at once, since it would cover the last picture.
      const offer = () => addButton('Play again', () => location.reload());
      for (const type of ['pointerdown', 'keypress']) addEventListener(type, offer, { once: true });
    }
  }

  /**
   * Only the first failure is shown, since later ones follow from it.
   * @param {string} message
   */
  function fail(message) {
    if (canvas.dataset.keyblit === 'failed') return;
    setState('failed');
    console.error(message);
    failure.textContent = message;
    failure.hidden = false;
  }

  /**
   * @param {string} label
   * @param {() => void} act
   */
  function addButton(label, act) {
    const old = [...buttons.querySelectorAll('button')].find((button) => button.textContent === label);
    const button = old ?? buttons.appendChild(document.createElement('button'));
    button.textContent = label;
    button.onclick = act;
    // The keyboard stays with the game.
    button.onmousedown = (event) => event.preventDefault();
  }

  /** Some browsers give a device, and lose it as soon as it draws on a canvas. */
  async function triesWebGpu() {
    const device = await (await navigator.gpu?.requestAdapter())?.requestDevice();
    const context = device && document.createElement('canvas').getContext('webgpu');
    if (!device || !context) return false;

    context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
    const encoder = device.createCommandEncoder();
    const view = context.getCurrentTexture().createView();
    device.pushErrorScope('validation');
    encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] }).end();
    device.queue.submit([encoder.finish()]);
    const drawn = device.queue.onSubmittedWorkDone().then(async () => !(await device.popErrorScope()));
    const works = await Promise.race([device.lost.then(() => false), drawn]);
    device.destroy();
    return works;
  }

  /** @returns {Promise<boolean>} */
  async function webGpuWorks() {
    if (new URLSearchParams(location.search).get('graphics') === 'webgl') return false;
    const patience = new Promise((resolve) => setTimeout(resolve, WEB_GPU_PATIENCE_MS, false));
    return Promise.race([triesWebGpu().catch(() => false), patience]);
  }

  /** @param {ListedFile} file */
  function addressOf({ path, version }) {
    return `./${path.split('/').map(encodeURIComponent).join('/')}?v=${version}`;
  }

  /**
   * @param {string} address
   * @param {RequestInit} [options]
   */
  async function fetchOrThrow(address, options) {
    const response = await fetch(address, options).catch((error) => {
      throw new Error(`cannot fetch ${address}: ${error.message}`);
    });
    if (!response.ok) throw new Error(`cannot fetch ${address}: the server answers ${response.status}`);
    return response;
  }

  /** @param {ListedFile} file */
  async function download(file) {
    const reader = (await fetchOrThrow(addressOf(file))).body?.getReader();
    const pieces = [];
    for (let piece; (piece = (await reader?.read())?.value); ) {
      pieces.push(piece);
      progress.value += piece.length;
    }
    return new Uint8Array(await new Blob(pieces).arrayBuffer());
  }

  /** @param {Manifest} manifest */
  async function downloadAssets({ assets, pack }) {
    if (pack) {
      const bytes = await download(pack);
      let start = 0;
      for (const { path, size } of assets) page.files.set(path, bytes.subarray(start, (start += size)));
      return;
    }
    const waiting = assets.values();
    const work = async () => {
      for (const file of waiting) page.files.set(file.path, await download(file));
    };
    await Promise.all(Array.from({ length: PARALLEL_FETCHES }, work));
  }

  async function load() {
    if (location.protocol === 'file:') {
      throw new Error('a browser runs a game only from a web server; try `keyblit web --serve`');
    }
    /** @type {Manifest} */
    const manifest = await (await fetchOrThrow('./keyblit.json', { cache: 'no-cache' })).json();
    page.name = document.title = manifest.name;
    progress.max = manifest.assets.reduce((sum, file) => sum + file.size, manifest.program.size);
    progress.value = 0;

    const [script, program, works] = await Promise.all([
      import(addressOf(manifest.script)),
      download(manifest.program),
      webGpuWorks(),
      downloadAssets(manifest),
    ]);
    page.webGpuWorks = works;
    return script.default({ module_or_path: program });
  }

  /** @param {{ main(count: number, words: number): number }} program */
  function start(program) {
    try {
      const status = program.main(0, 0);
      // `keyblit::run` returns only if it fails.
      const cause = status !== 0 && page.lastError;
      fail(cause ? `Error: ${cause}` : `The game ended with status ${status} before it began.`);
    } catch (error) {
      // This is how winit leaves `main`, with the game running.
      if (!String(error).includes('Using exceptions for control flow')) fail(`The game stopped: ${error}`);
    }
  }

  // A stack overflow or a lack of memory is no panic. Errors of the browser's extensions come here too.
  addEventListener('error', ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError || /wasm/.test(error?.stack)) fail(`The game stopped: ${error}`);
  });
  // The game has saved and ended when the page was left.
  addEventListener('pageshow', (event) => event.persisted && location.reload());

  load().then(start, (error) => fail(`Cannot load the game: ${error.message}`));
})();
