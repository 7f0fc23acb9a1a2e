/* Programs that fork and exec. */
#include "tests/programs/fixture.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>

#define FORKS 12

static atomic_bool stopping;

static void leak(size_t size)
{
    CHECK(clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, NULL) != NULL);
}

static void run_in_child(void (*function)(void))
{
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        function();
        exit(0);
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static void do_nothing(void)
{
}

static void child_only_exits(void)
{
    cl_mem buffer = make_buffer();
    run_in_child(do_nothing);
    OK(clReleaseMemObject(buffer));
}

static void close_at_exit(void)
{
    OK(clRetainContext(context));
    OK(clReleaseContext(context));
    OK(clReleaseCommandQueue(queue));
}

static void release_in_an_exit_handler(void)
{
    atexit(close_at_exit);
}

static void child_only_releases(void)
{
    run_in_child(release_in_an_exit_handler);
}

/* It neither needs a real driver's threads nor runs its exit code, so it is safe on any. */
static void ask_twice(void)
{
    cl_uint units;
    MARK("used");
    OK(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL));
    OK(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL));
    EXPECT("use-after-fork", "", "clGetDeviceInfo", 1, 0);
    _exit(0);
}

static void child_uses_the_driver(void)
{
    run_in_child(ask_twice);
}

static void start_afresh(void)
{
    execl("/proc/self/exe", "processes", "create_and_release", (char *)NULL);
    CHECK(false);
}

static void child_starts_afresh(void)
{
    run_in_child(start_afresh);
}

static void leak_and_release_what_was_inherited(void)
{
    leak(100);
    fixture_close();
}

static void child_leaks(void)
{
    run_in_child(leak_and_release_what_was_inherited);
    leak(20);
}

static void run_leaks_program(void)
{
    const char *path = getenv("NEXT_PROGRAM");
    CHECK(path != NULL);
    execl(path, "leaks", "leak_sub_buffer", (char *)NULL);
    CHECK(false);
}

static void child_runs_another_program(void)
{
    leak(20);
    run_in_child(run_leaks_program);
}

static void become_another_program(void)
{
    leak(20);
    run_leaks_program();
}

static void create_and_release(void)
{
    cl_mem buffer = make_buffer();
    cl_mem part = make_sub_buffer(buffer);
    OK(clReleaseMemObject(buffer));
    OK(clReleaseMemObject(part));
}

static void *churn(void *unused)
{
    while (!stopping)
        create_and_release();
    return unused;
}

static void leak_after_work(void)
{
    for (int round = 0; round < 100; round++)
        create_and_release();
    leak(1);
}

static void fork_while_threads_create(void)
{
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        CHECK(pthread_create(&threads[i], NULL, churn, NULL) == 0);
    for (int i = 0; i < FORKS; i++)
        run_in_child(leak_after_work);
    stopping = true;
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
}

const struct scenario program_scenarios[] = {
    SCENARIO(child_only_exits),           SCENARIO(child_leaks),
    SCENARIO(child_runs_another_program), SCENARIO(become_another_program),
    SCENARIO(fork_while_threads_create),  SCENARIO(child_only_releases),
    SCENARIO(child_uses_the_driver),      SCENARIO(child_starts_afresh),
    SCENARIO(create_and_release),         {0},
};
