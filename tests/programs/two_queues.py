"""Uploads on one queue and computes on another. With the argument "racy" it forgets the event."""

import sys

import numpy
import pyopencl as cl

context = cl.create_some_context(interactive=False)
transfers, launches = cl.CommandQueue(context), cl.CommandQueue(context)
program = cl.Program(context, "kernel void twice(global int *a) { a[get_global_id(0)] *= 2; }")
values = numpy.arange(1024, dtype=numpy.int32)
results = numpy.empty_like(values)
buffer = cl.Buffer(context, cl.mem_flags.READ_WRITE, values.nbytes)
twice = program.build().twice

uploaded = cl.enqueue_copy(transfers, buffer, values, is_blocking=False)
transfers.flush()
twice(launches, values.shape, None, buffer, wait_for=[] if "racy" in sys.argv else [uploaded])
cl.enqueue_copy(launches, results, buffer)
print(results.sum())
