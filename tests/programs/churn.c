/* Eight threads create and release on one context, for the rounds that the argument gives. */
#include "tests/programs/fixture.h"

#include <pthread.h>
#include <stdatomic.h>

#define THREADS 8

static long rounds;
static _Atomic(cl_mem) passed_on;

static void *churn(void *unused)
{
    for (long round = 0; round < rounds; round++) {
        cl_mem buffer = make_buffer();
        if (round % 4 == 0) {
            cl_event event = clCreateUserEvent(context, NULL);
            OK(clSetUserEventStatus(event, CL_COMPLETE));
            OK(clReleaseEvent(event));
        }
        /* Some are released by another thread than the one that made them. */
        if (round % 8 == 0)
            buffer = atomic_exchange(&passed_on, buffer);
        OK(clReleaseMemObject(buffer));
    }
    return unused;
}

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    rounds = strtol(argv[1], NULL, 10);
    fixture_open();
    passed_on = make_buffer();
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_create(&threads[i], NULL, churn, NULL) == 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    OK(clReleaseMemObject(passed_on));
    fixture_close();
    return 0;
}
