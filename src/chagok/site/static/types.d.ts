// The types of what passes between the page and Python. Only the type checker reads this file.
// `hosts/browser/web_page.py` is its counterpart: the page, as Python sees it.

/** Written into the page by `site/build.py`. */
interface Site {
  online: boolean; // whether there is a server to play on
  runtime: string; // the address of Pyodide's folder
  python: string; // the address of our package, as a zip file
  font: string;
  sizes: Record<string, number>; // of each file, in bytes
  messages: Record<string, Record<MessageName, string>>; // by language
}
type MessageName = "loading" | "starting" | "failed" | "crashed" | "old" | "runtime" | "again";

/** Only Chrome and its relations have `keyboard`, and only on https or localhost. */
interface Navigator {
  keyboard?: { getLayoutMap(): Promise<Iterable<[string, string]>> };
}

/** Python's `bytes`, valid only during the call that it is passed to. `toJs` makes a copy. */
interface PyBytes {
  toJs(): Uint8Array<ArrayBuffer>;
}

/** `BrowserHost` in `hosts/browser/host.py`, which describes each method. */
interface Host {
  advance(): void;
  work(): void;
  finish_event(): number;
  draw(): boolean;
  resize(width: number, height: number, density: number): void;
  lose_focus(): void;
  hide(): void;
  close(): void;
  open_link(fragment: string): void;
  open_file(name: string, data: Uint8Array): void;
  write_ended(failure: string): void;
  back(): boolean;
  key_down(code: string, modifiers: string): boolean;
  key_up(code: string): void;
  keyboard_layout(layout: string): void;
  hover(x: number, y: number, held: string): boolean;
  click(x: number, y: number, button: string): void;
  scroll(steps: number): void;
  finger(phase: string, number: number, x: number, y: number): void;
  gamepads(state: string): void;
  type_text(text: string, replacesAll: boolean): void;
  leave_field(key: string): void;
}

/** Runs `action` on the host and gives its result, or `undefined` if the host cannot be called. */
type CallHost = <T>(action: (host: Host) => T) => T | undefined;

// The images of `gfx/images.py`, as `hosts/browser/drawing.py` describes them in JSON.
type Sized = { width: number; height: number };
type Coloured = { colour: number; alpha: number };
type Shape = { kind: "Shape"; x: number; y: number; radius: number; fades_to: number | null };
type Polygon = { kind: "Polygon"; points: [number, number][] };
type Drawing = { kind: "Drawing"; shapes: (((Shape & Sized) | Polygon) & Coloured)[] } & Sized;
type Panel = { kind: "Panel"; radius: number; edge: number } & Sized & Coloured;
type Fade = { kind: "Fade"; colours: [number, number]; alphas: [number, number] } & Sized;
type Words = { kind: "Words"; text: string; size: number; colour: number; outlined: boolean };
type Group = { kind: "Group"; opaque: boolean; parts: [number, number, number][] } & Sized;
type DescribedImage = Drawing | Panel | Fade | Words | Group;

type Box = { left: number; top: number; right: number; bottom: number };

/** An image, ready to be painted with its top left corner at a point. Only the patch will show. */
type Sprite = Sized & {
  overhang: number; // how far the paint may reach outside the width and height, as letters do
  opaque: boolean; // it hides everything behind its whole rectangle
  paint(context: CanvasRenderingContext2D, x: number, y: number, patch: Box): void;
};
