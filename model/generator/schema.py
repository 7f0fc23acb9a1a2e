"""What templates see of the model. Absent text is "", and an absent object is None."""

from __future__ import annotations

from dataclasses import dataclass, field, is_dataclass

# The handle types of which the check of commands keeps something from their creation on.
SHADOWED = ("QUEUE", "BUFFER", "IMAGE", "ALLOCATION", "KERNEL", "EVENT", "SEMAPHORE")


def declare(c_type: str, name: str) -> str:
    return f"{c_type}{name}" if c_type.endswith("*") else f"{c_type} {name}"


def constant(name: str) -> str:
    return name.upper().replace("-", "_")


@dataclass(frozen=True)
class Type:
    name: str
    c: str
    # signed, unsigned, flags, enum, handle, pointer, string, callback, struct or void
    value: str
    base: str = ""  # what the typedef stands for; a callback's parameters
    expect: str = ""  # of a handle: the registry's expectation, such as COMMAND_BUFFER
    invalid: str = ""  # of a handle: the error for a bad one


@dataclass(frozen=True)
class Named:
    name: str  # sub-buffer

    @property
    def constant(self) -> str:
        return constant(self.name)


@dataclass(frozen=True)
class Trait(Named):
    meaning: str


@dataclass(frozen=True)
class Kind(Named):
    type: Type
    traits: list[Trait]
    fails: str
    noun: str
    ended: str


@dataclass(frozen=True)
class Check:
    """A function in registry/checks/ that looks for one finding."""

    calls: list[str]  # it runs for each call that has one of these keys
    error: str  # of a call that it refuses
    armed: bool  # it need not run until clt_check_arm is called


@dataclass(frozen=True)
class Finding(Named):
    severity: str  # error, note or strict
    counts: str  # calls, objects, threads or runs
    meaning: str
    headline: str
    advice: str  # how to fix it
    used: str  # the heading of the offending call's stack
    other: str  # that of the second stack
    check: Check | None


@dataclass(frozen=True)
class Gap(Named):
    hides: str  # calls, objects or ""
    advice: str


@dataclass
class Parameter:
    name: str
    c_type: str  # of the whole parameter: `const cl_event *`
    # One of Type.value but struct and void; or array; or properties, a list of key and value pairs
    # that ends at a key of 0 or -1. A pointer to one result is an `out` array of length "1".
    value: str
    type: Type  # of the parameter; for an array or properties, of an element
    direction: str = "in"  # or out
    # A number or a parameter's name: the elements of an array, or the bytes behind a pointer.
    length: str = ""
    # Of an `out` with a length: the parameter through which the driver says how many there are.
    # That may be more than `length`, and the program may pass NULL for it.
    count: str = ""
    # use, retain, release, launch, bind (the kernel), argument (its value), shared (a pointer into
    # SVM or USM), created, found, event (the command's), error (errcode_ret), or ""
    role: str = ""

    @property
    def declaration(self) -> str:
        return declare(self.c_type, self.name)

    @property
    def element(self) -> str:
        """The value class of one element."""
        return self.type.value


@dataclass(frozen=True)
class Creation:
    kind: Kind
    parent: Parameter | None  # if it is an array: the first, and the others are held too
    into: Parameter | None  # the array that receives them; None means the return value
    bytes: str  # a product of parameters
    host: Parameter | None  # the flags that may say CL_MEM_USE_HOST_PTR
    flags: Parameter | None  # these two say how a queue, SVM or a semaphore orders commands
    properties: Parameter | None


@dataclass(frozen=True)
class Mapping:
    object: Parameter
    pointer: Parameter | None  # None means the return value
    bytes: str
    flags: Parameter | None  # they say whether a map also writes what it reads


@dataclass(frozen=True)
class Access:
    """Memory that a command reads or writes."""

    is_write: bool
    parts: dict[str, Parameter]  # "object", and those of its shape that are not 0


@dataclass(frozen=True)
class Blocking:
    flag: Parameter | None  # the cl_bool that decides; None means always


@dataclass(frozen=True)
class Binding:
    kernel: Parameter
    index: Parameter
    value: Parameter | None  # bytes that may be a handle, or a shared pointer

    @property
    def is_pointer(self) -> bool:
        return bool(self.value and not self.value.length)


@dataclass(frozen=True)
class Loan:
    """A query whose answer is handles, without a reference."""

    name: str
    value: int
    kind: Kind


@dataclass(frozen=True)
class Helper:
    """A call to a hand-written function."""

    name: str
    arguments: list[str]


@dataclass
class Signature:
    parameters: list[Parameter]

    @property
    def declarations(self) -> str:
        return ", ".join(parameter.declaration for parameter in self.parameters) or "void"

    @property
    def arguments(self) -> str:
        return ", ".join(parameter.name for parameter in self.parameters)

    def with_role(self, role: str) -> Parameter | None:
        return next((each for each in self.parameters if each.role == role), None)


@dataclass
class Earlier(Signature):
    """The form that a call has before this version of its extension."""

    before: tuple[int, ...]


@dataclass
class Call(Signature):
    name: str
    feature: str  # a core version such as 1.2, or an extension's name
    returns: Type
    like: str = ""  # the call that this one is an alias or a variant of
    slot: int | None = None  # in the dispatch table
    export: str = ""  # the loader's symbol version, such as 1.2
    since: str = ""  # the release that added it, if not the first
    command: str = ""  # the CL_COMMAND_* name of its event
    creates: Creation | None = None
    finds: Creation | None = None  # platforms and root devices
    maps: Mapping | None = None
    unmaps: Mapping | None = None
    binds: Binding | None = None
    watches: Parameter | None = None  # gets a destructor callback
    pins: Parameter | None = None  # is passed to the callback, which fires once
    waits: Parameter | None = None  # the events that come before it
    blocks: Blocking | None = None  # it may wait for commands before it returns
    flushes: Parameter | None = None  # the queue
    accesses: list[Access] = field(default_factory=list)
    builds: Parameter | None = None  # the program that it compiles
    probing: list[str] = field(default_factory=list)  # its errors that only answer a question
    orders: str = ""  # marker or barrier
    # The parameters that only the check of commands looks at, by their meanings.
    ordering: dict[str, Parameter] = field(default_factory=dict)
    lends: list[Loan] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)  # queries of the driver's reference count
    # drain: it can tell that a release was delayed. never: its own release cannot be delayed.
    quarantine: str = ""
    inside: Helper | None = None  # checks the handles inside other arguments
    checks: list[Finding] = field(default_factory=list)  # those whose check runs for this call
    hot: bool = False  # so frequent that the registry's code is inlined into it
    probe: bool = False  # the library calls it to learn whether a loader has loaded the layer
    record: Helper | None = None  # records what `creates` or `maps` names
    by_hand: str = ""  # forwards the call and records all that it does
    earlier: Earlier | None = None

    @property
    def is_core(self) -> bool:
        return self.feature[0].isdigit()

    @property
    def retains(self) -> Parameter | None:
        return self.with_role("retain")

    @property
    def releases(self) -> Parameter | None:
        return self.with_role("release")

    @property
    def launches(self) -> Parameter | None:
        return self.with_role("launch")

    @property
    def reads(self) -> Access | None:
        return next((each for each in self.accesses if not each.is_write), None)

    @property
    def writes(self) -> Access | None:
        return next((each for each in self.accesses if each.is_write), None)

    @property
    def event(self) -> Parameter | None:
        return self.with_role("event")

    @property
    def error(self) -> Parameter | None:
        return self.with_role("error")

    @property
    def callback(self) -> Parameter | None:
        return next((each for each in self.parameters if each.value == "callback"), None)

    @property
    def build_callback(self) -> Parameter | None:
        """The callback without which it waits for a build."""
        callback = self.callback
        is_build = callback and callback.type.name == "program_callback" and not self.watches
        return callback if is_build else None

    @property
    def is_slow(self) -> bool:
        """Whether the specification may keep it out of callbacks."""
        made = self.creates.kind.name if self.creates else None
        return bool(self.blocks or self.build_callback or made in ("context", "queue"))

    @property
    def returns_status(self) -> bool:
        return self.returns.name == "cl_int"

    @property
    def returns_void(self) -> bool:
        return self.returns.value == "void"

    @property
    def makes_objects(self) -> bool:
        return bool(self.creates or self.maps or self.event)

    @property
    def can_retry(self) -> bool:
        """Whether it may succeed with more memory, and has changed nothing if it failed."""
        return self.makes_objects and not self.unmaps and not self.by_hand

    @property
    def joins_objects(self) -> bool:
        """Whether it can be given more than one handle."""
        given = [each for each in self.parameters if each.type.expect and each.direction == "in"]
        return len(given) > 1 or any(each.length for each in given)

    @property
    def joined_handles(self) -> list[Parameter]:
        """Those that have to be of one context, or none if a pointer has to be as well."""
        given = self.checked_handles + ([self.launches] if self.launches else [])
        has_pointer = self.releases or self.accesses_pointers or any(
            each.role == "shared" for each in given)
        return given if self.joins_objects and not has_pointer else []

    @property
    def accesses_pointers(self) -> bool:
        """Whether it reads or writes memory, and only by address, as an SVM command does."""
        objects = [each.parts["object"] for each in self.accesses]
        return bool(objects) and all("void" in each.c_type for each in objects)

    def checks_of(self, armed: bool) -> list[Finding]:
        return [each for each in self.checks if each.check and each.check.armed == armed]

    @property
    def always_records(self) -> bool:
        return any((self.creates, self.finds, self.maps, self.unmaps, self.retains, self.releases,
                    self.launches, self.pins, self.watches, self.by_hand, self.blocks,
                    self.checks_of(False)))

    @property
    def has_fast_entry(self) -> bool:
        return self.is_core and not self.inside and not self.probe

    @property
    def checked_handles(self) -> list[Parameter]:
        """Those that are checked on the way in. The others are checked as they are recorded."""
        return [each for each in self.parameters if each.role in ("use", "retain", "shared")]

    @property
    def meanings(self) -> dict[str, Parameter]:
        """The parameters that its keys name, under names such as "pins" and "unmaps_pointer"."""
        values = {key: getattr(self, key)
                  for key in ("retains", "releases", "launches", "event", "build_callback")}
        for key, value in vars(self).items():
            values[key] = value
            if is_dataclass(value):
                values |= {f"{key}_{name}": each for name, each in vars(value).items()}
        values |= self.ordering
        return {key: value for key, value in values.items() if isinstance(value, Parameter)}

    @property
    def step(self) -> str:
        """What it is to the check of commands, which does not see it if this is ""."""
        released = self.releases.type.expect if self.releases else ""
        made = self.creates.kind.type.expect if self.creates else ""
        steps = {
            "record": "records" in self.ordering,
            "enqueue": self.event or self.orders or self.waits,
            "create": made in SHADOWED,
            "flush": self.flushes,
            "release": released == "MEM",
            "free": released == "ALLOCATION",
            "set": "sets_event" in self.ordering,
            "poll": "polls_object" in self.ordering,
            "watch": self.watches and self.watches.type.expect == "MEM",
            "bind": self.binds and self.binds.is_pointer,
            "unseen": "unseen" in self.ordering,
        }
        return next((step for step, applies in steps.items() if applies), "")

    @property
    def fails(self) -> str:
        """The error of an injected failure, which the specification lists for the call."""
        if self.creates and self.creates.kind.fails:
            return self.creates.kind.fails
        return "CL_OUT_OF_RESOURCES" if self.event else "CL_OUT_OF_HOST_MEMORY"


@dataclass
class Model:
    types: dict[str, Type] = field(default_factory=dict)
    # Each Type.expect, with those that narrow it: MEM has BUFFER.
    handle_types: dict[str, list[str]] = field(default_factory=dict)
    traits: list[Trait] = field(default_factory=list)
    kinds: list[Kind] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    outcomes: list[Finding] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    lifetime: dict[str, str] = field(default_factory=dict)  # event: meaning
    errors: dict[str, int] = field(default_factory=dict)
    calls: list[Call] = field(default_factory=list)  # those of the dispatch table first
    dispatch: list[str] = field(default_factory=list)  # every slot, excluded ones too
    excluded: dict[str, str] = field(default_factory=dict)  # shell pattern: reason
