"""Finds libcltrack.so, and declares the part of its interface that the plug-in uses."""

import ctypes
import os
import shutil
from ctypes import POINTER, c_bool, c_int, c_size_t, c_uint, c_uint32, c_void_p
from pathlib import Path
from typing import Iterator, Optional

SONAME = "libcltrack.so.0"
ALL_FINDING_IDS = 32


class FindingEvent(ctypes.Structure):
    """The start of clt_finding_event."""

    _fields_ = [("size", c_size_t), ("handle", c_void_p), ("id", c_int), ("kind", c_int),
                ("expected", c_int), ("argument", c_int), ("created", c_uint32),
                ("released", c_uint32), ("used", c_uint32), ("is_error", c_bool),
                ("suppressed", c_bool)]


class ObjectInfo(ctypes.Structure):
    """The start of clt_object_info."""

    _fields_ = [("size", c_size_t), ("handle", c_void_p)]


FindingCallback = ctypes.CFUNCTYPE(None, POINTER(FindingEvent), c_void_p)
ProcessCallback = ctypes.CFUNCTYPE(None, c_void_p, c_void_p)
Visitor = ctypes.CFUNCTYPE(c_bool, POINTER(ObjectInfo), c_void_p)

SIGNATURES = {
    "clt_mark_now": (c_uint32, []),
    "clt_each_held_since": (c_size_t, [c_uint32, c_void_p, c_void_p]),
    "clt_check_leaks": (c_size_t, [c_uint32]),
    "clt_ignore": (c_int, [c_void_p]),
    "clt_finding_name": (ctypes.c_char_p, [c_int]),
    "clt_on_finding_below": (c_void_p, [c_uint, FindingCallback, c_void_p, c_void_p]),
    "clt_on_process_start": (c_void_p, [ProcessCallback, c_void_p, c_void_p]),
    "clt_observer_remove": (None, [c_void_p]),
}


class CannotTrack(Exception):
    """Says why, and what to do about it."""


def layer_in_use() -> Optional[str]:
    """The library that is named as a layer already, as under the command."""
    layers = os.environ.get("OPENCL_LAYERS", "").split(":")
    return next((layer for layer in layers if Path(layer).name.startswith("libcltrack.so")), None)


def _prefixes() -> Iterator[Path]:
    """Where this file may have been installed with the library, and then the command's prefix."""
    yield from list(Path(__file__).resolve().parents)[4:5]
    command = shutil.which("cltrack")
    if command:
        yield Path(command).resolve().parents[1]


def find() -> str:
    named = layer_in_use() or os.environ.get("CLTRACK_LIBRARY")
    if named:
        return os.path.abspath(named) if os.sep in named else named
    found = (path for prefix in _prefixes() for folder in ("lib*", "lib/*-linux-*")
             for path in sorted(prefix.glob(f"{folder}/{SONAME}")))
    return str(next(found, SONAME))


def load(path: str) -> ctypes.CDLL:
    try:
        library = ctypes.CDLL(path)
        for name, (result, arguments) in SIGNATURES.items():
            function = getattr(library, name)
            function.restype, function.argtypes = result, arguments
    except (OSError, AttributeError) as error:
        raise CannotTrack(f"{error}. Install cltrack 0.2 or later and put its command on PATH, or "
                          f"set CLTRACK_LIBRARY to the path of {SONAME}") from error
    return library
