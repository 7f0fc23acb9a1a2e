/* Interning, and capture when memory or stack is short or the process has forked. */
#include <criterion/criterion.h>
#include <pthread.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/atomic.h"
#include "core/stack/depot.h"
#include "model/findings.h"
#include "path.h"

TestSuite(sites, .init = probe_start);

Test(sites, are_equal_exactly_when_function_and_frames_are)
{
    struct clt_ledger_frame frames[] = {{.offset = 10}, {.offset = 20}};
    const struct clt_ledger_site *site = probe_intern(1, frames, 2);
    frames[0].unused = 99;
    cr_assert_eq(probe_intern(1, frames, 2), site);
    cr_assert_neq(probe_intern(2, frames, 2), site);
    cr_assert_neq(probe_intern(1, frames, 1), site);
    cr_assert_neq(probe_intern(1, NULL, 0), site);
    frames[1].offset++;
    cr_assert_neq(probe_intern(1, frames, 2), site);
}

Test(sites, are_cut_and_then_bare_once_their_memory_is_used_up)
{
    static struct clt_ledger_frame frames[200];
    const struct clt_ledger_site *first = probe_intern(1, frames, 200), *site = first;
    while (site->depth == 200) {
        cr_assert_not(probe_ledger()->gaps);
        frames[0].offset++;
        site = probe_intern(1, frames, 200);
    }
    cr_assert_eq(site->depth, CLT_CUT_STACK_DEPTH);
    cr_assert_eq(site->frames[0].offset, frames[0].offset);
    cr_assert_eq(probe_ledger()->gaps, CLT_GAP_STACKS);
    cr_assert_gt(probe_ledger()->size, CLT_WHOLE_STACKS_BYTES * 0.9);

    const struct clt_ledger_site *cut = site;
    while (site->depth == CLT_CUT_STACK_DEPTH) {
        frames[0].offset++;
        site = probe_intern(1, frames, 200);
    }
    cr_assert_eq(site, probe_intern(1, NULL, 0));
    cr_assert_lt(probe_ledger()->size, CLT_ALL_STACKS_BYTES);

    /* Known ones stay as they were. */
    frames[0].offset = cut->frames[0].offset;
    cr_assert_eq(probe_intern(1, frames, 200), cut);
    frames[0].offset = 0;
    cr_assert_eq(probe_intern(1, frames, 200), first);
}

Test(sites, are_shared_by_one_path_at_different_addresses)
{
    struct capture captures[2];
    for (volatile size_t i = 0; i < 2; i++) {
        struct path path = {.hops = {{hops_lean[ALLOCA], 8 * i}, {end_plain, 0}}};
        captures[i] = path_follow(&path);
    }
    cr_assert_neq(captures[0].frame, captures[1].frame);
    cr_assert_eq(captures[0].site, captures[1].site);
}

Test(sites, are_whole_or_absent_when_any_allocation_fails)
{
    struct path path = {.hops = {{hop_libc, 0}, {end_plain, 0}}};
    unsigned absent = 0;
    for (unsigned long nth = 1; nth <= 40; nth++) {
        pid_t child = fork();
        if (child == 0) {
            probe_fail_allocation(nth);
            bool is_absent = !path_follow(&path).site;
            bool is_noted = probe_ledger()->gaps & CLT_LEDGER_GAP_MEMORY;
            probe_fail_allocation(0);
            _exit(!path_follow(&path).site || (is_absent && !is_noted) ? 2 : is_absent);
        }
        int status;
        cr_assert_eq(waitpid(child, &status, 0), child);
        cr_assert(WIFEXITED(status) && WEXITSTATUS(status) < 2, "allocation %lu", nth);
        absent += WEXITSTATUS(status);
        probe_restart_after_fork();
    }
    cr_assert(absent > 4 && absent < 40, "%u sites were absent", absent);
}

static bool must_stop;

static void *intern_until_stopped(void *unused)
{
    struct clt_ledger_frame frame = {.offset = 1};
    while (!clt_load(must_stop))
        probe_intern(1, &frame, 1);
    return unused;
}

Test(sites, start_again_in_a_child_forked_beside_a_busy_thread)
{
    struct path path = {.hops = {{end_plain, 0}}};
    struct clt_ledger_frame frame = {.offset = 1};
    probe_intern(1, &frame, 1);
    probe_set_depth(2);
    uint64_t hash = path_follow(&path).site->hash;
    pthread_t thread;
    cr_assert_eq(pthread_create(&thread, NULL, intern_until_stopped, NULL), 0);

    for (int round = 0; round < 10; round++) {
        pid_t child = fork();
        if (child == 0) {
            probe_restart_after_fork();
            const struct clt_ledger_site *site = path_follow(&path).site;
            _exit(site && site->hash == hash && !site->next && probe_ledger()->sites ? 0 : 1);
        }
        int status;
        cr_assert_eq(waitpid(child, &status, 0), child);
        cr_assert_eq(status, 0);
    }
    clt_store(must_stop, true);
    pthread_join(thread, NULL);
}

static char painted[128 << 10];

static void hop_painted_stack(struct path *path)
{
    path_continue_on(path, painted, sizeof painted);
}

static void end_unchecked(struct path *path)
{
    path->capture = (struct capture){.site = probe_capture_unchecked(0)};
}

/* The first capture does the most: it describes modules, binds symbols and unwinds. */
Test(sites, need_little_stack)
{
    struct path path = {.hops = {{hop_painted_stack, 0}, {hop_odd_rule, 0}, {end_unchecked, 0}}};
    memset(painted, 'p', sizeof painted);
    cr_assert(path_follow(&path).site);
    size_t used = sizeof painted - strspn(painted, "p");
    cr_assert_lt(used, 16 << 10, "%zu bytes were used", used);
}
