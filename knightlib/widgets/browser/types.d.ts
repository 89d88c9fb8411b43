// What Python sends to the browser (see views.py). Only `tsc` reads this file.

export type Square = number[]; // row, column
export type Attributes = Record<string, string | number>;

/** The part of anywidget's model that the views use. */
export interface Model {
  get(name: "scene"): Scene;
  get(name: "chart"): Chart;
  get(name: "words"): Words;
  get(name: "step" | "ticket"): number;
  get(name: "still"): string;
  on(event: string, listener: (message: Message) => void): void;
  send(message: object): void;
}

export interface UploadModel {
  get(name: "label"): string;
  get(name: "most_bytes" | "most_in_box"): number;
  send(message: object, callbacks: undefined, buffers: ArrayBuffer[]): void;
}

export interface Message {
  play_in?: number;
  focus?: boolean;
}

/** A sentence for each of a few sample counts. */
export type Counted = Record<number, string>;

export interface Words {
  language: string;
  buttons: string[];
  board_keys: string;
  board: string;
  chart_keys: string;
  so_far: string;
  standing: Counted;
  rolls: Counted;
  misses: Counted;
}

export interface Size {
  rows: number;
  cols: number;
}

export interface Frame {
  path: Square[];
  status: string;
  marks: [Square, string, string][];
  outlined: Square[];
  jumps: [Square, Square, string][];
  rolls: number[];
  onward: boolean;
  plain: boolean;
}

export interface Scene extends Frame, Size {
  files: string[];
  heading: string;
  takes_clicks: boolean;
  pixels: number;
  scale: number;
  frames: Frame[];
}

export interface Layer {
  kind: string;
  colour: string;
  label: string;
  x: number[];
  y: number[];
  x2: number[];
  y2: number[];
  since: number[];
  until: number[];
}

export type Tick = [number, string];

export interface Chart {
  title: string;
  description: string;
  layers: Layer[];
  x_range: number[];
  y_range: number[];
  x_label: string;
  y_label: string;
  x_ticks: Tick[];
  y_ticks: Tick[];
  log: boolean;
  picks: Tick[];
  notes: string[];
  drops: number[][];
  delay: number;
}

/** Where a chart's values fall, in pixels. `em` is the height of a letter. */
export interface Scales {
  X: (value: number) => number;
  Y: (value: number) => number;
  box: { left: number; right: number; top: number; bottom: number };
  em: number;
}
