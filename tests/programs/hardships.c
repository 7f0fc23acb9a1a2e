/* Programs that make life hard for a library inside them. Each leaks buffers of LEAK_BYTES. */
#include "tests/programs/fixture.h"

#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/stat.h>

#define LEAK_BYTES 77
#define MANY_OBJECTS 30000

static cl_mem many[MANY_OBJECTS];

static void leak(void)
{
    MARK("created");
    CHECK(clCreateBuffer(context, CL_MEM_READ_WRITE, LEAK_BYTES, NULL, NULL) != NULL);
}

static void release_twice(void)
{
    cl_event event = make_event(queue);
    OK(clReleaseEvent(event));
    CHECK(clReleaseEvent(event) == CL_INVALID_EVENT);
}

static void hold_many(void)
{
    for (int i = 0; i < MANY_OBJECTS; i++)
        many[i] = make_buffer();
    for (int i = 0; i < MANY_OBJECTS; i++)
        OK(clReleaseMemObject(many[i]));
}

static void *churn_for_ever(void *unused)
{
    OK(clReleaseMemObject(make_buffer()));
    signal_done();
    for (;;)
        OK(clReleaseMemObject(make_buffer()));
    return unused;
}

static void exit_while_threads_run(void)
{
    for (int i = 0; i < 3; i++) {
        pthread_t thread;
        CHECK(pthread_create(&thread, NULL, churn_for_ever, NULL) == 0);
        wait_until_done();
    }
    leak();
    exit(0);
}

static void *swap_buffer(void *earlier)
{
    if (earlier)
        OK(clReleaseMemObject(earlier));
    return make_buffer();
}

static long peak_kibibytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

static void thousands_of_short_threads(void)
{
    long before = peak_kibibytes();
    void *buffers[4] = {0};
    for (int round = 0; round < 750; round++) {
        pthread_t threads[4];
        for (int i = 0; i < 4; i++)
            CHECK(pthread_create(&threads[i], NULL, swap_buffer, buffers[i]) == 0);
        for (int i = 0; i < 4; i++)
            pthread_join(threads[i], &buffers[i]);
    }
    for (int i = 0; i < 4; i++)
        OK(clReleaseMemObject(buffers[i]));
    dprintf(STDOUT_FILENO, "grew by %ld KiB\n", peak_kibibytes() - before);
}

static void *misuse_and_leak(void *unused)
{
    release_twice();
    leak();
    return unused;
}

static void smallest_stack(void)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    CHECK(pthread_attr_setstacksize(&attributes, PTHREAD_STACK_MIN) == 0);
    pthread_t thread;
    CHECK(pthread_create(&thread, &attributes, misuse_and_leak, NULL) == 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}

static void release_at_thread_exit(void *buffer)
{
    OK(clReleaseMemObject(buffer));
    leak();
}

static void *store_buffer(void *key)
{
    pthread_setspecific(*(pthread_key_t *)key, make_buffer());
    return NULL;
}

static void calls_from_a_thread_destructor(void)
{
    pthread_key_t key;
    pthread_t thread;
    CHECK(pthread_key_create(&key, release_at_thread_exit) == 0);
    CHECK(pthread_create(&thread, NULL, store_buffer, &key) == 0);
    pthread_join(thread, NULL);
}

/* Whoever still writes to a descriptor that was closed would now write to the program's file. */
static void replace_all_descriptors(void)
{
    for (int descriptor = STDERR_FILENO + 1; descriptor < 1024; descriptor++)
        close(descriptor);
    int file = open("own-file", O_RDWR | O_CREAT, 0600);
    for (int descriptor = file + 1; descriptor < 512; descriptor++)
        CHECK(dup2(file, descriptor) == descriptor);
}

static void change_directory(void)
{
    CHECK(mkdir("elsewhere", 0700) == 0 && chdir("elsewhere") == 0 && rmdir("../elsewhere") == 0);
}

static void close_stderr(void)
{
    close(STDERR_FILENO);
}

/* Lets the driver grow to what hold_many needs, and leaves the tracker too little for it. */
static void limit_address_space(void)
{
    for (int i = 0; i < MANY_OBJECTS; i++)
        many[i] = make_buffer_unseen();
    for (int i = 0; i < MANY_OBJECTS; i++)
        release_unseen(many[i]);

    FILE *status = fopen("/proc/self/statm", "re");
    char pages[32];
    CHECK(status && fgets(pages, sizeof pages, status));
    fclose(status);
    rlim_t used = strtoul(pages, NULL, 10) * sysconf(_SC_PAGESIZE);
    struct rlimit limit = {used + ((rlim_t)256 << 10), RLIM_INFINITY};
    CHECK(setrlimit(RLIMIT_AS, &limit) == 0);
}

static void one_buffer_on_each_platform(void)
{
    cl_platform_id platforms[4];
    cl_uint count;
    OK(clGetPlatformIDs(4, platforms, &count));
    CHECK(count == 2);
    cl_context own_context = context;
    for (cl_uint i = 0; i < count; i++) {
        platform = platforms[i];
        OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
        context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
        cl_command_queue own_queue = clCreateCommandQueue(context, device, 0, NULL);
        /* Each driver has its own function of this name, and knows only its own queue. */
        if (extension_version("cl_khr_command_buffer")) {
            create_commands_function create = extension_function("clCreateCommandBufferKHR");
            handle_function release = extension_function("clReleaseCommandBufferKHR");
            OK(release(create(1, &own_queue, NULL, NULL)));
        }
        leak();
        OK(clReleaseCommandQueue(own_queue));
        OK(clReleaseContext(context));
    }
    context = own_context;
}

const struct scenario program_scenarios[] = {
    SCENARIO(leak),
    SCENARIO(release_twice),
    SCENARIO(hold_many),
    SCENARIO(exit_while_threads_run),
    SCENARIO(thousands_of_short_threads),
    SCENARIO(smallest_stack),
    SCENARIO(calls_from_a_thread_destructor),
    SCENARIO(replace_all_descriptors),
    SCENARIO(change_directory),
    SCENARIO(close_stderr),
    SCENARIO(limit_address_space),
    SCENARIO(one_buffer_on_each_platform),
    {0},
};
