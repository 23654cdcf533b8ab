// The one instance of throng.wasm, and what it imports.
import { VERSION } from "./types.g.js";

type Exports = Record<string, (...values: (number | bigint)[]) => number>;

const BAD_FILE = 8; // WASI's EBADF

let functions: Exports | undefined;
let heap: WebAssembly.Memory;
let heapView = new DataView(new ArrayBuffer(0));
let loading: Promise<void> | undefined;

/** What the library has said since this was last emptied. */
export const warnings: string[] = [];

export function native(): Exports {
  if (!functions) throw new Error("Throng is not loaded yet: await load() first");
  return functions;
}

/** The module's memory. Any call may grow it, which detaches earlier views. */
export function memory(): DataView {
  if (heapView.buffer !== heap.buffer) heapView = new DataView(heap.buffer);
  return heapView;
}

export function bytesAt(at: number, length: number): Uint8Array {
  return new Uint8Array(heap.buffer, at, length);
}

export function textAt(at: number): string | null {
  if (at === 0) return null;
  return new TextDecoder().decode(bytesAt(at, new Uint8Array(heap.buffer, at).indexOf(0)));
}

async function read(url: URL): Promise<BufferSource> {
  if (url.protocol === "file:") {
    const files = "node:fs/promises"; // Not a literal, so that bundlers for the browser leave it alone.
    return (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot fetch ${url}: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

async function instantiate(source: URL | BufferSource): Promise<void> {
  const { instance } = await WebAssembly.instantiate(source instanceof URL ? await read(source) : source, {
    host: { warn: (text: number) => warnings.push(textAt(text) ?? "") },
    wasi_snapshot_preview1: {
      clock_time_get(_clock: number, _precision: bigint, at: number) {
        memory().setBigUint64(at, BigInt(Math.round(performance.now() * 1e6)), true);
        return 0;
      },
      // The C library's formatting links its streams, which Throng never opens.
      ...Object.fromEntries(["fd_close", "fd_seek", "fd_write"].map((name) => [name, () => BAD_FILE])),
    },
  });
  const exports = instance.exports as Exports;
  heap = instance.exports.memory as WebAssembly.Memory;
  exports._initialize();
  const version = textAt(exports.throng_version());
  if (version !== VERSION) throw new Error(`throng.wasm is Throng ${version}, and this binding is for ${VERSION}`);
  functions = exports;
}

/** Loads throng.wasm once, by default from beside this file. Await it before any other call. */
export function load(source: URL | BufferSource = new URL("throng.wasm", import.meta.url)): Promise<void> {
  loading ??= instantiate(source).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
