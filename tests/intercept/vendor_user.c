/* Uses what only a vendor's libOpenCL.so exports: by linking, or with OPENS by dlopen. */
#include <dlfcn.h>
#include <stdio.h>

int clGetPlatformIDs(unsigned capacity, void **platforms, unsigned *count);
int clTerminateContextKHR(void *context);
extern int vendor_tuning;

int main(void)
{
    unsigned count;
#ifdef OPENS
    void *loader = dlopen("libOpenCL.so.1", RTLD_NOW);
    ((__typeof__(&clGetPlatformIDs))dlsym(loader, "clGetPlatformIDs"))(0, NULL, &count);
    const int *tuning = dlvsym(loader, "vendor_tuning", "VENDOR_1");
    printf("%u %d %d\n", count, tuning && tuning == dlsym(loader, "vendor_tuning"),
           tuning ? *tuning : 0);
#else
    clGetPlatformIDs(0, NULL, &count);
    printf("%u %d %d\n", count, clTerminateContextKHR(NULL), vendor_tuning);
#endif
    return 0;
}
