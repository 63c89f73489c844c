// Paints Python's pictures on the canvas, at the screen's real pixels.
//
// A picture is a list of stamps, each an image at a place (see `gfx/images.py`). Painting them all
// at every frame would be slow, and most of them have not changed. So `draw` compares the list
// with the last one. Wherever a stamp has appeared or gone there is a *patch* to be repainted:
//
//     last frame      this frame      patch
//     . # # . .       . . # # .       . x x x .      the piece has moved
//     . . . . .       . . . . .       . . . . .
//     # # . # #       # # . # #       . . . . .      the stack is left alone
//
// In each patch, every stamp that touches it is painted again, from the back to the front.

import { measure, contextOf, spriteOf } from "./sprites.js";

/** @typedef {Box & {x: number, y: number, sprite: Sprite, alpha: number, crop: number}} Placed */
/** @typedef {Placed & {fields: Int32Array, frame: number}} Stamp */

const MAX_PATCHES = 12; // each costs a search through all the stamps
const MERGE_DISTANCE = 16; // patches that are closer than this many pixels become one
const FIELDS = 5; // Python sends each stamp as x, y, the image's number, alpha and crop

export class Canvas {
  measure = measure;
  #element;
  #context;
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
    this.#context = contextOf(element, false);
  }

  /** @param {(width: number, height: number, density: number) => void} onResize */
  watchSize(onResize) {
    const element = this.#element;
    const fit = () => {
      const box = element.getBoundingClientRect();
      element.width = Math.max(64, Math.round(box.width * devicePixelRatio));
      element.height = Math.max(64, Math.round(box.height * devicePixelRatio));
      this.#forgetShown();
      onResize(element.width, element.height, devicePixelRatio);
    };
    // A move to another monitor may change the density of pixels without changing the size.
    const watchDensity = () => {
      const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      const onChange = () => {
        fit();
        watchDensity();
      };
      query.addEventListener("change", onChange, { once: true });
    };
    new ResizeObserver(fit).observe(element);
    // A phone may take back the pixels of a tab that is out of sight.
    element.addEventListener("contextrestored", fit);
    watchDensity();
    fit();
  }

  /**
   * @param {string} images as JSON
   * @param {boolean} forgetOld
   */
  addImages(images, forgetOld) {
    if (forgetOld) {
      this.#sprites = [];
      this.#forgetShown();
    }
    for (const image of JSON.parse(images)) this.#sprites.push(spriteOf(image, this.#sprites));
  }

  /** @param {PyBytes} packed the stamps, as 32-bit integers */
  draw(packed) {
    const numbers = new Int32Array(packed.toJs().buffer);
    const frame = ++this.#frame;
    /** @type {Box[]} */
    const patches = [];
    const stamps = [];
    for (let at = 0; at < numbers.length; at += FIELDS) {
      const stamp = this.#findStamp(numbers, at) ?? this.#addStamp(numbers.slice(at, at + FIELDS));
      // A stamp remembers the last frame that it was in, which is 0 for a new one.
      if (stamp.frame === 0) addPatch(patches, stamp);
      stamp.frame = frame;
      stamps.push(stamp);
    }
    // The stamps that have gone leave patches too.
    for (const stamp of this.#shown) {
      if (stamp.frame === frame) continue;
      addPatch(patches, stamp);
      this.#byHash.delete(hash(stamp.fields, 0));
    }
    this.#shown = stamps;
    for (const patch of patches) this.#repaint(patch, stamps);
  }

  #forgetShown() {
    this.#shown = [];
    this.#byHash.clear();
  }

  /**
   * Find the stamp with these numbers, if it is already showing. When two stamps share a hash, one
   * of them is not found, and the only harm is that it is painted again.
   * @param {Int32Array} numbers
   * @param {number} at
   */
  #findStamp(numbers, at) {
    const stamp = this.#byHash.get(hash(numbers, at));
    for (let n = 0; n < FIELDS; n++) if (stamp?.fields[n] !== numbers[at + n]) return undefined;
    return stamp;
  }

  /**
   * @param {Int32Array} fields
   * @returns {Stamp}
   */
  #addStamp(fields) {
    const [x, y, number, alpha, crop] = fields;
    const sprite = this.#sprites[number];
    const { width, height, overhang } = sprite;
    const left = x - overhang;
    const top = y - overhang;
    const right = x + width + overhang;
    const bottom = y + (crop || height + overhang);
    const stamp = { x, y, sprite, alpha, crop, left, top, right, bottom, fields, frame: 0 };
    this.#byHash.set(hash(fields, 0), stamp);
    return stamp;
  }

  /**
   * @param {Box} patch
   * @param {Stamp[]} stamps
   */
  #repaint(patch, stamps) {
    const context = this.#context;
    const touching = stamps.filter((stamp) => overlap(stamp, patch));
    // Nothing behind a stamp that covers the whole patch can be seen, so painting starts there.
    const cover = touching.findLastIndex((stamp) => coversPatch(stamp, patch));
    this.#clippedTo(patch, () => {
      for (const stamp of touching.slice(Math.max(0, cover))) {
        context.globalAlpha = stamp.alpha / 255;
        const paint = () => stamp.sprite.paint(context, stamp.x, stamp.y, patch);
        if (stamp.crop) this.#clippedTo(stamp, paint);
        else paint();
      }
    });
  }

  /**
   * @param {Box} box
   * @param {() => void} paint
   */
  #clippedTo({ left, top, right, bottom }, paint) {
    const context = this.#context;
    context.save();
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    context.clip();
    paint();
    context.restore();
  }
}

/**
 * Mix a stamp's numbers into one, to look it up by. The multiplier is the usual one for spreading
 * bits. The result is cut to 30 bits, since browsers hold so small a number without allocating.
 * @param {Int32Array} numbers
 * @param {number} at
 */
function hash(numbers, at) {
  let mixed = 0;
  for (let n = 0; n < FIELDS; n++) mixed = Math.imul(mixed ^ numbers[at + n], 0x9e3779b1);
  return mixed >> 2;
}

/**
 * Whether a stamp hides everything behind it in this patch.
 * @param {Stamp} stamp
 * @param {Box} patch
 */
function coversPatch({ sprite, alpha, left, top, right, bottom }, patch) {
  const across = left <= patch.left && patch.right <= right;
  const down = top <= patch.top && patch.bottom <= bottom;
  return sprite.opaque && alpha === 255 && across && down;
}

/**
 * Whether two boxes overlap, or come closer than `gap`.
 * @param {Box} one
 * @param {Box} other
 */
function overlap(one, other, gap = 0) {
  return (
    one.left < other.right + gap &&
    other.left < one.right + gap &&
    one.top < other.bottom + gap &&
    other.top < one.bottom + gap
  );
}

/**
 * Add a box to the patches. It is merged with one that is near, or with the last if there are
 * already too many. The merged box is then added in its turn, since it may now reach another.
 * @param {Box[]} patches
 * @param {Box} box
 */
function addPatch(patches, box) {
  const near = patches.findIndex((patch) => overlap(patch, box, MERGE_DISTANCE));
  if (near < 0 && patches.length < MAX_PATCHES) {
    patches.push(box);
    return;
  }
  const [patch] = patches.splice(near, 1); // an index of -1 takes the last
  addPatch(patches, {
    left: Math.min(patch.left, box.left),
    top: Math.min(patch.top, box.top),
    right: Math.max(patch.right, box.right),
    bottom: Math.max(patch.bottom, box.bottom),
  });
}
