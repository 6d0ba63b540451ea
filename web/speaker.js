// Plays the game's mix through Web Audio, for src/audio/platform. Times are in seconds, unless they say otherwise.
// @ts-check

const GESTURES = ['keydown', 'pointerdown', 'pointerup', 'touchend'];
const PIECE_FRAMES = 1024;
const TOP_UP_MS = 8;

/** How far ahead the mix is queued. After a gap that grows, and then it shrinks back. */
const LEAST_LEAD = 0.05;
const MOST_LEAD = 0.25;
const LEAD_GROWTH = 1.5;
const LEAD_DECAY_PER_PIECE = 0.999;

/** How long after a gesture the sounds wait for the context, so that the gesture's own is heard. */
const WAKING_MS = 300;

export class PageSpeaker {
  #mix;
  /** @type {AudioContext | undefined} */
  #context;
  #listening = new AbortController();
  #timer = 0;
  #wokenAtMs = -Infinity;
  #lead = LEAST_LEAD;
  /** Where the queue ends, on the context's clock. Whole frames keep the pieces seamless. */
  #endFrame = 0;

  /** @param {(frames: number, sampleRate: number) => Float32Array} mix */
  constructor(mix) {
    this.#mix = mix;
    const options = { capture: true, signal: this.#listening.signal };
    for (const type of GESTURES) addEventListener(type, () => this.#onGesture(), options);
    document.addEventListener('visibilitychange', () => this.#followVisibility(), options);
  }

  /** The game has played a sound. Some pages may be heard without a gesture. */
  start() {
    this.#open();
    this.#timer ||= setInterval(() => this.#topUp(), TOP_UP_MS);
  }

  /** Whether the mix is being taken, or is about to be. */
  isHeard() {
    const isWaking = performance.now() - this.#wokenAtMs < WAKING_MS;
    return this.#timer !== 0 && (this.#context?.state === 'running' || isWaking);
  }

  close() {
    this.#listening.abort();
    clearInterval(this.#timer);
    // What is queued plays out.
    const context = this.#context;
    this.#context = undefined;
    setTimeout(() => context?.close(), 1000 * MOST_LEAD);
  }

  #open() {
    if ('AudioContext' in globalThis) this.#context ??= new AudioContext();
  }

  /** Safari lets a context run only from within the gesture, so it is opened here even before the first sound. */
  #onGesture() {
    this.#open();
    // Escape and the start of a touch, for example, do not count.
    if (this.#context && this.#context.state !== 'running' && navigator.userActivation?.isActive !== false) {
      this.#wokenAtMs = performance.now();
      this.#context.resume().catch(() => {});
    }
  }

  /** The game stands still while it is hidden, and so does its music. */
  #followVisibility() {
    (document.hidden ? this.#context?.suspend() : this.#context?.resume())?.catch(() => {});
  }

  #topUp() {
    // After a panic the program must not be called again.
    if (keyblitPage.canvas.dataset.keyblit === 'failed') return this.close();
    const context = this.#context;
    if (context?.state !== 'running') return;

    const { sampleRate, currentTime } = context;
    if (this.#endFrame <= currentTime * sampleRate) {
      if (this.#endFrame > 0) this.#lead = Math.min(this.#lead * LEAD_GROWTH, MOST_LEAD);
      this.#endFrame = Math.ceil(currentTime * sampleRate) + PIECE_FRAMES;
    }
    while (this.#endFrame < (currentTime + this.#lead) * sampleRate) {
      this.#queuePiece(context);
      this.#lead = Math.max(this.#lead * LEAD_DECAY_PER_PIECE, LEAST_LEAD);
    }
  }

  /** @param {AudioContext} context */
  #queuePiece(context) {
    const samples = this.#mix(PIECE_FRAMES, context.sampleRate);
    const buffer = context.createBuffer(2, PIECE_FRAMES, context.sampleRate);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let frame = 0; frame < PIECE_FRAMES; frame++) channel[frame] = samples[2 * frame + side];
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#endFrame / context.sampleRate);
    this.#endFrame += PIECE_FRAMES;
  }
}
