/* Long-running programs that free everything in the end: `service grow|pool|tiles|churn`. */
#include <pthread.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

#include "tests/cli/programs/common.h"

#define ROUNDS 400
#define ROUND_MICROSECONDS 5000
#define POOL_SIZE 100
#define VOLUMES 40
#define SHUTDOWN_MICROSECONDS 100000
#define CHURNERS 2
#define CHURN_BATCH 64

static cl_context context;
static bool is_over;

/* For two seconds, takes one more event a round until it holds `limit`. */
static void serve(int limit)
{
    cl_event events[ROUNDS];
    int held = 0;
    for (int round = 0; round < ROUNDS; round++) {
        if (held < limit) {
            MARK("event");
            events[held++] = clCreateUserEvent(context, NULL);
        }
        clReleaseMemObject(clCreateBuffer(context, 0, 1024, NULL, NULL));
        usleep(ROUND_MICROSECONDS);
    }
    while (held-- > 0) {
        clSetUserEventStatus(events[held], CL_COMPLETE);
        clReleaseEvent(events[held]);
    }
}

/* Keeps a tile of each of many volumes, which it releases. */
static void keep_tiles(void)
{
    cl_mem tiles[VOLUMES];
    for (int index = 0; index < VOLUMES; index++) {
        cl_mem volume = clCreateBuffer(context, 0, 4096, NULL, NULL);
        tiles[index] = clCreateSubBuffer(volume, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                         &(cl_buffer_region){0, 128}, NULL);
        clReleaseMemObject(volume);
        usleep(ROUNDS / VOLUMES * ROUND_MICROSECONDS);
    }
    usleep(SHUTDOWN_MICROSECONDS);
    for (int index = 0; index < VOLUMES; index++)
        clReleaseMemObject(tiles[index]);
}

/* Each call makes objects of one size, so a record that mixes two objects can be told. */
static void *churn(void *unused)
{
    while (!__atomic_load_n(&is_over, __ATOMIC_RELAXED)) {
        cl_mem buffers[CHURN_BATCH];
        cl_mem parts[CHURN_BATCH];
        cl_event events[CHURN_BATCH];
        for (int index = 0; index < CHURN_BATCH; index++) {
            buffers[index] = clCreateBuffer(context, 0, 4096, NULL, NULL);
            parts[index] = clCreateSubBuffer(buffers[index], 0, CL_BUFFER_CREATE_TYPE_REGION,
                                             &(cl_buffer_region){0, 128}, NULL);
            events[index] = clCreateUserEvent(context, NULL);
        }
        for (int index = 0; index < CHURN_BATCH; index++) {
            clReleaseMemObject(buffers[index]);
            clSetUserEventStatus(events[index], CL_COMPLETE);
            clReleaseEvent(events[index]);
            clReleaseMemObject(parts[index]);
        }
        usleep(1);
    }
    return unused;
}

static void churn_until_input_ends(void)
{
    pthread_t threads[CHURNERS];
    for (int index = 0; index < CHURNERS; index++)
        pthread_create(&threads[index], NULL, churn, NULL);
    puts("churning");
    fflush(stdout);
    while (getchar() != EOF)
        continue;
    __atomic_store_n(&is_over, true, __ATOMIC_RELAXED);
    for (int index = 0; index < CHURNERS; index++)
        pthread_join(threads[index], NULL);
}

int main(int argc, char **argv)
{
    context = open_context();
    if (!context || argc != 2)
        return EXIT_FAILURE;
    if (strcmp(argv[1], "churn") == 0)
        churn_until_input_ends();
    else if (strcmp(argv[1], "tiles") == 0)
        keep_tiles();
    else
        serve(strcmp(argv[1], "pool") == 0 ? POOL_SIZE : ROUNDS);
    clReleaseContext(context);
    return EXIT_SUCCESS;
}
