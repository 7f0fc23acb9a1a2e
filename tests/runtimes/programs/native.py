"""native.c, called with the GIL released and with it held."""

import ctypes
import os

released = ctypes.CDLL(os.environ["NATIVE"])
held = ctypes.PyDLL(os.environ["NATIVE"])
for library in released, held:
    library.native_create.restype = ctypes.c_void_p
    library.native_release.argtypes = [ctypes.c_void_p]
create = released.native_create
release = released.native_release


def call_back(function):
    released.native_call_back(ctypes.CFUNCTYPE(None)(function))
