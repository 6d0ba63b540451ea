// The bundled replays end on the native pictures, and the site leads to its games.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { before, describe, test } from 'node:test';

import { EQUAL, GRAPHICS, addressOf, built, difference, nativePicture, reach, root, useChromium, webCommand } from './support.mjs';

/** On WebGPU, which is another rasteriser, the share of pixels that may be far off: those on slanted edges. */
const WEB_GPU_ALLOWANCE = 0.001;

/** By replay: the native program, its words, and the address. */
const PLAYS = {
  ...Object.fromEntries(['breakout', 'sokoban', 'stars', 'ball', 'runner'].map((game) => [game, ['keyblit', [game], `games/?game=${game}`]])),
  menu: ['keyblit', [], 'games/?'],
  'sokoban-classic': ['keyblit', ['sokoban', '--classic'], 'games/?game=sokoban&classic'],
  catch: ['examples/catch', [], 'catch/?'],
  platformer: ['examples/platformer', [], 'platformer/?'],
  dungeon: ['examples/dungeon', [], 'dungeon/?'],
};

before(() => {
  for (const folder of ['games', 'catch', 'platformer', 'dungeon']) {
    const words = folder === 'games' ? [] : [`--example=${folder}`];
    const command = webCommand(`replays/${folder}`, ['--assets=tests/replays', ...words]);
    execFileSync(path.join(built, 'keyblit'), command, { cwd: root, stdio: 'pipe' });
  }
});

for (const graphics of ['webgl2', 'webgpu']) {
  describe(`on ${graphics}`, () => {
    const open = useChromium(GRAPHICS[graphics]);

    /**
     * @param {import('./support.mjs').Test} t
     * @param {string} address
     * @param {import('pngjs').PNG} picture
     */
    async function assertEndsOn(t, address, picture) {
      const page = await open(t, address, { viewport: { width: picture.width, height: picture.height } });
      await reach(page, 'ended');
      assert.ok(await page.evaluate((kind) => Boolean(document.querySelector('canvas').getContext(kind)), graphics));
      const counts = await difference(page, picture);
      if (graphics === 'webgl2') return assert.deepEqual(counts, EQUAL);
      t.diagnostic(JSON.stringify(counts));
      assert.ok(counts.far <= WEB_GPU_ALLOWANCE * picture.width * picture.height, JSON.stringify(counts));
    }

    for (const [name, [program, words, address]] of Object.entries(PLAYS)) {
      test(`the ${name} replay ends on the native picture`, async (t) => {
        // Vulkan and OpenGL round a few pixels of its blurred lights differently, on the desktop too.
        const backend = name === 'dungeon' && graphics === 'webgl2' ? 'gl' : undefined;
        const picture = nativePicture(program, [...words, `--replay=tests/replays/${name}.replay`], root, backend);
        await assertEndsOn(t, `replays/${address}&headless&replay=assets/${name}.replay`, picture);
      });
    }

    test('a link plays a replay in real time, and ends without the overlay', async (t) => {
      const picture = nativePicture('keyblit', ['stars', '--replay=tests/replays/stars.replay', '--ticks=90']);
      await assertEndsOn(t, 'replays/games/?game=stars&seed=7&ticks=90&replay=assets/stars.replay&stats&utm_source=mail', picture);
    });

    test('effects are drawn', async (t) => {
      await assertEndsOn(t, 'examples/effects/?headless&ticks=30', nativePicture('examples/effects', ['--ticks=30']));
    });
  });
}

describe('the site', () => {
  const open = useChromium(GRAPHICS.webgl2);

  test('has a picture and a running game behind each card', async (t) => {
    const page = await open(t, '/', { viewport: { width: 640, height: 480 } });
    const cards = await page.locator('nav a').evaluateAll((links) => links.map((link) => [link.href, link.querySelector('img').naturalWidth]));
    assert.ok(cards.length > 5);
    for (const [address, pictureWidth] of cards) {
      assert.ok(pictureWidth > 0, address);
      await page.goto(await addressOf(address));
      await reach(page, 'running');
    }
  });
});
