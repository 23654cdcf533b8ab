// The memory that one call borrows from the module for its arguments and results.
import { ThrongError } from "./handle.js";
import { bytesAt, memory, native } from "./module.js";
import { Status, type Whole } from "./types.g.js";
import { isStruct, retrieve, scalar, sizeOf, store, typedArrayOf, type Layout } from "./values.js";

/** An input. Members that a def leaves out take their defaults. A vector or an id may be an array of its members. */
export type Given<T> = T extends bigint
  ? bigint | number
  : T extends Whole
    ? T | ArrayLike<number>
    : T extends (infer Element)[]
      ? ArrayLike<Given<Element>>
      : T extends object
        ? { [Key in keyof T]?: Given<T[Key]> }
        : T;

/** Many inputs: an array of them, or a typed array with the members of each in turn. */
export type Many<T> = readonly Given<T>[] | Uint8Array | Int32Array | Uint32Array | BigUint64Array | Float32Array;

/** An array in the module's memory. */
export class Block {
  constructor(
    readonly at: number,
    readonly length: number,
    readonly layout: Layout,
  ) {}

  get bytes(): Uint8Array {
    return bytesAt(this.at, this.length * sizeOf(this.layout));
  }

  one<T>(): T {
    return retrieve(this.at, this.layout) as T;
  }

  /** Copies out the first elements, as a typed array if there is one for them. */
  many<T>(most = this.length): T {
    const length = Math.min(most, this.length);
    const Typed = typedArrayOf(this.layout);
    if (!Typed) return retrieve(this.at, { length, of: this.layout }) as T;
    return new Typed(this.bytes.slice(0, length * sizeOf(this.layout)).buffer) as T;
  }
}

export function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

export function sharedLength(blocks: Record<string, Block | undefined>): number {
  const given = Object.entries(blocks).flatMap(([name, block]) => (block ? [{ name, length: block.length }] : []));
  if (given.some(({ length }) => length !== given[0].length)) {
    const lengths = given.map(({ name, length }) => `${name} has ${length}`).join(", ");
    throw new RangeError(`the arrays must have one length: ${lengths}`);
  }
  return given[0].length;
}

export class Frame {
  private readonly borrowed = new Set<number>();

  /** With a world, defs start from defaults in its units and plane. */
  constructor(private readonly world: number) {}

  /** Room whose contents are unknown. */
  allocate(layout: Layout, length: number): Block {
    const size = Number(scalar("u32", length, "the length")) * sizeOf(layout);
    const at = size > 0 && size < 2 ** 31 ? native().malloc(size) : 0;
    if (size > 0 && at === 0) throw new ThrongError(Status.ErrorMemory, `out of memory for ${size} bytes`);
    this.borrowed.add(at);
    return new Block(at, length, layout);
  }

  /** Room for the library to fill. Its first element has its size or its defaults. */
  room(layout: Layout, length: number): Block {
    const block = this.allocate(layout, length);
    block.bytes.fill(0);
    if (!isStruct(layout) || length === 0) return block;
    if (layout.isDef && this.world) {
      const name = this.one({ text: layout.name.length + 1 }, layout.name, "name");
      native().throng_world_get_defaults(this.world, name.at, block.at, layout.size, 0);
    } else if (layout.isDef) native()[`throng_${layout.name}_init`](block.at, layout.size);
    else if (layout.members.size?.[0] === 0) memory().setUint32(block.at, layout.size, true);
    return block;
  }

  one(layout: Layout, value: unknown, name: string): Block {
    const block = this.room(layout, 1);
    store(block.at, layout, value, name);
    return block;
  }

  /** An argument that C takes by value. A struct goes by its address, unless it has only one member. */
  value(layout: Layout, value: unknown, name: string): number | bigint {
    if (typeof layout === "string") return scalar(layout, value, name);
    const { at } = this.one(layout, value, name);
    return isStruct(layout) && layout.lane && layout.size === 4 ? (retrieve(at, layout.lane) as number) : at;
  }

  many(layout: Layout, values: unknown, name: string, wanted?: number): Block {
    const size = sizeOf(layout);
    const Typed = typedArrayOf(layout);
    let block: Block;
    if (Array.isArray(values)) {
      block = this.room(layout, values.length);
      for (const [i, value] of values.entries()) store(block.at + i * size, layout, value, `${name}[${i}]`);
    } else if (Typed && values instanceof Typed) {
      if (values.byteLength % size !== 0) {
        throw new RangeError(
          `${name} has ${values.length} values, not a multiple of ${size / Typed.BYTES_PER_ELEMENT}`,
        );
      }
      block = this.allocate(layout, values.byteLength / size);
      block.bytes.set(bytesOf(values));
    } else throw new TypeError(`${name} must be an array${Typed ? ` or a ${Typed.name}` : ""}`);
    if (block.length !== (wanted ?? block.length)) {
      throw new RangeError(`${name} has ${block.length} elements; it must have ${wanted}`);
    }
    return block;
  }

  /** Lets a block outlive the call. Whoever takes its address frees it. */
  keep(block: Block): number {
    this.borrowed.delete(block.at);
    return block.at;
  }

  release(): void {
    for (const at of this.borrowed) native().free(at);
  }
}

export function framed<T>(call: (frame: Frame) => T, world = 0): T {
  const frame = new Frame(world);
  try {
    return call(frame);
  } finally {
    frame.release();
  }
}
