// The calls on a world whose types depend on their arguments, which are written by hand.
import { ColliderHolder } from "./colliders.js";
import { Block, bytesOf, framed, sharedLength, type Frame, type Given, type Many } from "./frame.js";
import { check } from "./handle.js";
import * as layouts from "./layouts.g.js";
import { memory, native, warnings } from "./module.js";
import type { AgentField, AgentFields, AgentId, Events, InstanceDef, Status } from "./types.g.js";
import { retrieve, sizeOf, typedArrayOf, type Layout } from "./values.js";

type One<Field extends AgentField> = AgentFields[Field]["one"];
type All<Field extends AgentField> = AgentFields[Field]["many"];

/** One id of an array of them, which holds the index and the generation of each in turn. */
export function idAt(ids: Uint32Array, index: number): AgentId {
  return { index: ids[2 * index], generation: ids[2 * index + 1] };
}

function layoutOf(field: AgentField): Layout {
  if (typeof field !== "number" || !layouts.agentFields[field]) throw new RangeError(`${field} is not an AgentField`);
  return layouts.agentFields[field];
}

export abstract class WorldBase extends ColliderHolder {
  /** @internal */
  checkOwn(status: Status): void {
    check(status, native().throng_world_error(this.pointer));
  }

  private readField(frame: Frame, field: AgentField, agents: Block | null): Block {
    const count = agents?.length ?? native().throng_agent_count(this.pointer);
    const values = frame.allocate(layoutOf(field), count);
    const error = frame.allocate(layouts.error, 1);
    const list = [agents?.at ?? 0, layouts.agentId.size, count];
    check(
      native().throng_agents_read(this.pointer, ...list, field, values.at, sizeOf(values.layout), error.at),
      error.at,
    );
    return values;
  }

  private writeField(field: AgentField, agents: Block, values: Block, stride: number): void {
    const list = [agents.at, layouts.agentId.size, agents.length];
    this.checkOwn(native().throng_agents_write(this.mutable, ...list, field, values.at, stride));
  }

  /**
   * Reads one field of the listed agents, or of all in storage order, which changes with every step. `out`, if given, is
   * filled in place of a new array, and the part of it that was filled is returned.
   */
  agentsRead<Field extends AgentField>(field: Field, agents?: Many<AgentId> | null, out?: All<Field>): All<Field> {
    return framed((frame) => {
      const values = this.readField(frame, field, agents ? frame.many(layouts.agentId, agents, "agents") : null);
      if (!out) return values.many();
      const Typed = typedArrayOf(values.layout);
      const length = values.bytes.length / (Typed?.BYTES_PER_ELEMENT ?? 1);
      if (out.constructor !== Typed) throw new TypeError(`out must be a ${Typed?.name}`);
      if (out.length < length) throw new RangeError(`out has ${out.length} values; it must have ${length}`);
      bytesOf(out).set(values.bytes);
      return out.subarray(0, length);
    });
  }

  /** Reads one field of one agent. */
  agentRead<Field extends AgentField>(field: Field, agent: Given<AgentId>): One<Field> {
    return framed((frame) => this.readField(frame, field, frame.one(layouts.agentId, agent, "agent")).one());
  }

  /** Writes one field of the listed agents, with a value for each. */
  agentsWrite<Field extends AgentField>(field: Field, agents: Many<AgentId>, values: Many<One<Field>>): void {
    framed((frame) => {
      const blocks = {
        agents: frame.many(layouts.agentId, agents, "agents"),
        values: frame.many(layoutOf(field), values, "values"),
      };
      sharedLength(blocks);
      this.writeField(field, blocks.agents, blocks.values, sizeOf(blocks.values.layout));
    });
  }

  /** Writes one field of one agent. */
  agentWrite<Field extends AgentField>(field: Field, agent: Given<AgentId>, value: Given<One<Field>>): void {
    framed((frame) => {
      this.writeField(field, frame.one(layouts.agentId, agent, "agent"), frame.one(layoutOf(field), value, "value"), 0);
    });
  }

  /**
   * Fills a buffer of any type with as many instances of the def's stride as fit, and returns how many there are in all.
   * `groupCounts`, if given, has room for each archetype.
   */
  writeInstances(def: Given<InstanceDef>, out: ArrayBufferView, groupCounts?: Int32Array): number {
    return framed((frame) => {
      const layout = frame.one(layouts.instanceDef, def, "def");
      const stride = memory().getInt32(layout.at + layouts.instanceDef.members.stride[0], true);
      const groups = groupCounts && frame.many("i32", groupCounts, "groupCounts");
      if (groups && groups.length < native().throng_archetype_count(this.pointer)) {
        throw new RangeError("groupCounts must have room for each archetype");
      }
      if (!ArrayBuffer.isView(out)) throw new TypeError("out must be a typed array");
      // It is copied in first, so that what lies between the parts of an instance is kept.
      const buffer = frame.many("u8", bytesOf(out), "out");
      const count = frame.room("i32", 1);
      const room = [buffer.at, Math.floor(buffer.length / Math.max(stride, 1))];
      this.checkOwn(native().throng_write_instances(this.mutable, layout.at, ...room, count.at, groups?.at ?? 0));
      bytesOf(out).set(buffer.bytes);
      if (groups) bytesOf(groupCounts).set(groups.bytes);
      return count.one();
    }, this.pointer);
  }

  /** Copies what happened in the last step or advance. */
  events(): Events {
    const all = native().throng_world_events(this.pointer);
    const kinds = Object.entries(layouts.eventKinds).map(([name, layout]) => {
      const at = all + layouts.events.members[name][0];
      const { count, stride } = retrieve(at, layouts.eventArray) as { count: number; stride: number };
      const first = memory().getUint32(at + layouts.eventArray.members.data[0], true);
      return [name, Array.from({ length: count }, (_, index) => retrieve(first + index * stride, layout))];
    });
    return Object.fromEntries(kinds);
  }

  /** A sentence on each set-up that would silently do nothing. */
  check(): string[] {
    native().throng_world_check(this.pointer, native().throng_host_warn(), 0);
    return warnings.splice(0);
  }
}
