// Stamps onto the screen, at its real pixels. Only what differs from the frame before is painted.

import { measure, penFor, spriteOf } from "./sprites.js";

/** @typedef {{left: number, top: number, right: number, foot: number}} Box */
/** @typedef {Box & {x: number, y: number, sprite: Sprite, alpha: number, crop: number}} Stamp */

const MOST_PATCHES = 12;

export class Canvas {
  measure = measure;
  #element;
  #pen;
  /** @type {Sprite[]} */
  #sprites = [];
  /** @type {Map<string, Stamp>} */
  #shown = new Map();

  /** @param {HTMLCanvasElement} element */
  constructor(element) {
    this.#element = element;
    this.#pen = penFor(element, false);
  }

  /** @param {(width: number, height: number, density: number) => void} resized */
  watchSize(resized) {
    const element = this.#element;
    const fit = () => {
      const box = element.getBoundingClientRect();
      element.width = Math.max(64, Math.round(box.width * devicePixelRatio));
      element.height = Math.max(64, Math.round(box.height * devicePixelRatio));
      this.#shown.clear();
      resized(element.width, element.height, devicePixelRatio);
    };
    // A move to another monitor changes the density alone.
    const watchDensity = () => {
      const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      query.addEventListener("change", () => (fit(), watchDensity()), { once: true });
    };
    new ResizeObserver(fit).observe(element);
    // A phone may take back the pixels of a tab that is out of sight.
    element.addEventListener("contextrestored", fit);
    watchDensity();
    fit();
  }

  /**
   * @param {string} images
   * @param {boolean} afresh
   */
  learn(images, afresh) {
    if (afresh) {
      this.#sprites = [];
      this.#shown.clear();
    }
    this.#sprites.push(...JSON.parse(images).map(spriteOf));
  }

  /** @param {PyBytes} packed */
  draw(packed) {
    const numbers = new Int32Array(packed.toJs().buffer);
    const before = this.#shown;
    /** @type {Box[]} */
    const patches = [];
    const stamps = [];
    this.#shown = new Map();
    for (let at = 0; at < numbers.length; at += 5) {
      const fields = numbers.subarray(at, at + 5);
      const key = fields.join();
      const stamp = before.get(key) ?? this.#stamp(fields);
      if (!before.has(key)) gather(patches, stamp);
      this.#shown.set(key, stamp);
      stamps.push(stamp);
    }
    for (const [key, stamp] of before) if (!this.#shown.has(key)) gather(patches, stamp);
    for (const patch of patches) this.#repaint(patch, stamps);
  }

  /**
   * @param {Int32Array} fields
   * @returns {Stamp}
   */
  #stamp([x, y, number, alpha, crop]) {
    const sprite = this.#sprites[number];
    const { width, height, bleed } = sprite;
    const foot = y + (crop || height + bleed);
    return {
      x,
      y,
      sprite,
      alpha,
      crop,
      left: x - bleed,
      top: y - bleed,
      right: x + width + bleed,
      foot,
    };
  }

  /**
   * @param {Box} patch
   * @param {Stamp[]} stamps
   */
  #repaint(patch, stamps) {
    const pen = this.#pen;
    this.#within(patch, () => {
      for (const stamp of stamps) {
        if (!meet(stamp, patch)) continue;
        pen.globalAlpha = stamp.alpha / 255;
        const paint = () => stamp.sprite.paint(pen, stamp.x, stamp.y);
        if (stamp.crop) this.#within(stamp, paint);
        else paint();
      }
    });
  }

  /**
   * @param {Box} box
   * @param {() => void} paint
   */
  #within({ left, top, right, foot }, paint) {
    const pen = this.#pen;
    pen.save();
    pen.beginPath();
    pen.rect(left, top, right - left, foot - top);
    pen.clip();
    paint();
    pen.restore();
  }
}

/**
 * @param {Box} one
 * @param {Box} other
 */
function meet(one, other, gap = 0) {
  return (
    one.left < other.right + gap &&
    other.left < one.right + gap &&
    one.top < other.foot + gap &&
    other.top < one.foot + gap
  );
}

/**
 * Add a box to the patches, as part of one that is near if there is one.
 * @param {Box[]} patches
 * @param {Box} box
 */
function gather(patches, box) {
  const near = patches.findIndex((patch) => meet(patch, box, 16));
  if (near < 0 && patches.length < MOST_PATCHES) {
    patches.push(box);
    return;
  }
  const [patch] = patches.splice(near, 1);
  gather(patches, {
    left: Math.min(patch.left, box.left),
    top: Math.min(patch.top, box.top),
    right: Math.max(patch.right, box.right),
    foot: Math.max(patch.foot, box.foot),
  });
}
