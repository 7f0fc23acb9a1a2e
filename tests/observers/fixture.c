/* The objects and the story of the tests in process. */
#include "tests/observers/fixture.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/drivers.h"
#include "tests/support/files.h"

cl_platform_id platform;
cl_device_id device;
cl_context context;
cl_command_queue queue;

static const char *story = "";

void silence_reports(void)
{
    setenv("CLTRACK_OPTIONS", "log-path=/dev/null", 1);
}

void open_test_driver(void)
{
    silence_reports();
    driver_select(DRIVER_TEST);
    cr_assert_eq(clGetPlatformIDs(1, &platform, NULL), CL_SUCCESS);
    cr_assert_eq(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), CL_SUCCESS);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    cr_assert_not_null(queue);
}

cl_mem make_buffer(size_t size)
{
    return clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, NULL);
}

void tell(const char *format, ...)
{
    char *part;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&part, format, arguments);
    va_end(arguments);
    cr_assert_geq(length, 0);
    story = text_format("%s%s%s", story, *story ? "; " : "", (char *)kept(part));
}

const char *take_story(void)
{
    const char *told = story;
    story = "";
    return told;
}

void tell_object(const clt_object_event *event, void *word)
{
    tell("%s %s", (const char *)word, clt_kind_name(event->kind));
}

void tell_lifetimes(void)
{
    cr_assert(clt_on_created(tell_object, "created", NULL));
    cr_assert(clt_on_retained(tell_object, "retained", NULL));
    cr_assert(clt_on_released(tell_object, "released", NULL));
    cr_assert(clt_on_destroyed(tell_object, "destroyed", NULL));
}
