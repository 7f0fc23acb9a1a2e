/* Threads that share a kernel. */
#include <pthread.h>

#include "tests/programs/twins/twins.h"

struct work {
    cl_kernel kernel;
    cl_mem values;
    int launches;
};

static void *set_and_launch(void *data)
{
    const struct work *work = data;
    OK(clSetKernelArg(work->kernel, 0, sizeof work->values, &work->values));
    for (int i = 0; i < work->launches; i++)
        OK(launch(work->kernel));
    return NULL;
}

static void *change_the_amount(void *kernel)
{
    BAD_MARK("other");
    OK(clSetKernelArg(kernel, 1, sizeof(cl_ulong), &(cl_ulong){5}));
    OK(launch(kernel));
    return NULL;
}

static void in_another_thread(void *(*run)(void *), void *data)
{
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, run, data) == 0 && pthread_join(thread, NULL) == 0);
}

TWINS(launch_a_kernel_that_another_thread_has_changed)
{
    REQUIRE(shared_program());
    cl_mem buffer = make_buffer();
    cl_kernel kernel = make_kernel(buffer), own = make_kernel(buffer);
    in_another_thread(change_the_amount, fixed ? own : kernel);
    OK(launch(kernel));
    OK(launch(kernel));
    BAD_EXPECT("shared-kernel", "kernel", "clEnqueueNDRangeKernel", 1, 0);
    OK(clReleaseKernel(own));
    OK(clReleaseKernel(kernel));
    OK(clReleaseMemObject(buffer));
}

/* Repeating a value is a set too, though it takes the shortest way through the tracker. */
TWINS(launch_again_while_another_thread_sets_an_argument)
{
    REQUIRE(shared_program());
    cl_mem mine = make_buffer(), theirs = make_buffer();
    cl_kernel kernel = make_kernel(mine);
    OK(launch(kernel));
    OK(clSetKernelArg(kernel, 0, sizeof mine, &mine));
    if (fixed)
        OK(launch(kernel));
    in_another_thread(set_and_launch, &(struct work){kernel, theirs, 0});
    OK(launch(kernel));
    BAD_EXPECT("shared-kernel", "kernel", "clEnqueueNDRangeKernel", 1, 0);
    OK(clReleaseKernel(kernel));
    OK(clReleaseMemObject(mine));
    OK(clReleaseMemObject(theirs));
}

static void hand_over(bool changes, int launches, int set_again)
{
    cl_mem mine = make_buffer(), theirs = make_buffer();
    cl_kernel kernel = make_kernel(mine);
    in_another_thread(set_and_launch, &(struct work){kernel, changes ? theirs : mine, launches});
    if (set_again >= 0)
        OK(clSetKernelArg(kernel, set_again, 8, set_again ? (void *)&(cl_ulong){1} : &mine));
    OK(launch(kernel));
    OK(clReleaseKernel(kernel));
    OK(clReleaseMemObject(mine));
    OK(clReleaseMemObject(theirs));
}

CORRECT(hand_a_kernel_over_and_take_it_back)
{
    REQUIRE(shared_program());
    hand_over(false, 1, -1);
    hand_over(true, 0, 0);
    hand_over(true, 1, 1);
    hand_over(true, 2, -1);
}
