/* Leaks contexts from functions that return early, which gcc splits at -O2. */
#include <CL/cl.h>
#include <stdio.h>

#define MAKE(context)                                                                              \
    do {                                                                                           \
        (context) = clCreateContextFromType(NULL, CL_DEVICE_TYPE_ALL, NULL, NULL, NULL);           \
        for (int line = 0; line < 3; line++)                                                       \
            printf("%d: %s made %p\n", line, __func__, (void *)(context));                         \
    } while (0)

cl_context contexts[8];

/* Its head is inlined into its callers, and into its own rest. */
static cl_context context_at(int index, int levels)
{
    if (contexts[index])
        return contexts[index];
    if (levels > 0)
        printf("%p\n", (void *)context_at(index, levels - 1));
    else
        MAKE(contexts[index]);
    return contexts[index];
}

/* No caller takes its head, so its rest is inlined again. */
cl_context shared_context(int index);
cl_context shared_context(int index)
{
    if (contexts[index])
        return contexts[index];
    MAKE(contexts[index]);
    return contexts[index];
}

int main(int argc, char **argv)
{
    (void)argv;
    cl_context (*volatile shared)(int) = shared_context;
    context_at(argc, argc - 1);
    context_at(argc + 1, argc - 1);
    context_at(argc + 2, argc + 1);
    shared(0);
    return 0;
}
