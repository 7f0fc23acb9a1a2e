/* Passes for the version of Python that it is given in hexadecimal, but has none of its layout. */
#include <stdlib.h>

void *native_create(size_t size);

unsigned long Py_Version;
long _PyRuntime[128], PyCode_Type[64]; // NOLINT(bugprone-reserved-identifier)

void *PyGILState_GetThisThreadState(void)
{
    return (void *)8;
}

int main(int argc, char **argv)
{
    Py_Version = strtoul(argv[argc - 1], NULL, 16);
    return !native_create(1);
}
