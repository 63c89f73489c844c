// How each kind of image in `gfx/images.py` is painted.

export const FONT = "Chagok";
const LINE = 1.2;
const BASELINE = 0.955; // of the size, from the top of the line
const OUTLINE = "#0a0c1e";

const ruler = penFor(document.createElement("canvas"));

/** @param {HTMLCanvasElement} canvas */
export function penFor(canvas, alpha = true) {
  const pen = canvas.getContext("2d", { alpha });
  if (!pen) throw new Error("The browser has no canvas to draw on.");
  return pen;
}

/**
 * @param {string} text
 * @param {number} size
 */
export function measure(text, size) {
  ruler.font = fontOf(size);
  return Math.ceil(ruler.measureText(text).width);
}

/**
 * @param {Described} image
 * @returns {Sprite}
 */
export function spriteOf(image) {
  if (image.kind === "Words") return words(image);
  const paint =
    image.kind === "Panel"
      ? panel(image)
      : paintedOnce(image, (pen) =>
          image.kind === "Fade" ? fade(pen, image) : drawing(pen, image),
        );
  const solid = image.kind === "Panel" && image.alpha === 255 && !image.radius && !image.edge;
  return { width: image.width, height: image.height, bleed: 0, solid, paint };
}

/** @param {number} size */
const fontOf = (size) => `${size}px ${FONT}, system-ui, sans-serif`;

/** @param {number} colour */
const ink = (colour, alpha = 255) => `#${(colour * 256 + alpha).toString(16).padStart(8, "0")}`;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} y
 * @param {number} height
 * @param {string[]} inks at the top and at the foot
 */
function gradient(pen, y, height, inks) {
  const fill = pen.createLinearGradient(0, y, 0, y + height);
  inks.forEach((colour, at) => fill.addColorStop(at, colour));
  return fill;
}

/**
 * For what is quicker to copy than to paint again.
 * @param {Sized} size
 * @param {(pen: CanvasRenderingContext2D) => void} paint
 * @returns {Sprite["paint"]}
 */
function paintedOnce({ width, height }, paint) {
  const sheet = Object.assign(document.createElement("canvas"), {
    width: width || 1,
    height: height || 1,
  });
  paint(penFor(sheet));
  return (pen, x, y) => pen.drawImage(sheet, x, y);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Drawing} image
 */
function drawing(pen, { width, height, shapes }) {
  for (const shape of shapes) {
    pen.fillStyle = ink(shape.colour, shape.alpha);
    pen.beginPath();
    if (shape.kind === "Polygon") {
      for (const [x, y] of shape.points) pen.lineTo(x * width, y * height);
    } else {
      // On whole pixels, so that the parts of a cell meet with no seam.
      const [x, y] = [Math.round(shape.x * width), Math.round(shape.y * height)];
      const wide = Math.max(1, Math.round((shape.x + shape.width) * width) - x);
      const tall = Math.max(1, Math.round((shape.y + shape.height) * height) - y);
      pen.roundRect(x, y, wide, tall, [
        shape.radius >= 1 ? { x: wide / 2, y: tall / 2 } : shape.radius * width,
      ]);
      if (shape.foot !== null) {
        pen.fillStyle = gradient(
          pen,
          y,
          tall,
          [shape.colour, shape.foot].map((colour) => ink(colour, shape.alpha)),
        );
      }
    }
    pen.fill();
  }
}

/**
 * @param {Panel} image
 * @returns {Sprite["paint"]}
 */
function panel({ width, height, radius, colour, alpha, edge }) {
  const fill = ink(colour, alpha);
  return (pen, x, y) => {
    pen.fillStyle = fill;
    if (!radius && !edge) return pen.fillRect(x, y, width, height);
    pen.beginPath();
    pen.roundRect(x, y, width, height, Math.max(0, radius));
    if (edge)
      pen.roundRect(
        x + edge,
        y + edge,
        width - 2 * edge,
        height - 2 * edge,
        Math.max(0, radius - edge),
      );
    pen.fill("evenodd");
  };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Fade} image
 */
function fade(pen, { width, height, colours, alphas }) {
  const inks = colours.map((colour, at) => ink(colour, alphas[at]));
  pen.fillStyle = gradient(pen, 0, height, inks);
  pen.fillRect(0, 0, width, height);
}

/**
 * @param {Words} image
 * @returns {Sprite}
 */
function words({ text, size, colour, outlined }) {
  const [font, fillStyle, drop] = [fontOf(size), ink(colour), Math.round(size * BASELINE)];
  return {
    width: measure(text, size),
    height: Math.ceil(size * LINE),
    bleed: Math.ceil(size / 4),
    solid: false,
    paint(pen, x, y) {
      Object.assign(pen, { font, fillStyle });
      if (outlined) {
        Object.assign(pen, { strokeStyle: OUTLINE, lineWidth: size / 7, lineJoin: "round" });
        pen.strokeText(text, x, y + drop);
      }
      pen.fillText(text, x, y + drop);
    },
  };
}
