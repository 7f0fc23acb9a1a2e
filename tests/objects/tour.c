/* A program that uses what the examples do not, and stops at its first failure. */
#include <stdlib.h>

#include "tests/objects/fixture.h"

#define OR_RETURN(status)                                                                          \
    do {                                                                                           \
        if ((status) != CL_SUCCESS)                                                                \
            return 1;                                                                              \
    } while (0)

/* Frees a result, and gives the failure that a NULL stands for. */
static cl_int discard(void *block)
{
    cl_int status = block ? CL_SUCCESS : clt_last_error()->code;
    free(block);
    return status;
}

static int use_programs(void)
{
    clt_program part = clt_program_compile(context, SCALE_SOURCE, NULL);
    clt_program program = clt_program_link(context, &part, 1, NULL);
    size_t count;
    clt_binary *binaries = clt_program_binaries(program, &count);
    if (!binaries)
        return 1;
    program = clt_program_build_binaries(context, binaries, count, NULL);
    free(binaries);
    OR_RETURN(discard(clt_kernel_create_all(program, NULL)));
    return clt_status(clt_kernel_clone(clt_kernel_create(program, "scale")));
}

static void ignore(clt_event event, cl_int status, void *user)
{
    (void)event;
    (void)status;
    (void)user;
}

static int use_memory(void)
{
    static char host[256];
    clt_buffer buffer = clt_buffer_allocate(context, 0, sizeof host);
    clt_buffer part = clt_buffer_sub(clt_buffer_clone_with(buffer, host), 0, 128, 8);
    clt_event gate = clt_event_create(context);
    clt_event filled;
    clt_queue_fill(
        queue, part, "x", 1,
        CLT_WITH(clt_transfer_options, .wait = &gate, .wait_count = 1, .event = &filled));
    OR_RETURN(clt_event_on_status(filled, CL_COMPLETE, ignore, NULL));
    OR_RETURN(clt_event_set_status(gate, CL_COMPLETE));
    OR_RETURN(clt_event_wait(filled));
    OR_RETURN(discard(clt_buffer_children(buffer, NULL)));
    clt_svm svm = clt_svm_allocate(context, CL_MEM_READ_WRITE, sizeof host, 0);
    return clt_queue_read_svm(queue, svm, CLT_WITH(clt_transfer_options, .host = host));
}

int tour_main(void)
{
    CLT_SCOPED clt_device root = clt_device_best(NULL);
    clt_device *parts = clt_device_split(root, 2, NULL);
    if (!parts)
        return 1;
    device = parts[0];
    free(parts);
    CLT_SCOPED clt_context own = context = clt_context_create(&device, 1);
    queue = clt_queue_create(context, device, 0);
    return use_programs() || use_memory();
}
