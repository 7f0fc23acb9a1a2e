"""A daemon thread that never ends keeps its objects, so Python does not release them at exit."""

import threading

import pyopencl as cl


def serve(ready: threading.Event) -> None:
    context = cl.create_some_context(interactive=False)
    queue = cl.CommandQueue(context)
    buffer = cl.Buffer(context, cl.mem_flags.READ_WRITE, 4096)
    cl.enqueue_copy(queue, buffer, bytes(4096))
    ready.set()
    threading.Event().wait()


is_ready = threading.Event()
threading.Thread(target=serve, args=(is_ready,), daemon=True).start()
is_ready.wait(60)
