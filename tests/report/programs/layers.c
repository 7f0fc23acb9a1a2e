/*
 * As a library, leaks a small buffer or a large one from static functions. As a program, calls that
 * and leaks through functions that -O2 inlines or turns into tail calls.
 */
#include <CL/cl.h>

#define APART __attribute__((noinline))

void solve(cl_context context, int is_large);

#ifdef LIBRARY
#ifdef PADDED
int padding(int number)
{
    return number * number + 3;
}
#endif

APART static void make(cl_context context, size_t size)
{
    clCreateBuffer(context, 0, size, NULL, NULL);
}

void solve(cl_context context, int is_large)
{
    make(context, is_large ? 256 << 20 : 16);
}
#else
APART static cl_mem tail(cl_context context, size_t size)
{
    return clCreateBuffer(context, 0, size, NULL, NULL);
}

static void inlined(cl_context context)
{
    tail(context, 32);
}

int main(int count, char **words)
{
    (void)words;
    cl_context context = clCreateContextFromType(NULL, CL_DEVICE_TYPE_ALL, NULL, NULL, NULL);
    clCreateBuffer(context, 0, 64, NULL, NULL);
    tail(context, 128);
    inlined(context);
    solve(context, count > 1);
    return clReleaseContext(context);
}
#endif
