/* See guest.h. */
#include "tests/e2e/programs/guest.h"

#include <cltrack/cltrack.h>
#include <stdio.h>

void guest_run(const struct host_objects *host)
{
    clt_buffer part = clt_buffer_wrap(host->part);
    clt_queue queue = clt_queue_wrap(host->queue);
    clt_kernel kernel = clt_kernel_wrap(host->kernel);
    clt_context context = clt_context_wrap(host->context);
    bool is_related = clt_same(clt_buffer_parent(part), clt_buffer_wrap(host->buffer)) &&
                      clt_same(clt_context_of(kernel), context) &&
                      clt_same(clt_event_queue(clt_event_wrap(host->event)), queue) &&
                      clt_same(part, clt_buffer_wrap(host->part));

    /* Its own objects, and its own reference to the host's, come and go. */
    CLT_SCOPED clt_queue own = clt_queue_create(context, clt_queue_device(queue), 0);
    CLT_SCOPED clt_buffer sevens = clt_buffer_allocate(context, 0, clt_buffer_size(part));
    clt_retain(part);
    clt_release(part);
    cl_int seven = 7;
    clt_queue_fill(own, sevens, &seven, sizeof seven, NULL);
    clt_queue_finish(own);
    /* Its release unmaps this, and so waits for queues. */
    CLT_SCOPED clt_buffer mapped = clt_buffer_allocate(context, 0, 64);
    clt_queue_map(own, mapped, CL_MAP_READ, NULL);
    clt_queue_copy(queue, sevens, part, NULL);
    clt_kernel_args(kernel, part);
    clt_queue_run(queue, kernel, CLT_RANGE(1), NULL);
    if (clt_queue_finish(queue) != CL_SUCCESS || !is_related)
        printf("guest failed: %s\n", clt_last_error()->message);
    else
        printf("guest: %zu bytes at %zu\n", clt_buffer_size(part), clt_buffer_origin(part));
}
