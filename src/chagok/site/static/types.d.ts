// What crosses between the page and Python. `hosts/browser/web_page.py` is Python's view of the page.

/** Written into the page by `site/build.py`. */
interface Site {
  online: boolean;
  runtime: string;
  python: string;
  font: string;
  sizes: Record<string, number>;
  words: Record<string, Record<Word, string>>;
}
type Word = "loading" | "starting" | "failed" | "crashed" | "old" | "runtime" | "again";

/** Python's `bytes`, lent for the length of a call. */
interface PyBytes {
  toJs(): Uint8Array<ArrayBuffer>;
}

/** `hosts/browser/host.py` */
interface Host {
  advance(): void;
  work(): void;
  settle(): number;
  draw(): boolean;
  resize(width: number, height: number, density: number): void;
  look_away(): void;
  hide(): void;
  close(): void;
  follow(fragment: string): void;
  open_file(name: string, data: Uint8Array): void;
  not_kept(reason: string): void;
  back(): boolean;
  key(code: string, down: boolean): boolean;
  takes_ctrl(): boolean;
  hover(x: number, y: number, held: string): boolean;
  click(x: number, y: number, button: string): void;
  scroll(steps: number): void;
  finger(deed: string, number: number, x: number, y: number): void;
  pads(state: string): void;
  write(text: string, whole: boolean): void;
  leave_field(key: string): void;
}

/** Has the host do something, and gives its answer unless the game has stopped. */
type Tell = <T>(deed: (host: Host) => T) => T | undefined;

// `gfx/images.py`
type Sized = { width: number; height: number };
type Inked = { colour: number; alpha: number };
type Shape = { kind: "Shape"; x: number; y: number; radius: number; foot: number | null };
type Polygon = { kind: "Polygon"; points: [number, number][] };
type Drawing = { kind: "Drawing"; shapes: (((Shape & Sized) | Polygon) & Inked)[] } & Sized;
type Panel = { kind: "Panel"; radius: number; edge: number } & Sized & Inked;
type Fade = { kind: "Fade"; colours: [number, number]; alphas: [number, number] } & Sized;
type Words = { kind: "Words"; text: string; size: number; colour: number; outlined: boolean };
type Described = Drawing | Panel | Fade | Words;

/** An image, ready to be painted with its top left at a point. It may spill by `bleed`. */
type Sprite = Sized & {
  bleed: number;
  solid: boolean;
  paint(pen: CanvasRenderingContext2D, x: number, y: number): void;
};
