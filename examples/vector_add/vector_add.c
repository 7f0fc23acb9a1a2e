/* Adds a scaled vector to the second half of another, through a sub-buffer. It is C and C++. */
#include <stdio.h>

#include <cltrack/cltrack.h>

static const char *const source =
    "kernel void add(global const float *x, global float *y, float scale)\n"
    "{\n"
    "    y[get_global_id(0)] += scale * x[get_global_id(0)];\n"
    "}\n";

/* The sub-buffer starts at 4 KiB, which is aligned for every device. */
#define COUNT 1024

static float xs[COUNT];
static float ys[2 * COUNT];

static void add_on_device(int count)
{
    /* clang-format off */
    clt_device device = clt_device_best(NULL);
    clt_context context = clt_context_create(&device, 1);
    clt_queue queue = clt_queue_create(context, device, 0);
    clt_kernel add = clt_kernel_create(clt_program_build(context, source, NULL), "add");
    clt_buffer x = clt_buffer_create(context, CL_MEM_COPY_HOST_PTR, sizeof xs, xs);
    clt_buffer y = clt_buffer_create(context, CL_MEM_COPY_HOST_PTR, sizeof ys, ys);
    clt_buffer tail = clt_buffer_sub(y, 0, sizeof xs, sizeof xs);
    clt_queue_launch(queue, add, CLT_RANGE(count), x, tail, 2);
    if (clt_queue_read(queue, tail, NULL) != CL_SUCCESS) puts(clt_last_error()->message);
    clt_release(context);
    /* clang-format on */
}

int main(void)
{
    for (int i = 0; i < COUNT; i++) {
        xs[i] = (float)i;
        ys[i] = ys[COUNT + i] = 1;
    }
    add_on_device(COUNT);
    int right = 0;
    for (int i = 0; i < COUNT; i++)
        right += ys[i] == 1 && ys[COUNT + i] == 1 + 2 * xs[i];
    printf("%d of %d sums are right\n", right, COUNT);
    return right == COUNT ? 0 : 1;
}
