// Native objects and their lifetimes, and errors.
import { error } from "./layouts.g.js";
import { native, textAt } from "./module.js";
import { Status } from "./types.g.js";

/** The library refused a call, which changed nothing. The message is the library's. */
export class ThrongError extends Error {
  override name = "ThrongError";

  constructor(
    readonly status: Status,
    message: string,
  ) {
    super(message);
  }
}

/** An object was used after it was disposed of, or after what it depends on was. */
export class DisposedError extends Error {
  override name = "DisposedError";
}

export function check(status: Status, errorAt: number): void {
  if (status > Status.Partial) throw new ThrongError(status, textAt(errorAt + error.members.message[0]) ?? "");
}

/** A native object. The garbage collector does not free it: call dispose(). */
export abstract class Handle {
  declare private find: () => number;
  declare private writable: boolean;
  declare private owned?: { pointer: number; kept: number; parent: Handle | null; children: Set<Handle> };

  protected abstract destroy(pointer: number): void;

  /** Frees it, and the objects that depend on it. It does nothing the second time, or to one that is lent. */
  dispose(): void {
    const owned = this.owned;
    if (!owned?.pointer) return;
    for (const child of owned.children) child.dispose();
    this.destroy(owned.pointer);
    native().free(owned.kept);
    owned.pointer = 0;
    owned.parent?.owned?.children.delete(this);
  }

  /** @internal */
  get pointer(): number {
    const pointer = this.find();
    if (!pointer) throw new DisposedError(`the ${this.constructor.name} has been disposed of`);
    return pointer;
  }

  /** @internal */
  get mutable(): number {
    if (this.writable) return this.pointer;
    throw new ThrongError(Status.ErrorState, `this ${this.constructor.name} is a world's, and can only be read`);
  }

  /** @internal */
  own(pointer: number, parent: Handle | null, kept = 0): this {
    const owned = (this.owned = { pointer, kept, parent, children: new Set<Handle>() });
    this.find = () => owned.pointer;
    this.writable = true;
    if (parent && !parent.owned) {
      this.dispose();
      const message = `a ${this.constructor.name} needs a ${parent.constructor.name} of your own, not one that is lent`;
      throw new ThrongError(Status.ErrorState, message);
    }
    parent?.owned?.children.add(this);
    return this;
  }

  /** @internal One that another owns is looked up at each use, so it never dangles. */
  borrow(find: () => number, writable: boolean): this {
    this.find = find;
    this.writable = writable;
    if (!find()) throw new ThrongError(Status.ErrorState, `there is no ${this.constructor.name} yet`);
    return this;
  }
}

interface Class<T> {
  name: string;
  prototype: T;
}

/** An object of a class, without its constructor's native call. */
export function blank<T extends Handle>(kind: Class<T>): T {
  return Object.create(kind.prototype);
}

export function pointerOf<T extends Handle>(handle: T, kind: Class<T>): number {
  if (!Object.prototype.isPrototypeOf.call(kind.prototype, handle)) throw new TypeError(`expected a ${kind.name}`);
  return handle.pointer;
}
