// Plays probe.rs, which `keyblit web --serve` builds and serves.

import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { after, before, describe, test } from 'node:test';

import { EQUAL, GRAPHICS, addressOf, built, difference, nativePicture, reach, root, site, until, useChromium, webCommand } from './support.mjs';

/** @typedef {import('./support.mjs').Page} Page */

/** The folder that the probe's assets folder is in. */
const home = path.join(site, 'probe-home');
const keyblit = path.join(built, 'keyblit');
const build = ['--example=web-probe', `--assets=${home}/assets`];

/** @type {import('node:child_process').ChildProcess} */
let server;
/** Its address. */
let probe = '';

before(async () => {
  fs.rmSync(home, { recursive: true, force: true });
  fs.cpSync(path.join(root, 'examples/catch/basket.png'), path.join(home, 'assets/art #1/basket é.png'));
  fs.writeFileSync(path.join(home, 'assets/lost.replay'), 'keyblit replay 1\n7 surfaces-lost\n12 end\n');
  server = spawn(keyblit, webCommand('probe', [...build, '--serve', '--port=0']), { cwd: root, stdio: ['ignore', 'pipe', 'inherit'] });
  for await (const line of createInterface(server.stdout)) {
    probe = line.match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0];
    if (probe) break;
  }
  assert.ok(probe, 'keyblit web serves nothing');
});
after(() => server.kill());

/**
 * Waits until the probe's report holds, and returns it.
 * @param {Page | import('playwright-core').Frame} page
 * @param {(report: any) => unknown} holds
 */
async function report(page, holds = () => true) {
  await reach(page, 'running');
  const read = async () => JSON.parse((await page.title()).replace(/^Probe$/, 'null'));
  return until(read, (report) => report && holds(report));
}

/**
 * @param {Page | import('playwright-core').Frame} page
 * @param {number} count
 */
async function passTicks(page, count = 2) {
  const { tick } = await report(page);
  return report(page, (later) => later.tick >= tick + count);
}

/**
 * The file behind the page's button.
 * @param {Page} page
 */
async function downloadReplay(page) {
  const button = page.getByRole('button', { name: 'Download play.replay' });
  const [download] = await Promise.all([page.waitForEvent('download'), button.dispatchEvent('click')]);
  return fs.readFileSync(await download.path(), 'utf8');
}

/**
 * The events that the game has seen, without their ticks, and without those of the window.
 * @param {Page} page
 */
async function inputOf(page) {
  await passTicks(page);
  const events = (await downloadReplay(page)).split('\n').flatMap((line) => line.match(/^\d+ (.*)/)?.[1] ?? []);
  return events.filter((event) => !/^(end|scale|focus)/.test(event));
}

/** @param {string[]} words */
const probePicture = (...words) => nativePicture('examples/web-probe', words, home);

describe('input', () => {
  const open = useChromium(GRAPHICS.webgl2);

  test('keys, text and the mouse reach the game, and the play can be downloaded', async (t) => {
    const page = await open(t, `${probe}?record=play.replay`, { viewport: { width: 640, height: 520 } });
    await report(page);
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.press('Shift+KeyA');
    await page.mouse.click(105, 225, { button: 'right' });
    assert.deepEqual(await inputOf(page), [
      ...['down Left', 'up Left', 'down ShiftLeft', 'down A', 'text "A"', 'up A', 'up ShiftLeft'],
      ...['pointer 10.5 20.5', 'down MouseRight', 'up MouseRight'],
    ]);
  });

  test('in a frame, keys and the wheel do not scroll the page, and leaving lets go of them', async (t) => {
    fs.writeFileSync(path.join(site, 'frame.html'), '<body style="height: 9000px; margin: 0"><iframe src="probe/?record=play.replay" width="400" height="300"></iframe>');
    const page = await open(t, 'frame.html', { viewport: { width: 640, height: 480 } });
    const frame = page.frames()[1];
    await report(frame, ({ scale }) => scale === 6);
    await page.mouse.click(200, 200);
    for (const key of ['Space', 'ArrowDown', 'PageDown']) await page.keyboard.press(key);
    await page.mouse.wheel(0, 300);
    await page.keyboard.down('KeyZ');
    await passTicks(frame, 30);
    assert.equal(await page.evaluate(() => scrollY), 0);

    await page.mouse.click(600, 400);
    await passTicks(frame);
    const [download] = await Promise.all([page.waitForEvent('download'), frame.getByRole('button').dispatchEvent('click')]);
    assert.match(fs.readFileSync(await download.path(), 'utf8'), /down Space[^]*wheel[^]*focus off/);
  });

  test('two fingers are recorded once each, and the first one plays the menu', async (t) => {
    const screen = { hasTouch: true, viewport: { width: 640, height: 480 } };
    const page = await open(t, `${probe}?record=play.replay`, screen);
    await report(page);
    const chromium = await page.context().newCDPSession(page);
    const [first, second] = [{ id: 7, x: 100, y: 200 }, { id: 9, x: 300, y: 400 }];
    const moved = { ...first, x: 150 };
    for (const [type, ...touchPoints] of [['touchStart', first], ['touchStart', first, second], ['touchMove', moved, second], ['touchEnd', second], ['touchEnd']]) {
      await chromium.send('Input.dispatchTouchEvent', { type, touchPoints });
      await passTicks(page);
    }
    assert.deepEqual(await inputOf(page), ['touch 0 down 10 20', 'touch 1 down 30 40', 'touch 0 move 15 20', 'touch 1 up 30 40', 'touch 0 up 15 20']);
    assert.match(await downloadReplay(page), /^keyblit replay 2\n/);

    await page.goto(await addressOf('games/'));
    await reach(page, 'running');
    await page.touchscreen.tap(520, 160);
    await until(() => page.title(), (title) => title === 'Stars');
  });

  test('a gamepad is read', async (t) => {
    const page = await open(t, `${probe}?record=play.replay`);
    await report(page);
    const pad = { index: 2, connected: true, axes: [0.1, 0, 0, -1], buttons: [{ value: 0 }, { value: 1 }] };
    for (const pads of [[null, null, pad], []]) {
      await page.evaluate((pads) => void (navigator.getGamepads = () => pads), pads);
      await passTicks(page, 20);
    }
    assert.deepEqual(await inputOf(page), ['pad 0 on', 'stick 0 Right 0 -1', 'down Pad0RightStickUp', 'down Pad0East', 'pad 0 off']);
  });
});

// tests/window/wishes.rs has the keys that ask.
describe('what a game asks for', () => {
  const open = useChromium(GRAPHICS.webgl2);

  /** Opens the probe, with a function that waits for its replay to match, and one that presses a key. */
  async function play(t, options) {
    const page = await open(t, `${probe}?record=play.replay`, options);
    await report(page);
    const sees = (/** @type {RegExp} */ pattern) => until(() => passTicks(page, 12).then(() => downloadReplay(page)), (replay) => pattern.test(replay));
    const press = (/** @type {string} */ key) => page.keyboard.press(key).then(() => passTicks(page, 4));
    return { page, sees, press };
  }

  test('Ctrl+V pastes without a permission, and any other paste with one', async (t) => {
    const { page, sees, press } = await play(t);
    await page.context().grantPermissions(['clipboard-write']);
    await page.evaluate(() => navigator.clipboard.writeText('x'));
    await press('Control+KeyV');
    await sees(/paste "x"/);
    await page.context().grantPermissions(['clipboard-write', 'clipboard-read']);
    await press('F1');
    await until(() => page.evaluate(() => navigator.clipboard.readText()), (text) => text.endsWith('日本'));
    await press('F2');
    await sees(/paste "é"\n\d+ paste "\\n"\n\d+ paste "日"/);
  });

  test('an input method composes, while keys and the focus stay with the game', async (t) => {
    const { page, sees, press } = await play(t);
    await press('F6');
    const browser = await page.context().newCDPSession(page);
    await browser.send('Input.imeSetComposition', { text: 'に', selectionStart: 1, selectionEnd: 1 });
    await sees(/composing "に"/);
    await browser.send('Input.insertText', { text: '二' });
    for (const key of ['KeyA', 'F6', 'KeyC']) await press(key);
    const replay = await sees(/text "c"/);
    assert.deepEqual(replay.match(/text ".*"|focus off/g), ['text "二"', 'text "a"', 'text "c"']);
  });

  test('labels come from the layout, and the tab has the icon', async (t) => {
    const prepare = () => void (navigator.keyboard.getLayoutMap = async () => new Map([['KeyW', 'z'], ['KeyE', 'e']]));
    const { page, sees, press } = await play(t, { prepare });
    await press('F10');
    assert.match(await page.getAttribute('link[rel=icon]', 'href'), /^data:image\/png/);
    assert.doesNotMatch(await sees(/F10/), /label/);
    await press('F3');
    assert.deepEqual((await sees(/label/)).match(/label.*/g), ['label W "z"']);
  });

  test('a locked pointer gives motion, and a click brings a lost lock back', async (t) => {
    const { page, sees, press } = await play(t, { viewport: { width: 640, height: 480 } });
    const isLocked = () => page.evaluate(() => Boolean(document.pointerLockElement));
    await page.mouse.move(100, 200);
    await press('F9');
    await until(isLocked);
    await passTicks(page);
    await page.mouse.move(130, 200);
    await sees(/motion/);
    await page.evaluate(() => document.exitPointerLock());
    await sees(/grab off/);
    await page.mouse.click(100, 200);
    await sees(/grab on/);
    await press('F7');
    await until(isLocked, (locked) => !locked);
  });

  test('a trigger is analogue, and the pad rumbles and stops', async (t) => {
    const { page, sees } = await play(t);
    await page.evaluate(() => {
      const orders = (globalThis.orders = []);
      const playEffect = (_, { strongMagnitude, weakMagnitude }) => orders.push([strongMagnitude, weakMagnitude]);
      const vibrationActuator = { playEffect, reset: () => orders.push('stop') };
      const buttons = Array.from({ length: 8 }, (_, index) => ({ value: index === 7 ? 0.81 : 0 }));
      navigator.getGamepads = () => [{ index: 0, connected: true, axes: [], buttons, vibrationActuator }];
    });
    await sees(/trigger 0 RightTrigger 0.8\n/);
    const orders = await until(() => page.evaluate(() => globalThis.orders), (orders) => orders.includes('stop'));
    assert.deepEqual([orders[0], orders.at(-1)], [[1, 0.5], 'stop']);
  });
});

describe('sound', () => {
  const open = useChromium([...GRAPHICS.webgl2, '--autoplay-policy=document-user-activation-required']);

  /** Tells the console what is played. Asking the page would count as a gesture. */
  function listen() {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
      console.log('peak', Math.max(...this.buffer.getChannelData(0)));
      start.call(this, when);
    };
    setInterval(() => console.log('title', document.title), 100);
  }

  test('starts at the first gesture, with the music and without old effects', async (t) => {
    const page = await open(t, `${probe}?try=sound`, { prepare: listen });
    const peaks = [];
    let tick = 0;
    page.on('console', (message) => {
      if (message.text().startsWith('peak')) peaks.push(Number(message.text().slice(5)));
      tick = Number(message.text().match(/"tick":(\d+)/)?.[1] ?? tick);
    });
    await until(() => tick > 30);
    assert.deepEqual(peaks, []);

    await page.mouse.click(10, 10);
    await until(() => peaks.length > 20);
    assert.ok(peaks.every((peak) => Math.abs(peak - 0.2) < 0.02), `${peaks}`);
    await page.keyboard.press('KeyB');
    await until(() => Math.max(...peaks) > 0.45);
  });
});

describe('saved data', () => {
  const open = useChromium(GRAPHICS.webgl2);

  test("survives a reload and a closed tab, and is each game's own", async (t) => {
    const page = await open(t, `${probe}?try=save`);
    const first = await report(page, ({ tick }) => tick > 5);
    assert.equal(first.runs, 0);
    await page.reload();
    const second = await report(page);
    assert.equal(second.runs, 40);
    assert.notEqual(second.chance, first.chance);

    // From here on it saves only in `Game::exit`.
    await page.goto(probe);
    await report(page);
    await page.reload();
    assert.equal((await report(page)).runs, 41);
    const other = await page.context().newPage();
    await other.goto(`${probe}?saves=other`);
    assert.equal((await report(other)).runs, 0);
    await Promise.all([page.waitForEvent('close'), page.close({ runBeforeUnload: true })]);
    await until(() => other.evaluate(() => localStorage['keyblit/web-probe/probe/runs.save']), (file) => file.endsWith('\n42'));
  });

  test('that is damaged is set aside', async (t) => {
    const prepare = () => localStorage.setItem('keyblit/web-probe/probe/runs.save', 'nonsense');
    const page = await open(t, probe, { prepare });
    assert.equal((await report(page)).runs, 0);
    assert.deepEqual(await page.evaluate(() => ({ ...localStorage })), { 'keyblit/web-probe/probe/runs.save.aside-1': 'nonsense' });
  });

  test('in a full store gives SaveFailed', async (t) => {
    await report(await open(t, `${probe}?try=big-save`), ({ failedSaves }) => failedSaves === 1);
  });

  test('in a blocked store gives SaveFailed', async (t) => {
    const prepare = () => Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('blocked', 'SecurityError'); } });
    await report(await open(t, `${probe}?try=save`, { prepare }), ({ failedSaves }) => failedSaves === 1);
  });
});

describe('the canvas', () => {
  const open = useChromium(GRAPHICS.webgl2);

  test('follows a resize, also after the end', async (t) => {
    for (const [flags, state] of [['', 'running'], ['?ticks=3', 'ended']]) {
      const page = await open(t, probe + flags);
      await reach(page, state);
      const picture = probePicture();
      assert.deepEqual(await difference(page, picture, 2), EQUAL);
      await page.setViewportSize({ width: 341, height: 250 });
      await until(() => difference(page, picture, 5), ({ near, far }) => near + far === 0);
    }
  });

  test('goes fullscreen by F11, and at the first gesture if the game starts so', async (t) => {
    const page = await open(t, probe);
    await report(page);
    for (const wanted of [true, false]) {
      await page.keyboard.press('F11');
      await until(() => page.evaluate(() => Boolean(document.fullscreenElement)), (is) => is === wanted);
      await report(page, ({ fullscreen }) => fullscreen === wanted);
    }

    // Asking the page anything would count as a gesture.
    const prepare = () => setInterval(() => console.log(document.title), 100);
    const eager = await open(t, `${probe}?fullscreen`, { prepare });
    await eager.waitForEvent('console', (message) => /"tick":\d{2,}.*"fullscreen":false/.test(message.text()));
    await eager.mouse.click(10, 10);
    await eager.waitForFunction(() => document.fullscreenElement);
    await report(eager, ({ fullscreen }) => fullscreen);
  });

  test('stands still while hidden, and does not race on return', async (t) => {
    const page = await open(t, probe);
    await report(page);
    const { before, after, ticksAtOnce } = await page.evaluate(async () => {
      const tick = () => JSON.parse(document.title).tick;
      const show = (/** @type {string} */ state) => {
        Object.defineProperty(document, 'visibilityState', { value: state, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      };
      show('hidden');
      const before = tick();
      await new Promise((resolve) => setTimeout(resolve, 1000));
      const [after, shownAt] = [tick(), performance.now()];
      show('visible');
      await new Promise(requestAnimationFrame);
      return { before, after, ticksAtOnce: tick() - after - 0.06 * (performance.now() - shownAt) };
    });
    assert.equal(after, before);
    assert.ok(ticksAtOnce <= 2, `${ticksAtOnce} ticks more than the time since its return`);
    await passTicks(page);
  });
});

describe('with two pixels per point', () => {
  const open = useChromium([...GRAPHICS.webgl2, '--force-device-scale-factor=2']);
  const screen = { deviceScaleFactor: 2, viewport: { width: 100, height: 80 } };

  test('the scale counts real pixels', async (t) => {
    const page = await open(t, probe, screen);
    await report(page, ({ scale }) => scale === 3);
    assert.deepEqual(await difference(page, probePicture(), 3), EQUAL);
  });

  test('a size that follows the page counts points', async (t) => {
    const page = await open(t, `${probe}?try=follow`, screen);
    await report(page, ({ size, scale }) => `${size}` === '100,80' && scale === 2);
    await page.setViewportSize({ width: 150, height: 70 });
    await report(page, ({ size }) => `${size}` === '150,70');
  });
});

/** Gives the page a `loseGpu`. */
function allowLosses() {
  const requestDevice = globalThis.GPUAdapter?.prototype.requestDevice;
  let device;
  if (requestDevice) {
    GPUAdapter.prototype.requestDevice = async function (...words) {
      return (device = await requestDevice.apply(this, words));
    };
  }
  globalThis.loseGpu = () => {
    const loser = document.querySelector('canvas').getContext('webgl2')?.getExtension('WEBGL_lose_context');
    if (!loser) return device.destroy();
    loser.loseContext();
    return new Promise((resolve) => setTimeout(() => resolve(loser.restoreContext()), 500));
  };
}

for (const graphics of ['webgl2', 'webgpu']) {
  describe(`on ${graphics}`, () => {
    const open = useChromium(GRAPHICS[graphics]);

    test('a lost context comes back, with its images', async (t) => {
      const page = await open(t, probe, { prepare: allowLosses });
      const picture = probePicture('--replay=assets/lost.replay');
      for (let round = 0; round < 2; round++) {
        const before = await passTicks(page);
        await page.evaluate('loseGpu()');
        await report(page, ({ losses }) => losses > before.losses);
        await until(() => difference(page, picture, 2), ({ far }) => far === 0);
      }
    });

    test('a replayed loss is a real one', async (t) => {
      const page = await open(t, `${probe}?replay=assets/lost.replay&ticks=12`);
      await reach(page, 'ended');
      assert.equal((await difference(page, probePicture('--replay=assets/lost.replay'), 2)).far, 0);
    });

    test('a read is answered three ticks later, in real time or at full speed', async (t) => {
      for (const flags of ['', '&headless']) {
        const page = await open(t, `${probe}?try=read-later&ticks=10${flags}`);
        await reach(page, 'ended');
        assert.deepEqual(JSON.parse(await page.title()).read, [8, 0, 255, 0, 255]);
      }
    });
  });
}

describe('a failure is shown as text', () => {
  const open = useChromium(GRAPHICS.webgl2);

  for (const [flags, text] of [
    ['try=panic', /panicked at tests.web.probe.rs:\d+:\d+:\s+the <b>probe<\/b> panics/],
    ['try=early-panic', /the probe panics before it runs/],
    ['try=error', /Error: the probe fails/],
    ['try=read', /Tick::read_later/],
    ['image=assets/lost.png', /cannot read assets\/lost.png: there is no such file in the game's assets folder/],
    ['replay=keyblit.json', /cannot read keyblit.json: there is no such file/],
    ['seed=many', /invalid value 'many' for '--seed/],
    ['gif=play.gif', /a browser makes no screenshot or GIF/],
  ]) {
    test(`for ?${flags}`, async (t) => {
      assert.match(await reach(await open(t, `${probe}?${flags}`), 'failed'), text);
    });
  }

  test('and the play that led to a panic can be downloaded', async (t) => {
    const page = await open(t, `${probe}?try=panic&seed=7&record=play.replay`);
    await reach(page, 'failed');
    assert.match(await downloadReplay(page), /^keyblit replay 1\nseed 7\n[^]*6 end\n$/);
  });

  test('for an asset that the server lacks', async (t) => {
    const page = await open(t, 'about:blank');
    await page.route('**/lost.replay*', (route) => route.fulfill({ status: 404 }));
    await page.goto(probe);
    assert.match(await reach(page, 'failed'), /cannot fetch .*lost.replay.*404/);
  });
});

describe('without WebGPU and WebGL2', () => {
  const open = useChromium(GRAPHICS.none);

  test('the page says so', async (t) => {
    assert.match(await reach(await open(t, probe), 'failed'), /neither WebGPU nor WebGL2/);
  });
});

describe('with a WebGPU that cannot draw', () => {
  const open = useChromium(GRAPHICS.brokenWebGpu);

  test('WebGL2 does', async (t) => {
    const page = await open(t, probe);
    await passTicks(page, 30);
    assert.equal((await difference(page, probePicture(), 2)).far, 0);
  });
});

describe('keyblit web', () => {
  const open = useChromium(GRAPHICS.webgl2);

  test('shows a progress bar until the assets are there', async (t) => {
    const page = await open(t, 'about:blank');
    const held = new Promise((resolve) => page.route('**/lost.replay*', resolve));
    await page.goto(probe);
    const [route, bar] = [await held, page.getByRole('progressbar')];
    await until(() => bar.evaluate((bar) => bar.position), (position) => position > 0.5 && position < 1);
    assert.equal(await page.getAttribute('canvas', 'data-keyblit'), 'loading');
    await route.continue();
    await reach(page, 'running');
    assert.ok(await bar.isHidden());
  });

  test('writes a zip that plays, with more assets than itch.io takes as files', async (t) => {
    for (let number = 0; number < 1000; number++) fs.writeFileSync(path.join(home, `assets/${number}.txt`), `${number}`);
    execFileSync(keyblit, webCommand('many', build), { cwd: root, stdio: 'pipe' });
    execFileSync('unzip', ['-qo', 'many.zip', '-d', 'unzipped'], { cwd: site });
    assert.ok(fs.readdirSync(path.join(site, 'unzipped'), { recursive: true }).length < 1000);
    const page = await open(t, `unzipped/?image=${encodeURIComponent('./assets/maps/..\\Art #1/basket é.png')}`);
    await report(page);
    assert.deepEqual(await difference(page, probePicture(), 2), EQUAL);
  });

  test('says what to run if the target is missing', () => {
    const rustc = path.join(home, 'rustc');
    fs.writeFileSync(rustc, '#!/bin/sh\nexec rustc --sysroot /nowhere "$@"\n', { mode: 0o755 });
    const { status, stderr } = spawnSync(keyblit, ['web'], { cwd: root, env: { ...process.env, RUSTC: rustc }, encoding: 'utf8' });
    assert.equal(status, 1);
    assert.match(stderr, /Run: rustup target add wasm32-unknown-unknown/);
  });
});
