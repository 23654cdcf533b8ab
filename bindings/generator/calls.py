"""Works out what each parameter of a function is for, so that a binding can wrap it safely."""

import enum
import re
from dataclasses import dataclass, replace

from .headers import Api, Function, Member, Type, UnsupportedError

# Each binding wraps these itself, or leaves them to its raw layer.
NOT_GENERATED = re.compile(
    r"agents?_(read|write)|write_instances|world_(events|check|error|get_defaults|get_tiles|monitor_summary)|params?_\w+"
)
# Parameters that are read as well as written.
UPDATED = {("field_follow", "position")}
# Functions that can fill a handle that they made before. Each gets a second method, whose name ends in `_into`.
REUSING = {"world_snapshot"}
# Handles that may outlive the one that made them.
INDEPENDENT = {"surface"}


class Role(enum.Enum):
    SELF = enum.auto()
    HANDLE = enum.auto()  # another handle
    VALUE = enum.auto()
    STRUCT = enum.auto()  # read through a pointer
    ARRAY = enum.auto()
    GRID = enum.auto()  # an array of `columns` by `rows`
    STRIDE = enum.auto()  # of the array before it
    COUNT = enum.auto()  # the length of all the arrays
    CAPACITY = enum.auto()  # the room in the array that is filled
    FILLED = enum.auto()
    OUT = enum.auto()
    UPDATED = enum.auto()
    MADE = enum.auto()  # a handle that the call gives
    REUSED = enum.auto()  # a handle that the call fills again
    ERROR = enum.auto()


@dataclass
class Param:
    name: str
    type: Type
    role: Role
    element: str  # what it points to, or for a stride what its array holds
    optional: bool


@dataclass
class Call:
    function: Function
    owner: str | None  # the handle whose method it is
    name: str
    params: list[Param]

    def having(self, *roles: Role) -> list[Param]:
        return [param for param in self.params if param.role in roles]

    @property
    def creates(self) -> bool:
        return self.name == "create"

    @property
    def checked(self) -> bool:
        return self.function.result.name == "status"

    def in_order_of_need(self) -> list[Param]:
        """Arrays that are read come before their count, and that before the arrays that it sizes."""
        return sorted(self.params, key=lambda param: {Role.COUNT: 1, Role.FILLED: 2}.get(param.role, 0))

    def lent(self, api: Api) -> Type | None:
        """The handle that it gives and that another owns."""
        result = self.function.result
        made = [param.type for param in self.having(Role.MADE) if param.type.const]
        return result if result.name in api.handles else made[0] if made else None

    def parent(self) -> Param | None:
        """The handle that must outlive the one that it makes."""
        handles = self.having(Role.SELF, Role.HANDLE)
        return handles[0] if handles and self.having(Role.MADE)[0].element not in INDEPENDENT else None

    def total(self, api: Api) -> tuple[Param | None, str | None]:
        """Where it says how many elements it has in all: an output or a member of that, or else its result."""
        for param in self.having(Role.OUT):
            if param.element not in api.structs:
                return param, None
            return param, next(each.name for each in api.structs[param.element].members if each.name.endswith("count"))
        return None, None


def is_length(param: Member) -> bool:
    return param.name in ("count", "capacity", "size") and not param.type.pointers


def is_array(api: Api, params: list[Member], at: int) -> bool:
    kind = params[at].type
    if kind.pointers != 1 or kind.name in (*api.handles, "error") or api.is_def(kind.name):
        return False
    if any(is_length(after) or after.name.endswith("stride") for after in params[at + 1 : at + 2]):
        return True
    return at > 0 and params[at - 1].name == "count" and kind.name in api.structs


def role_of(api: Api, function: Function, at: int, creates: bool) -> Role:
    param, params = function.params[at], function.params
    kind = param.type
    unclear = UnsupportedError(f"cannot tell what '{param.name}' of throng_{function.name} is; see {__file__}")
    arrays = [each.type for index, each in enumerate(params) if is_array(api, params, index)]
    if kind.name in api.handles:
        return Role.MADE if kind.pointers == 2 else Role.SELF if at == 0 and not creates else Role.HANDLE
    if is_array(api, params, at):
        return Role.ARRAY if kind.const else Role.FILLED
    if not kind.pointers:
        if param.name.endswith("stride"):
            return Role.STRIDE
        if arrays and param.name == "capacity":
            return Role.CAPACITY
        return Role.COUNT if is_length(param) and any(array.const for array in arrays) else Role.VALUE
    if kind.pointers > 1:
        raise unclear
    if kind.name == "error":
        return Role.ERROR
    if param.name == "tiles":
        return Role.GRID
    if kind.const and kind.name in api.structs:
        return Role.STRUCT
    if (function.name, param.name) in UPDATED:
        return Role.UPDATED
    if (
        kind.const
        or kind.name in (*api.callbacks, "void", "char")
        or param.name.endswith("s") != kind.name.endswith("s")
    ):
        raise unclear
    return Role.OUT


def plan(api: Api, function: Function) -> Call:
    creates = function.name.endswith("_create") and function.name.removesuffix("_create") in api.handles
    params: list[Param] = []
    for at, param in enumerate(function.params):
        role = role_of(api, function, at, creates)
        element = params[-1].element if role is Role.STRIDE else param.type.name.replace("void", "uint8_t")
        params.append(Param(param.name, param.type, role, element, f"`{param.name}`, unless null" in function.doc))
    owners = [param.element for param in params if param.role is (Role.MADE if creates else Role.SELF)]
    owner = owners[0] if owners else None
    return Call(function, owner, re.sub(rf"^{owner}s?_", "", function.name), params)


def reusing(call: Call) -> Call:
    params = [replace(param, role=Role.REUSED) if param.role is Role.MADE else param for param in call.params]
    function = replace(call.function, doc=f"Takes a {call.name} in the memory of an earlier one.")
    return Call(function, call.owner, f"{call.name}_into", params)


def plan_all(api: Api) -> dict[str | None, list[Call]]:
    """The calls of each handle that can be destroyed, and under None those of no handle."""
    calls: dict[str | None, list[Call]] = {name: [] for name in api.handles if f"{name}_destroy" in api.functions}
    calls[None] = []
    for name, function in api.functions.items():
        structural = name.removesuffix("_init") in api.structs or name.removesuffix("_destroy") in api.handles
        if not structural and not NOT_GENERATED.fullmatch(name):
            call = plan(api, function)
            calls[call.owner].append(call)
            if name in REUSING:
                calls[call.owner].append(reusing(call))
    return calls
