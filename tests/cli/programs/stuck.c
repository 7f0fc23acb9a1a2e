/* Crashes or hangs inside the test driver: `stuck crash|hang|between|leave`. */
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>

#include "tests/cli/programs/common.h"
#include "tests/driver/control.h"

static cl_command_queue queue;
static cl_mem buffer;
static sem_t arrivals;

static void crash(const char *function, void *unused)
{
    (void)function;
    (void)unused;
    signal(SIGSEGV, SIG_DFL);
    raise(SIGSEGV);
}

static void hang(const char *function, void *unused)
{
    (void)function;
    (void)unused;
    sem_post(&arrivals);
    for (;;)
        pause();
}

/* Not by cancellation, after which AddressSanitizer misjudges the frames that were unwound. */
static void leave(const char *function, void *unused)
{
    (void)function;
    pthread_exit(unused);
}

static void *ask(void *unused)
{
    size_t size;
    MARK("ask");
    clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL);
    return unused;
}

static void *finish(void *unused)
{
    MARK("finish");
    clFinish(queue);
    return unused;
}

static void start_hanging(void *(*call)(void *))
{
    pthread_t thread;
    test_driver()->on_call(hang, NULL);
    CHECK(pthread_create(&thread, NULL, call, NULL) == 0);
    sem_wait(&arrivals);
}

int main(int argc, char **argv)
{
    cl_context context = open_context();
    cl_device_id device;
    OK(clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof device, &device, NULL));
    queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    buffer = clCreateBuffer(context, 0, 64, NULL, NULL);
    CHECK(argc == 2 && sem_init(&arrivals, 0, 0) == 0);
    if (strcmp(argv[1], "crash") == 0) {
        test_driver()->on_call(crash, NULL);
        ask(NULL);
    } else if (strcmp(argv[1], "hang") == 0) {
        start_hanging(finish);
        start_hanging(finish);
        start_hanging(ask);
        dprintf(STDOUT_FILENO, "pid %d is waiting\n", getpid());
        for (;;)
            pause();
    } else if (strcmp(argv[1], "leave") == 0) {
        pthread_t thread;
        test_driver()->on_call(leave, NULL);
        CHECK(pthread_create(&thread, NULL, finish, NULL) == 0);
        pthread_join(thread, NULL);
    } else {
        ask(finish(NULL));
    }
    raise(SIGKILL);
}
