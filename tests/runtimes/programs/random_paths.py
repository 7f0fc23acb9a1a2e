"""Leaks buffers through random calls: random_paths.py SEED COUNT

Prints each buffer's size and Python's own idea of its stack. Nearly every function is compiled for
one call and dropped, so that the next takes over its address, and those of its name and lines.
"""

import asyncio
import gc
import itertools
import json
import random
import sys
import threading
import traceback

import native

NAMES = ["f", "g", "größe", "grüße", "шаг", "步骤", "𠀀𠀁", "a" * 300]
FILES = ["/made/up/a.py", "/made/up/b.py", "/made/up/é.py", "/made/up/脚本.py", "/made/up/🐍.py"]
BODIES = [
    "return go()",
    "return (\n        1,\n\n        go(),\n    )",
    "return [go() for _ in 'x']",
    "return list(go() for _ in 'x')",
    "return sorted('x', key=lambda _: go())",
    "return native.call_back(go)",
    "try:\n        raise KeyError\n    except KeyError:\n        go()",
    "for last in [0] * 20 + [1]:\n        if last:\n            go()",
    "def inner():\n        yield\n        go()\n    def outer():\n        yield from inner()\n"
    "    list(outer())",
    "def inner():\n        try:\n            yield\n        finally:\n            go()\n"
    "    def outer():\n        yield from inner()\n"
    "    started = outer(); next(started); started.close()",
    "async def inner():\n        await asyncio.sleep(0)\n        go()\n"
    "    async def outer():\n        await inner()\n"
    "    started = outer(); started.send(None); list(started.__await__())",
    "class Made:\n        def __init__(self, last):\n            last and go()\n"
    "    for last in [0] * 20 + [1]:\n        Made(last)",
    "class Dropped:\n        def __del__(self):\n            go()\n    Dropped()",
    "class Matrix:\n        def __matmul__(self, _):\n            go()\n    Matrix() @ 1",
    "class Body:\n        go()",
]


class Subclass(str):
    """Its characters are not stored inside the object."""


sizes = itertools.count(1)
records = []


def stack():
    return [[f.name, f.filename, f.lineno] for f in reversed(traceback.extract_stack()[:-1])]


def leak(library):
    size = next(sizes)
    records.append((size, stack())), library.native_create(size)


def new_function(chance):
    name = chance.choice(NAMES)
    filler = chance.choice(["", "\n", "\n" * 200, "    x = 1\n", "    x = [1, go]\n" * 150])
    source = "\n" * chance.randrange(3) + f"def {name}(go):\n{filler}    {chance.choice(BODIES)}\n"
    space = {"native": native, "asyncio": asyncio, "__name__": "made"}
    exec(compile(source, chance.choice(FILES), "exec"), space)
    function = space.pop(name)
    if chance.random() < 0.1:
        function.__code__ = function.__code__.replace(co_name=Subclass(name))
    return function


def descend(chance, kept, depth):
    if depth == 0:
        return leak(chance.choice([native.held, native.released]))
    function = chance.choice(kept) if chance.random() < 0.3 else new_function(chance)
    function(lambda: descend(chance, kept, depth - 1))


def run(seed, kept, count):
    chance = random.Random(seed)
    for _ in range(count):
        descend(chance, kept, chance.randrange(6))
        gc.collect(0)


def reuse_addresses():
    """Each differs from the one before it in one thing only."""
    for name, file, before, inside in ["fa00", "ga00", "gb00", "gb10", "gb11", "gb12"] * 3:
        space = {"leak": leak, "library": native.released}
        source = "\n" * int(before) + f"def {name}():" + "\n" * int(inside) + "\n    leak(library)"
        exec(compile(source, f"/made/up/{file}.py", "exec"), space)
        space.pop(name)()


def main(seed, count):
    reuse_addresses()
    kept = [new_function(random.Random(seed + number)) for number in range(10)]
    threads = [threading.Thread(target=run, args=(seed + number, kept, count // 4))
               for number in (1, 2, 3)]
    for thread in threads:
        thread.start()
    run(seed, kept, count // 4)
    for thread in threads:
        thread.join()
    json.dump(records, sys.stdout)


main(*map(int, sys.argv[1:]))
