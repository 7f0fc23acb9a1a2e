/* A plug-in for opener.c that is linked to the loader, and leaks one buffer. */
#include "tests/programs/fixture.h"

void plugin_run(void)
{
    fixture_open();
    OK(clReleaseMemObject(make_buffer()));
    MARK("created");
    clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
    fixture_close();
}
