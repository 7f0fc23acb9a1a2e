/* Uses a buffer that a scope guard has released. */
#include <cltrack/cltrack.h>

int main(void)
{
    clt_device device = clt_device_best(NULL);
    CLT_SCOPED clt_context context = clt_context_create(&device, 1);
    clt_buffer escaped;
    {
        CLT_SCOPED clt_buffer buffer = clt_buffer_allocate(context, 0, 8);
        escaped = buffer;
    }
    return clt_buffer_size(escaped) != 0;
}
