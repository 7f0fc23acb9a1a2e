/* What the Python, Java and Go programs call. A buffer's size tells the test which call made it. */
#include <cltrack/registry.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static cl_context context;

static void close_context(void)
{
    clReleaseContext(context);
}

static void open_context(void)
{
    cl_platform_id platform;
    cl_device_id device;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    if (!context)
        abort();
    atexit(close_context);
}

cl_mem native_create(size_t size)
{
    static pthread_once_t opened = PTHREAD_ONCE_INIT;
    pthread_once(&opened, open_context);
    return clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, NULL);
}

void native_release(cl_mem buffer)
{
    clReleaseMemObject(buffer);
}

void native_call_back(void (*function)(void))
{
    function();
}

/* Never returns, so it is in cltrack nearly all the time while the runtime shuts down. */
void native_spin(void)
{
    for (cl_mem buffer = native_create(1); clRetainMemObject(buffer) != 1;)
        clReleaseMemObject(buffer);
}

static void *create_on_thread(void *size)
{
    return native_create((size_t)size);
}

void native_create_on_own_thread(size_t size)
{
    pthread_t thread;
    pthread_create(&thread, NULL, create_on_thread, (void *)size);
    pthread_join(thread, NULL);
}

static size_t size_at_exit;

static void create_at_exit(void)
{
    native_create(size_at_exit);
}

void native_create_at_exit(size_t size)
{
    native_release(native_create(1));
    size_at_exit = size;
    atexit(create_at_exit);
}

/* Reports join sites that look alike, so this asks the library, which stands in for the loader. */
static void print_site_if_new(cl_mem buffer)
{
    static clt_site latest;
    clt_object_info info = {.size = sizeof info};
    void *library = dlopen("libOpenCL.so.1", RTLD_LAZY | RTLD_NOLOAD);
    ((__typeof__(&clt_lookup))dlsym(library, "clt_lookup"))(buffer, &info);
    if (info.created != latest)
        fprintf(stderr, "new site %u\n", latest = info.created);
}

/* The methods of Native.java, which need neither of JNI's first two arguments. */
#define JNI(name, call)                                                                            \
    void Java_Native_##name(void *jni, void *type, int64_t size)                                   \
    {                                                                                              \
        (void)jni, (void)type, (void)size;                                                         \
        call;                                                                                      \
    }

JNI(create, native_create(size))
JNI(createAndPrintSite, print_site_if_new(native_create(size)))
JNI(createOnOwnThread, native_create_on_own_thread(size))
JNI(createAtExit, native_create_at_exit(size))
JNI(spin, native_spin())
