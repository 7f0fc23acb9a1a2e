/* A program to ship: it has cltrack built in, and only its own output shows. */
#include <stdio.h>

#include <cltrack/cltrack.h>

static const char *const source =
    "kernel void square(global int *x) { x[get_global_id(0)] *= x[get_global_id(0)]; }";

int main(void)
{
    if (clt_configure("silent:ignore-environment") != 0)
        return 1;

    cl_int numbers[] = {1, 2, 3, 4};
    clt_device device = clt_device_best(NULL);
    CLT_SCOPED clt_context context = clt_context_create(&device, 1);
    clt_queue queue = clt_queue_create(context, device, 0);
    clt_kernel square = clt_kernel_create(clt_program_build(context, source, NULL), "square");
    clt_buffer buffer = clt_buffer_create(context, CL_MEM_COPY_HOST_PTR, sizeof numbers, numbers);
    clt_kernel_args(square, buffer);
    clt_queue_run(queue, square, CLT_RANGE(4), NULL);
    if (clt_queue_read(queue, buffer, NULL) != CL_SUCCESS) {
        fprintf(stderr, "%s\n", clt_last_error()->message);
        return 1;
    }
    printf("%d %d %d %d\n", numbers[0], numbers[1], numbers[2], numbers[3]);
    return 0;
}
