/* A vendor's libOpenCL.so, which is loader and driver in one and exports its extension functions.
 */
int clGetPlatformIDs(unsigned capacity, void **platforms, unsigned *count)
{
    (void)capacity;
    (void)platforms;
    *count = 1;
    return 0;
}

int clTerminateContextKHR(void *context)
{
    return context ? 0 : 41;
}

int vendor_tuning = 42;
