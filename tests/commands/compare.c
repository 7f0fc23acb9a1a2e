/*
 * Compares the races that cltrack finds in random programs with their transitive closure.
 * Usage, on the test driver: random_commands PROGRAMS [FIRST_SEED]. With one program it lists
 * calls.
 */
#include <cltrack/observers.h>
#include <cltrack/registry.h>
#include <inttypes.h>

#include "tests/commands/random_program.h"
#include "tests/programs/program.h"

#define FRAMES_MAX 64

static struct reported {
    int later, earlier;
    enum race race;
} reported[2 * STEPS_MAX];
static int reported_count;
static uint64_t seed;

static void fail(const char *what, int later, int earlier)
{
    printf("MISMATCH: %s, in steps %d and %d of seed %" PRIu64 "\n", what, later, earlier, seed);
    fflush(stdout);
    _exit(STATUS_FAILED);
}

static int step_of(clt_site site)
{
    clt_stack_frame frames[FRAMES_MAX];
    size_t count = clt_site_frames(site, frames, FRAMES_MAX);
    int step = 0;
    for (size_t i = 1; i < count && i < FRAMES_MAX; i++)
        step += frames[i].address == frames[i - 1].address;
    return step;
}

static void on_finding(const clt_finding_event *finding, void *user)
{
    (void)user;
    if (finding->id == CLT_FINDING_MISSING_FLUSH)
        return;
    int later = step_of(finding->used), earlier = step_of(finding->other);
    if (finding->id != CLT_FINDING_RACE || reported_count == 2 * STEPS_MAX)
        fail(clt_finding_name(finding->id), later, earlier);
    reported[reported_count++] =
        (struct reported){later, earlier, finding->is_suspected ? POSSIBLE_RACE : CERTAIN_RACE};
}

/*
 * A command is reported with one of its rivals, and a worst one. Of two commands that is the later,
 * unless one was held back.
 */
static bool is_covered(const struct program *program, int later, int earlier, enum race race)
{
    uint64_t pair = BIT(later) | BIT(earlier);
    for (const struct reported *each = reported; each < reported + reported_count; each++)
        if (each->race >= race &&
            (program->held_back & pair ? (BIT(each->later) | BIT(each->earlier)) & pair
                                       : each->later == later))
            return true;
    return false;
}

static void compare(struct program *program)
{
    graph_close(&program->graph);
    for (const struct reported *each = reported; each < reported + reported_count; each++)
        if (each->later < each->earlier ||
            graph_race(&program->graph, each->later, each->earlier) != each->race)
            fail("a false race", each->later, each->earlier);
    for (int later = 0; later < program->steps; later++) {
        for (int earlier = 0; earlier < later; earlier++) {
            enum race race = graph_race(&program->graph, later, earlier);
            if (race && !is_covered(program, later, earlier, race))
                fail("a missed race", later, earlier);
        }
    }
}

int main(int argc, char **argv)
{
    CHECK(argc == 2 || argc == 3);
    uint64_t count = strtoull(argv[1], NULL, 10), racy = 0, races = 0;
    seed = argc == 3 ? strtoull(argv[2], NULL, 10) : 1;
    setenv("CLTRACK_OPTIONS", "check=commands:no-error=race:stack-depth=64", 1);
    CHECK(clt_on_finding(on_finding, NULL, NULL) != NULL);
    programs_prepare();
    for (uint64_t done = 0; done < count; done++, seed++) {
        struct program program;
        reported_count = 0;
        program_run(&program, seed, count == 1);
        compare(&program);
        racy += reported_count > 0;
        races += reported_count;
    }
    printf("programs=%" PRIu64 " racy=%" PRIu64 " races=%" PRIu64 "\n", count, racy, races);
    fflush(stdout);
    /* A report of all those races would take longer than finding them. */
    _exit(0);
}
