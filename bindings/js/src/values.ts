// Copies JavaScript values into C's layouts and back, and refuses any that does not fit.
import { bytesAt, memory, textAt } from "./module.js";

const NUMBERS = {
  u8: { array: Uint8Array, access: "Uint8", min: 0, max: 255 },
  i32: { array: Int32Array, access: "Int32", min: -(2 ** 31), max: 2 ** 31 - 1 },
  u32: { array: Uint32Array, access: "Uint32", min: 0, max: 2 ** 32 - 1 },
  bool: { array: Int32Array, access: "Int32", min: 0, max: 1 },
  i64: { array: BigInt64Array, access: "BigInt64", min: -(2n ** 63n), max: 2n ** 63n - 1n },
  u64: { array: BigUint64Array, access: "BigUint64", min: 0, max: 2n ** 64n - 1n },
  f32: { array: Float32Array, access: "Float32", min: null, max: null },
  f64: { array: Float64Array, access: "Float64", min: null, max: null },
} as const;

export type Scalar = keyof typeof NUMBERS;
export type Layout = Scalar | StructLayout | { length: number; of: Layout } | { text: number };
export type TypedArray = InstanceType<(typeof NUMBERS)[Scalar]["array"]>;

export interface StructLayout {
  name: string;
  size: number;
  /** For a vector or an id: the type of all its members. */
  lane?: Scalar;
  isDef?: true;
  members: Record<string, [offset: number, layout: Layout | "pointer" | "hidden"]>;
}

/** The only value that a pointer in a struct takes, so that a caller cannot make one up. */
export class Address {
  constructor(readonly at: number) {}
}

export function isStruct(layout: Layout): layout is StructLayout {
  return typeof layout !== "string" && "members" in layout;
}

export function sizeOf(layout: Layout): number {
  if (typeof layout === "string") return NUMBERS[layout].array.BYTES_PER_ELEMENT;
  return isStruct(layout) ? layout.size : "text" in layout ? layout.text : layout.length * sizeOf(layout.of);
}

/** The kind of typed array that holds many of these, if one does. */
export function typedArrayOf(layout: Layout) {
  const scalar = typeof layout === "string" ? layout : isStruct(layout) ? layout.lane : undefined;
  return scalar && NUMBERS[scalar].array;
}

export function scalar(kind: Scalar, given: unknown, name: string): number | bigint {
  const { min, max } = NUMBERS[kind];
  const value = kind === "bool" && typeof given === "boolean" ? Number(given) : given;
  const wide = kind === "i64" || kind === "u64";
  if (typeof value !== "number" && !(wide && typeof value === "bigint")) {
    throw new TypeError(`${name} must be a ${kind === "bool" ? "boolean" : "number"}, not ${typeof value}`);
  }
  if (min !== null && (value < min || value > max || (typeof value === "number" && !Number.isSafeInteger(value)))) {
    throw new RangeError(`${name} is ${value}; it must be a whole number from ${min} to ${max}`);
  }
  return wide ? BigInt(value) : value;
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

function storeStruct(at: number, layout: StructLayout, value: unknown, name: string): void {
  if (typeof value !== "object" || value === null) throw new TypeError(`${name} must be an object`);
  const given = value as Record<string, unknown>;
  if (layout.lane) {
    const members = Object.entries(layout.members);
    if (isList(value) && value.length !== members.length) {
      throw new RangeError(`${name} has ${value.length} values; it must have ${members.length}`);
    }
    for (const [index, [key, [offset]]] of members.entries()) {
      store(at + offset, layout.lane, given[isList(value) ? index : key], `${name}.${key}`);
    }
    return;
  }
  for (const [key, part] of Object.entries(given)) {
    const [offset, form] = Object.hasOwn(layout.members, key) ? layout.members[key] : [0, "hidden" as const];
    if (form === "pointer" && part instanceof Address) memory().setUint32(at + offset, part.at, true);
    else if (form === "pointer" || form === "hidden") throw new TypeError(`${name} has no member '${key}'`);
    else if (part !== undefined) store(at + offset, form, part, `${name}.${key}`);
  }
}

/** Writes a value over what is there. Members that it leaves out stay as they are. */
export function store(at: number, layout: Layout, value: unknown, name: string): void {
  if (typeof layout === "string") {
    memory()[`set${NUMBERS[layout].access}`](at, scalar(layout, value, name) as never, true);
  } else if (isStruct(layout)) {
    storeStruct(at, layout, value, name);
  } else if ("text" in layout) {
    if (typeof value !== "string") throw new TypeError(`${name} must be a string`);
    const bytes = new TextEncoder().encode(value);
    if (bytes.length >= layout.text || bytes.includes(0)) {
      throw new RangeError(`${name} must be at most ${layout.text - 1} bytes of UTF-8, none of them zero`);
    }
    bytesAt(at, layout.text).fill(0).set(bytes);
  } else {
    if (!isList(value) || value.length > layout.length) {
      throw new RangeError(`${name} must be an array of at most ${layout.length}`);
    }
    for (let i = 0; i < value.length; i++) store(at + i * sizeOf(layout.of), layout.of, value[i], `${name}[${i}]`);
  }
}

export function retrieve(at: number, layout: Layout): unknown {
  if (typeof layout === "string") {
    const value = memory()[`get${NUMBERS[layout].access}`](at, true);
    return layout === "bool" ? value !== 0 : value;
  }
  if ("text" in layout) return textAt(at);
  if ("of" in layout) return Array.from(layout, (_, i) => retrieve(at + i * sizeOf(layout.of), layout.of));
  const value: Record<string, unknown> = {};
  for (const [key, [offset, form]] of Object.entries(layout.members)) {
    if (form !== "pointer" && form !== "hidden") value[key] = retrieve(at + offset, form);
  }
  return value;
}
