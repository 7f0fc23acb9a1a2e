/* A library that releases a buffer in its destructor: loaded last, it is also finished last. */
#include <CL/cl.h>

cl_mem late_buffer;

__attribute__((destructor)) static void release(void)
{
    clReleaseMemObject(late_buffer);
}
