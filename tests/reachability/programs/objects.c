/* Keeps one buffer of the object API in a global, and loses another. */
#include <cltrack/objects.h>

#include "tests/reachability/sizes.h"

clt_buffer kept_buffer;

int main(void)
{
    clt_device device = clt_device_best(NULL);
    clt_context context = clt_context_create(&device, 1);
    kept_buffer = clt_buffer_allocate(context, 0, KEPT_BYTES);
    clt_buffer lost = clt_buffer_allocate(context, 0, LOST_BYTES);
    return !kept_buffer.id || !lost.id || clReleaseContext(context.id) != CL_SUCCESS;
}
