/* Uses each macro of the object API, in the ground that C and C++ share. */
#ifndef TESTS_OBJECTS_EVERY_MACRO_H
#define TESTS_OBJECTS_EVERY_MACRO_H

#include <stdlib.h>

#include <cltrack/cltrack.h>

#define EVERY_TYPE_SOURCE                                                                          \
    "kernel void every(global float *a, global float *b, global float *c, global float *d,\n"      \
    "                  char e, float4 f, pair g, local int *h, global float *i) {}"

struct pair {
    cl_int first;
    cl_short second[2];
};

/* Sets nine arguments of `kernel`, and returns how often the macros evaluated their operands. */
int use_every_macro(clt_queue queue, clt_kernel kernel, clt_buffer buffer, clt_svm svm);

// NOLINTNEXTLINE(misc-definitions-in-headers)
int use_every_macro(clt_queue queue, clt_kernel kernel, clt_buffer buffer, clt_svm svm)
{
    const clt_buffer buffers[] = {buffer, buffer, buffer};
    const cl_float4 vector = {{1, 2, 3, 4}};
    struct pair pair = {5, {6, 7}};
    int evaluations = 0;
    int count = 8;

    clt_kernel_args(kernel, buffers[evaluations++], buffer.id, NULL, svm, (cl_char)'e', vector,
                    pair, CLT_LOCAL(count), (float *)svm.id + 1);
    clt_kernel_arg(kernel, 4, (cl_char)'E');
    clt_queue_run(queue, kernel, CLT_RANGE(count), NULL);
    enum {
        LETTER = 'E'
    } letter = LETTER;
    clt_queue_launch(queue, kernel, CLT_RANGE(count, 2u), buffer, buffer.id, 0, svm, letter,
                     CLT_BYTES(&vector, sizeof vector), pair, CLT_LOCAL(count),
                     (float *)svm.id + 1);
    clt_queue_write_bytes(queue, buffer, &pair, sizeof pair, NULL);
    clt_queue_read_bytes(queue, svm, &pair, sizeof pair, NULL);
    clt_queue_run(queue, kernel, CLT_RANGE(count, sizeof pair, (short)3), NULL);

    clt_retain(buffers[evaluations++]);
    clt_release(buffers[evaluations++]);
    clt_release_children(queue);
    CLT_SCOPED const clt_buffer scratch = clt_buffer_create(clt_context_of(queue), 0, 4, NULL);
    clt_detach(scratch);
    clt_queue_unmap(queue, buffer, clt_queue_map(queue, buffer, CL_MAP_READ, NULL), NULL);

    size_t size = 0;
    cl_context context;
    clt_info_size(clt_kernel_on(kernel, clt_queue_device(queue)), CL_KERNEL_WORK_GROUP_SIZE, &size);
    clt_info_value(CLT_OBJECT(queue), CL_QUEUE_CONTEXT, &context);
    free(clt_info_array(clt_context_wrap(context), CL_CONTEXT_DEVICES, cl_device_id, &size));
    if (clt_same(buffer, svm) || !clt_is_held(kernel) || clt_status(queue) != CL_SUCCESS)
        return -1;
    return evaluations;
}

#endif
