"""A correct PyOpenCL program, for scripts/check-programs."""

import numpy
import pyopencl
import pyopencl.array

SOURCE = """
kernel void add(global const float *x, global float *y)
{
    y[get_global_id(0)] += x[get_global_id(0)];
}
"""

context = pyopencl.create_some_context(interactive=False)
queue = pyopencl.CommandQueue(context)
x = pyopencl.array.to_device(queue, numpy.arange(4096, dtype=numpy.float32))
y = pyopencl.array.to_device(queue, numpy.ones(4096, dtype=numpy.float32))
pyopencl.Program(context, SOURCE).build().add(queue, x.shape, None, x.data, y.data).wait()

tail = y.data.get_sub_region(8192, 8192)
mapped, _ = pyopencl.enqueue_map_buffer(queue, tail, pyopencl.map_flags.READ, 0, 4, numpy.float32)
print(mapped.tolist(), float(pyopencl.array.sum(2 * y).get()))
mapped.base.release(queue)
