/* Runs the scenarios that its arguments name, which leave handles in all sorts of places. */
#include "tests/reachability/programs/hoard.h"

#include <pthread.h>

slot *new_slots(size_t count)
{
    slot *slots = calloc(count, sizeof *slots);
    CHECK(slots != NULL);
    return slots;
}

void keep(volatile void *pointer)
{
    __attribute__((used)) static volatile void *globals[64];
    static size_t count;
    globals[count++] = pointer;
}

void start_thread(void *(*run)(void *))
{
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, run, NULL) == 0 && pthread_detach(thread) == 0);
    wait_until_done();
}

void stay_for_ever(void)
{
    signal_done();
    for (;;)
        pause();
}

/* `name` is a scenario's, or that of a whole table. */
static void run_named(const char *name)
{
    const struct scenario *tables[] = {places, threads, endings};
    const char *table_names[] = {"places", "threads", "endings"};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        for (const struct scenario *scenario = tables[i]; scenario->name; scenario++)
            if (strcmp(name, scenario->name) == 0 || strcmp(name, table_names[i]) == 0)
                scenario->run();
}

int main(int argc, char **argv)
{
    fixture_open();
    for (int i = 1; i < argc; i++)
        run_named(argv[i]);
    fixture_close();
    return 0;
}
