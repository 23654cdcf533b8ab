"""The calls on a world whose types depend on their arguments, which are written by hand."""

from __future__ import annotations

import ctypes as ct
from typing import Any, TypeVar

import numpy as np

from ._arrays import Array, Many, address, dtype_of, many, room, shared_length
from ._handle import Handle, check
from ._library import library
from ._struct import Struct, one
from ._types import (
    FIELD_TYPES,
    AgentField,
    AgentId,
    Error,
    EventArrays,
    Events,
    Instance,
    InstanceDef,
    Status,
    WorldCheckWarn,
)

Def = TypeVar("Def", bound=Struct)


def c_type_of(field: AgentField) -> Any:
    kind = FIELD_TYPES[AgentField(field)]
    return ct.c_int32 if issubclass(kind, int) else kind


def check_output(out: Array) -> None:
    if not (isinstance(out, np.ndarray) and out.flags.c_contiguous and out.flags.writeable) or out.dtype.hasobject:
        raise ValueError("out must be a contiguous and writable array of numbers")


class WorldBase(Handle):
    def _check(self, status: int) -> None:
        if status > Status.PARTIAL:
            check(status, Error.from_address(library.throng_world_error(self._pointer)))

    def agents_read(self, field: AgentField, agents: Many | None = None, out: Array | None = None) -> Array:
        """Reads one field of the listed agents, or of all in storage order, which changes with every step.

        `out`, if given, is filled in place of a new array, and the part of it that was filled is returned.
        """
        kind, error = c_type_of(field), Error()
        ids = None if agents is None else many(agents, AgentId, "agents")
        count = library.throng_agent_count(self._pointer) if ids is None else shared_length(agents=ids)
        dtype = dtype_of(kind)
        values = np.empty(count, dtype) if out is None else out
        check_output(values)
        if values.dtype != dtype.base or values.ndim == 0 or values.shape[1:] != dtype.shape or len(values) < count:
            raise ValueError(
                f"out is {values.shape} of {values.dtype}; it must be {(count, *dtype.shape)} of {dtype.base}"
            )
        status = library.throng_agents_read(
            self._pointer,
            address(ids),
            ct.sizeof(AgentId),
            count,
            field,
            address(values),
            dtype.itemsize,
            ct.byref(error),
        )
        check(status, error)
        return values.astype(bool) if FIELD_TYPES[field] is bool and out is None else values[:count]

    def agents_write(self, field: AgentField, agents: Many, values: Many | Struct) -> None:
        """Writes one field of the listed agents: a value for each, or one for all."""
        kind, ids = c_type_of(field), many(agents, AgentId, "agents")
        given: Any = values
        single = isinstance(given, Struct) or np.ndim(given) == len(dtype_of(kind).shape)
        if isinstance(given, (list, tuple)) and given and isinstance(given[0], Struct):
            single = False
        array = many([given] if single else given, kind, "values")
        count = shared_length(agents=ids, values=None if single else array)
        stride = 0 if single else ct.sizeof(kind)
        self._check(
            library.throng_agents_write(self._mutable, address(ids), ids.itemsize, count, field, address(array), stride)
        )

    def agent_read(self, field: AgentField, agent: AgentId | np.void) -> Any:
        """Reads one field of one agent."""
        value, error = c_type_of(field)(), Error()
        agent = one(agent, AgentId, "agent")
        check(library.throng_agent_read(self._pointer, agent, field, ct.byref(value), ct.byref(error)), error)
        kind = FIELD_TYPES[field]
        return kind(value.value) if issubclass(kind, int) else value if isinstance(value, Struct) else value.value

    def agent_write(self, field: AgentField, agent: AgentId | np.void, value: Any) -> None:
        """Writes one field of one agent."""
        self.agents_write(field, [one(agent, AgentId, "agent")], [one(value, c_type_of(field), "value")])

    def write_instances(
        self, definition: InstanceDef | None = None, out: Array | None = None, group_counts: Array | None = None
    ) -> Array:
        """Gives what to draw, as an array of Instance, or for another layout as a row of bytes for each.

        `out` is filled in place of a new array, with a row for each instance for as many as fit. `group_counts` is
        int32, with room for each archetype.
        """
        layout: InstanceDef = one(definition or InstanceDef(), InstanceDef, "definition")
        if group_counts is not None:
            check_output(group_counts)
            if group_counts.dtype != np.int32 or group_counts.size < library.throng_archetype_count(self._pointer):
                raise ValueError("group_counts must be int32, with room for each archetype")

        def write(instances: Array | None) -> int:
            count, capacity = ct.c_int32(), 0 if instances is None else len(instances)
            arguments = address(instances), capacity, ct.byref(count), address(group_counts)
            self._check(library.throng_write_instances(self._mutable, ct.byref(layout), *arguments))
            return count.value

        if out is None:
            rows = np.zeros((write(None), layout.stride), np.uint8)
            out = room(Instance, len(rows)) if layout.stride == ct.sizeof(Instance) else rows
        check_output(out)
        if out.ndim == 0 or out.nbytes != len(out) * layout.stride:
            raise ValueError(f"each row of out must be one instance, of {layout.stride} bytes")
        return out[: write(out)]

    def events(self) -> EventArrays:
        """Copies what happened in the last step or advance."""
        events, copied = Events.from_address(library.throng_world_events(self._pointer)), EventArrays()
        for name, kind in EventArrays._kinds:
            data, count, stride = getattr(events, name)
            source = bytearray(ct.string_at(data, count * stride))
            setattr(copied, name, np.ndarray(count, dtype_of(kind), source, strides=(stride,) if count else None))
        return copied

    def check(self) -> list[str]:
        """A sentence on each set-up that would silently do nothing."""
        warnings: list[str] = []
        warn = WorldCheckWarn(lambda warning, _: warnings.append(warning.decode(errors="replace")))
        library.throng_world_check(self._pointer, warn, None)
        return warnings

    def get_defaults(self, kind: type[Def], **members: Any) -> Def:
        """A def whose defaults are in this world's units and plane."""
        definition, error = kind(), Error()
        arguments = kind._def_name.encode(), ct.byref(definition), ct.sizeof(kind), ct.byref(error)
        check(library.throng_world_get_defaults(self._pointer, *arguments), error)
        for name, value in members.items():
            setattr(definition, name, value)
        return definition
