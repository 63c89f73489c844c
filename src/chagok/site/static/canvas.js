// Stamps onto the screen, at its real pixels. Only what differs from the frame before is painted.

import { measure, penFor, spriteOf } from "./sprites.js";

/** @typedef {{left: number, top: number, right: number, foot: number}} Box */
/** @typedef {Box & {x: number, y: number, sprite: Sprite, alpha: number, crop: number}} Placed */
/** @typedef {Placed & {fields: Int32Array, frame: number}} Stamp the last frame that had it */

const MOST_PATCHES = 12;
const FIELDS = 5;

export class Canvas {
  measure = measure;
  #element;
  #pen;
  /** @type {Sprite[]} */
  #sprites = [];
  /** @type {Stamp[]} */
  #shown = [];
  /** @type {Map<number, Stamp>} */
  #byHash = new Map();
  #frame = 0;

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
      this.#forget();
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
      this.#forget();
    }
    this.#sprites.push(...JSON.parse(images).map(spriteOf));
  }

  /** @param {PyBytes} packed */
  draw(packed) {
    const numbers = new Int32Array(packed.toJs().buffer);
    const frame = ++this.#frame;
    /** @type {Box[]} */
    const patches = [];
    const stamps = [];
    for (let at = 0; at < numbers.length; at += FIELDS) {
      const stamp = this.#known(numbers, at) ?? this.#add(numbers.slice(at, at + FIELDS));
      if (!stamp.frame) gather(patches, stamp);
      stamp.frame = frame;
      stamps.push(stamp);
    }
    for (const stamp of this.#shown) {
      if (stamp.frame === frame) continue;
      gather(patches, stamp);
      this.#byHash.delete(hash(stamp.fields, 0));
    }
    this.#shown = stamps;
    for (const patch of patches) this.#repaint(patch, stamps);
  }

  #forget() {
    this.#shown = [];
    this.#byHash.clear();
  }

  /**
   * Of two stamps with one hash, one is not found, and is only painted needlessly.
   * @param {Int32Array} numbers
   * @param {number} at
   */
  #known(numbers, at) {
    const stamp = this.#byHash.get(hash(numbers, at));
    for (let n = 0; n < FIELDS; n++) if (stamp?.fields[n] !== numbers[at + n]) return undefined;
    return stamp;
  }

  /**
   * @param {Int32Array} fields
   * @returns {Stamp}
   */
  #add(fields) {
    const [x, y, number, alpha, crop] = fields;
    const sprite = this.#sprites[number];
    const { width, height, bleed } = sprite;
    const [left, top, right] = [x - bleed, y - bleed, x + width + bleed];
    const foot = y + (crop || height + bleed);
    const stamp = { x, y, sprite, alpha, crop, left, top, right, foot, fields, frame: 0 };
    this.#byHash.set(hash(fields, 0), stamp);
    return stamp;
  }

  /**
   * @param {Box} patch
   * @param {Stamp[]} stamps
   */
  #repaint(patch, stamps) {
    const pen = this.#pen;
    const there = stamps.filter((stamp) => meet(stamp, patch));
    const floor = there.findLastIndex((stamp) => hides(stamp, patch));
    this.#within(patch, () => {
      for (const stamp of there.slice(Math.max(0, floor))) {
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
 * Small enough that a map need not allocate for it.
 * @param {Int32Array} numbers
 * @param {number} at
 */
function hash(numbers, at) {
  let mixed = 0;
  for (let n = 0; n < FIELDS; n++) mixed = Math.imul(mixed ^ numbers[at + n], 0x9e3779b1);
  return mixed >> 2;
}

/**
 * Whether nothing beneath it shows in this patch.
 * @param {Stamp} stamp
 * @param {Box} patch
 */
function hides({ sprite, alpha, left, top, right, foot }, patch) {
  const across = left <= patch.left && patch.right <= right;
  return sprite.solid && alpha === 255 && across && top <= patch.top && patch.foot <= foot;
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
