/* Creates and releases in a native loop, so that the time is cltrack's and not the runtime's. */
#include "harness.h"

static void create(struct bench_thread *thread, size_t rounds)
{
    while (rounds--) {
        cl_int status;
        cl_mem buffer =
            clCreateBuffer(thread->context, CL_MEM_READ_WRITE, BENCH_BUFFER_SIZE, NULL, &status);
        bench_check(status, "clCreateBuffer");
        BENCH_CHECK(clReleaseMemObject(buffer));
    }
}

/* Under the name that JNI looks for. It needs none of the arguments, and Python passes none. */
void Java_TenFrames_serve(void)
{
    static const struct bench_workload workload = {"create", NULL, create};
    bench_serve_here(&workload);
}
