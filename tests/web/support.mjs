// Chromium, a server for the site that scripts/test-web has built, and pictures.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { after } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';

/** @typedef {import('playwright-core').Page} Page */
/** @typedef {import('node:test').TestContext} Test */

export const root = path.join(import.meta.dirname, '../..');
export const site = process.env.KEYBLIT_SITE;
export const built = process.env.KEYBLIT_BUILT;

/** Only a failure takes this long, however busy the machine is. */
const PATIENCE_MS = 90_000;

const QUIET = ['--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update', '--disable-sync'];
const SWIFT_SHADER = ['--enable-unsafe-webgpu', '--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
export const GRAPHICS = {
  // Mesa's llvmpipe, which draws the native pictures too.
  webgl2: ['--use-angle=gl-egl', '--ignore-gpu-blocklist'],
  webgpu: [...SWIFT_SHADER, '--enable-features=Vulkan', '--use-vulkan=swiftshader'],
  // It gives a device, which is lost at its first draw on a canvas.
  brokenWebGpu: SWIFT_SHADER,
  none: ['--disable-gpu', '--disable-3d-apis'],
};

const MEDIA_TYPES = { '.html': 'text/html', '.js': 'text/javascript' };

/** Serves the site during this file's tests, and returns a function from a path to its address. */
function serveSite() {
  const server = createServer((request, response) => {
    const name = decodeURIComponent(request.url.split('?')[0]).replace(/\/$/, '/index.html');
    fs.readFile(path.join(site, name), (error, bytes) => {
      const type = MEDIA_TYPES[path.extname(name)] ?? 'application/octet-stream';
      response.writeHead(error ? 404 : 200, { 'content-type': type }).end(bytes);
    });
  });
  const listening = new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  server.unref();
  return async (/** @type {string} */ address) => {
    await listening;
    return new URL(address, `http://127.0.0.1:${server.address().port}`).href;
  };
}

export const addressOf = serveSite();

/**
 * Keeps a Chromium during a suite. Returns a function that opens an address, in a profile of its own.
 * @param {string[]} flags
 */
export function useChromium(flags) {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
  /** @type {Promise<import('playwright-core').Browser> | undefined} */
  let browser;
  after(async () => (await browser)?.close());

  /**
   * @param {Test} test
   * @param {string} address
   * @param {import('playwright-core').BrowserContextOptions & { prepare?: () => void }} options
   */
  return async (test, address, { prepare, ...options } = {}) => {
    browser ??= chromium.launch({ executablePath, args: [...QUIET, ...flags] });
    const profile = await (await browser).newContext({ viewport: { width: 128, height: 96 }, ...options });
    profile.setDefaultTimeout(PATIENCE_MS);
    if (prepare) await profile.addInitScript(prepare);
    const page = await profile.newPage();
    const thrown = [];
    page.on('pageerror', (error) => thrown.push(error.message));
    test.after(async () => {
      const hasFailed = !page.isClosed() && (await page.locator('[data-keyblit=failed]').count()) > 0;
      await profile.close();
      assert.deepEqual(hasFailed ? [] : thrown, []);
    });
    await page.goto(await addressOf(address));
    return page;
  };
}

/**
 * Waits for the canvas to have a state, and returns the text of the page.
 * @param {Page | import('playwright-core').Frame} page
 * @param {'running' | 'ended' | 'failed'} state
 */
export async function reach(page, state) {
  const canvas = page.locator(`canvas:is([data-keyblit=${state}], [data-keyblit=failed])`);
  const [reached, text] = [await canvas.getAttribute('data-keyblit'), await page.innerText('body')];
  assert.equal(reached, state, text);
  return text;
}

/**
 * Asks until the answer holds, and returns it.
 * @template T
 * @param {() => Promise<T> | T} ask
 * @param {(answer: T) => unknown} holds
 */
export async function until(ask, holds = Boolean) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(20)) {
    const answer = await ask();
    if (holds(answer)) return answer;
    assert.ok(Date.now() < deadline, `${holds} never held for ${JSON.stringify(answer)}`);
  }
}

/**
 * The words that build an example, or the games, into a folder of the site.
 * @param {string} folder
 * @param {string[]} words
 */
export function webCommand(folder, words) {
  return ['web', '--profile=quick', '--features=audio,gamepad', `--out=${path.join(site, folder)}`, ...words];
}

/**
 * What a native program's `--headless --screenshot` writes.
 * @param {string} program
 * @param {string[]} words
 * @param {string} cwd
 * @param {string} [backend] for `WGPU_BACKEND`
 */
export function nativePicture(program, words, cwd = root, backend) {
  const file = path.join(site, `native-${process.pid}.png`);
  const env = backend ? { ...process.env, WGPU_BACKEND: backend } : process.env;
  execFileSync(path.join(built, program), [...words, '--headless', '--screenshot', file], { cwd, env, stdio: 'pipe' });
  return PNG.sync.read(fs.readFileSync(file));
}

/**
 * How far the page is from showing `picture`, centred on black at `scale`.
 * @param {Page} page
 * @param {PNG} picture
 */
export async function difference(page, picture, scale = 1) {
  const shown = PNG.sync.read(await page.screenshot({ path: path.join(site, `shown-${process.pid}.png`) }));
  const [left, top] = ['width', 'height'].map((side) => Math.floor((shown[side] - scale * picture[side]) / 2));
  assert.ok(left >= 0 && top >= 0, 'the page is too small');
  const counts = { near: 0, far: 0 };
  for (let index = 0; index < shown.width * shown.height; index++) {
    const x = Math.floor(((index % shown.width) - left) / scale);
    const y = Math.floor((Math.floor(index / shown.width) - top) / scale);
    const isInside = x >= 0 && y >= 0 && x < picture.width && y < picture.height;
    const expected = (/** @type {number} */ channel) => (isInside ? picture.data[4 * (y * picture.width + x) + channel] : 0);
    const most = Math.max(...[0, 1, 2].map((channel) => Math.abs(shown.data[4 * index + channel] - expected(channel))));
    if (most > 0) counts[most <= NEAR ? 'near' : 'far']++;
  }
  return counts;
}

/** Two rasterisers round blends differently by up to this much, of 255. */
const NEAR = 2;

export const EQUAL = { near: 0, far: 0 };
