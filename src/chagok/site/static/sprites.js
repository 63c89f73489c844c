// Turns each kind of image in `gfx/images.py` into a sprite: a size, and a function that paints it.
// `hosts/window/raster.py` does the same for the window.

export const FONT = "Chagok";
const LINE_HEIGHT = 1.2; // times the font's size, as in `gfx/images.py`
const BASELINE = 0.955; // times the font's size, from the top of the line
const OUTLINE = "#0a0c1e";

const measuringContext = contextOf(document.createElement("canvas"));

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas, alpha = true) {
  const context = canvas.getContext("2d", { alpha });
  if (!context) throw new Error("The browser has no canvas to draw on.");
  return context;
}

/**
 * The width of some text, in pixels.
 * @param {string} text
 * @param {number} size
 */
export function measure(text, size) {
  measuringContext.font = fontOf(size);
  return Math.ceil(measuringContext.measureText(text).width);
}

/**
 * @param {DescribedImage} image
 * @param {Sprite[]} earlier by their numbers, for a group to take its parts from
 * @returns {Sprite}
 */
export function spriteOf(image, earlier) {
  if (image.kind === "Group") return groupSprite(image, earlier);
  if (image.kind === "Words") return wordsSprite(image);
  const opaque = image.kind === "Panel" && image.alpha === 255 && !image.radius && !image.edge;
  return { width: image.width, height: image.height, overhang: 0, opaque, paint: painterOf(image) };
}

/**
 * Its parts are painted one by one, since making a canvas for each new row would take longer.
 * @param {Group} image
 * @param {Sprite[]} earlier
 * @returns {Sprite}
 */
function groupSprite({ width, height, opaque, parts }, earlier) {
  const placed = parts.map(([x, y, number]) => ({ x, y, sprite: earlier[number] }));
  return {
    width,
    height,
    overhang: 0,
    opaque,
    paint(context, left, top, patch) {
      for (const part of placed) {
        const x = left + part.x;
        const y = top + part.y;
        const across = x < patch.right && patch.left < x + part.sprite.width;
        const down = y < patch.bottom && patch.top < y + part.sprite.height;
        if (across && down) part.sprite.paint(context, x, y, patch);
      }
    },
  };
}

/** @param {Panel | Fade | Drawing} image */
function painterOf(image) {
  if (image.kind === "Panel") return panelPainter(image);
  if (image.kind === "Fade") return paintedOnce(image, (context) => paintFade(context, image));
  return paintedOnce(image, (context) => paintDrawing(context, image));
}

/** @param {number} size */
const fontOf = (size) => `${size}px ${FONT}, system-ui, sans-serif`;

/**
 * Turn 0xRRGGBB and an alpha into "#rrggbbaa".
 * @param {number} colour
 */
const cssColour = (colour, alpha = 255) =>
  `#${(colour * 256 + alpha).toString(16).padStart(8, "0")}`;

/**
 * @param {OffscreenCanvasRenderingContext2D} context
 * @param {number} y
 * @param {number} height
 * @param {string[]} cssColours at the top and at the bottom
 */
function gradient(context, y, height, cssColours) {
  const fill = context.createLinearGradient(0, y, 0, y + height);
  cssColours.forEach((colour, at) => fill.addColorStop(at, colour));
  return fill;
}

/**
 * Paint an image once on a canvas of its own, and from then on only copy it, which is quicker.
 * @param {Sized} size
 * @param {(context: OffscreenCanvasRenderingContext2D) => void} paint
 * @returns {Sprite["paint"]}
 */
function paintedOnce({ width, height }, paint) {
  const offscreen = new OffscreenCanvas(width || 1, height || 1);
  const context = offscreen.getContext("2d");
  if (!context) throw new Error("The browser has no canvas to draw on.");
  paint(context);
  const bitmap = offscreen.transferToImageBitmap(); // which is quicker to copy than a canvas
  return (screen, x, y) => screen.drawImage(bitmap, x, y);
}

/**
 * @param {OffscreenCanvasRenderingContext2D} context
 * @param {Drawing} image
 */
function paintDrawing(context, { width, height, shapes }) {
  for (const shape of shapes) {
    context.fillStyle = cssColour(shape.colour, shape.alpha);
    context.beginPath();
    if (shape.kind === "Polygon") {
      for (const [x, y] of shape.points) context.lineTo(x * width, y * height);
    } else {
      // The edges are put on whole pixels, so that the parts of a cell meet with no seam.
      const x = Math.round(shape.x * width);
      const y = Math.round(shape.y * height);
      const boxWidth = Math.max(1, Math.round((shape.x + shape.width) * width) - x);
      const boxHeight = Math.max(1, Math.round((shape.y + shape.height) * height) - y);
      const isOval = shape.radius >= 1;
      const radius = isOval ? { x: boxWidth / 2, y: boxHeight / 2 } : shape.radius * width;
      context.roundRect(x, y, boxWidth, boxHeight, [radius]);
      if (shape.fades_to !== null) {
        const ends = [shape.colour, shape.fades_to].map((colour) => cssColour(colour, shape.alpha));
        context.fillStyle = gradient(context, y, boxHeight, ends);
      }
    }
    context.fill();
  }
}

/**
 * @param {Panel} image
 * @returns {Sprite["paint"]}
 */
function panelPainter({ width, height, radius, colour, alpha, edge }) {
  const fill = cssColour(colour, alpha);
  return (context, x, y) => {
    context.fillStyle = fill;
    if (!radius && !edge) return context.fillRect(x, y, width, height);
    context.beginPath();
    context.roundRect(x, y, width, height, Math.max(0, radius));
    // Under the "evenodd" rule a second box inside the first is a hole, which leaves an outline.
    if (edge)
      context.roundRect(
        x + edge,
        y + edge,
        width - 2 * edge,
        height - 2 * edge,
        Math.max(0, radius - edge),
      );
    context.fill("evenodd");
  };
}

/**
 * @param {OffscreenCanvasRenderingContext2D} context
 * @param {Fade} image
 */
function paintFade(context, { width, height, colours, alphas }) {
  const cssColours = colours.map((colour, at) => cssColour(colour, alphas[at]));
  context.fillStyle = gradient(context, 0, height, cssColours);
  context.fillRect(0, 0, width, height);
}

/**
 * @param {Words} image
 * @returns {Sprite}
 */
function wordsSprite({ text, size, colour, outlined }) {
  const font = fontOf(size);
  const fillStyle = cssColour(colour);
  const baseline = Math.round(size * BASELINE);
  return {
    width: measure(text, size),
    height: Math.ceil(size * LINE_HEIGHT),
    overhang: Math.ceil(size / 4),
    opaque: false,
    paint(context, x, y) {
      Object.assign(context, { font, fillStyle });
      if (outlined) {
        Object.assign(context, { strokeStyle: OUTLINE, lineWidth: size / 7, lineJoin: "round" });
        context.strokeText(text, x, y + baseline);
      }
      context.fillText(text, x, y + baseline);
    },
  };
}
