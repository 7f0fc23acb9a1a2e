/* The ways in which a process ends, and the exit code that may still release its objects. */
#include <csignal>
#include <dlfcn.h>
#include <initializer_list>
#include <pthread.h>

#include "tests/programs/fixture.h"
#include "tests/programs/late.h"

namespace
{

struct Holder {
    cl_mem buffer = nullptr;

    ~Holder()
    {
        if (buffer)
            OK(clReleaseMemObject(buffer));
    }
};

Holder early_static;
cl_mem for_early_handler, for_late_handler, for_destructor;

void release_if_any(cl_mem buffer)
{
    if (buffer)
        OK(clReleaseMemObject(buffer));
}

__attribute__((destructor)) void finish()
{
    release_if_any(for_destructor);
}

void release_in_exit_code()
{
    static Holder late_static;
    thread_local Holder of_thread;
    for (cl_mem *buffer : {&early_static.buffer, &late_static.buffer, &of_thread.buffer,
                           &for_early_handler, &for_late_handler, &for_destructor})
        *buffer = make_buffer();
    atexit([] { release_if_any(for_late_handler); });
    release_late(make_buffer(), clReleaseMemObject);

    void *opened = dlopen(getenv("LATE_LIBRARY"), RTLD_NOW);
    CHECK(opened != nullptr);
    auto hand_over = reinterpret_cast<decltype(&release_late)>(dlsym(opened, "release_late"));
    hand_over(make_buffer(), clReleaseMemObject);
}

void release_in_a_librarys_exit_handler()
{
    for (int i = 0; i < 2; i++)
        release_late(make_buffer(), clReleaseMemObject);
}

void leave_one_held()
{
    MARK("created");
    clCreateBuffer(context, CL_MEM_READ_WRITE, 64, nullptr, nullptr);
    fixture_close();
}

void leak_with_buffered_output()
{
    printf("still in the buffer");
    leave_one_held();
    exit(0);
}

void leak_and_fail()
{
    leave_one_held();
    exit(5);
}

void leak_and_end_the_main_thread()
{
    leave_one_held();
    pthread_exit(nullptr);
}

void leak_and_release_the_context()
{
    MARK("created");
    clCreateBuffer(context, CL_MEM_READ_WRITE, 64, nullptr, nullptr);
    clReleaseContext(context);
}

void leak_in_exit_code()
{
    clRetainContext(context);
    atexit(leak_and_release_the_context);
}

void crash()
{
    leave_one_held();
    signal(SIGSEGV, SIG_DFL);
    raise(SIGSEGV);
}

void get_killed()
{
    leave_one_held();
    raise(SIGKILL);
}

void skip_exit_code()
{
    leave_one_held();
    _exit(0);
}

const scenario scenarios[] = {
    SCENARIO(release_in_exit_code),
    SCENARIO(release_in_a_librarys_exit_handler),
    SCENARIO(leak_with_buffered_output),
    SCENARIO(leak_and_fail),
    SCENARIO(leak_and_end_the_main_thread),
    SCENARIO(leak_in_exit_code),
    SCENARIO(crash),
    SCENARIO(get_killed),
    SCENARIO(skip_exit_code),
    {},
};

} // namespace

int main(int, char **argv)
{
    /* Before the first OpenCL call, so that it runs after any handler that a layer adds. */
    atexit([] { release_if_any(for_early_handler); });
    return fixture_main(scenarios, argv);
}
