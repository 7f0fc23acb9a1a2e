/* The stacks that would fool a cache with fewer guards, and those that must be served by it. */
#include <criterion/criterion.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/stack/cache.h"
#include "path.h"

TestSuite(guards, .init = probe_start);

Test(guards, prove_every_shape_of_compiled_frame)
{
    hop_function *const *const styles[] = {hops_lean, hops_framed, hops_unoptimized};
    for (int style = 0; style < 3; style++) {
        for (int shape = 0; shape < SHAPE_COUNT; shape++) {
            struct path path = {.hops = {{styles[style][shape], 1}, {end_plain, 0}}};
            probe_set_depth(3);
            cr_expect_eq(path_follow_twice(&path).was_cached, CACHES, "style %d, shape %d", style,
                         shape);
        }
    }
}

Test(guards, prove_stacks_that_end_in_a_fiber_or_in_unknown_code)
{
    hop_function *const detours[] = {hop_libc, hop_probe, hop_unlisted, hop_generated, hop_fiber};
    for (size_t i = 0; i < sizeof detours / sizeof *detours; i++) {
        struct path path = {.hops = {{detours[i], 0}, {end_plain, 0}}};
        path_follow_twice(&path);
        cr_expect_eq(path.capture.was_unwound, !CACHES, "detour %zu", i);
    }
}

Test(guards, leave_signal_frames_and_odd_rules_to_the_unwinder)
{
    struct hop detours[] = {{hop_signal, 0}, {hop_signal, 1}, {hop_odd_rule, 0}};
    for (size_t i = 0; i < sizeof detours / sizeof *detours; i++) {
        struct path path = {.hops = {detours[i], {end_plain, 0}}};
        cr_expect(path_follow_twice(&path).was_unwound, "detour %zu", i);
    }
}

/*
 * An alloca grows over the frame of a caller that is gone. Every return address of the earlier
 * stack is still in its slot, and only the saved frame pointer differs.
 */
Test(guards, see_through_stale_return_addresses_in_an_alloca)
{
    const void *frames[2] = {0};
    unsigned coincidences = 0;
    for (size_t trial = 0; trial < 4 * 64; trial++) {
        size_t levels = 6 + trial % 4;
        size_t size = trial / 4;
        struct path paths[] = {
            {.hops = {{hops_lean[RECURSIVE], levels}, {hops_lean[ALLOCA], 0}, {end_plain, 0}}},
            {.hops = {{hops_lean[RECURSIVE], 0}, {hops_lean[ALLOCA], size}, {end_plain, 0}}},
        };
        probe_set_depth(4);
        for (volatile int i = 0; i < 2; i++)
            frames[i] = path_follow(&paths[i]).frame;
        coincidences += frames[0] == frames[1];
    }
    cr_assert_gt(coincidences, 0);
}

#ifdef CLT_FRAME_IS_COPY

static void end_by_size(struct path *path)
{
    static void (*volatile const ends[])(struct capture *, unsigned) = {probe_capture,
                                                                        probe_capture_large};
    ends[HOP_SIZE(path)](&path->capture, path->function);
    STAY(path);
}

/* One call reaches two functions of ours. The frame of the second covers the callers of the first.
 */
Test(guards, tell_apart_a_deep_small_frame_and_a_shallow_large_one)
{
    const void *frames[2] = {0};
    unsigned coincidences = 0;
    for (size_t size = 0; size < 160; size++) {
        struct path paths[] = {
            {.hops = {{hops_lean[ALLOCA], size}, {hops_lean[PLAIN], 0}, {end_by_size, 0}}},
            {.hops = {{hops_lean[TWIN], 0}, {end_by_size, 1}}},
        };
        probe_set_depth(2);
        for (volatile int i = 0; i < 2; i++)
            frames[i] = path_follow(&paths[i]).frame;
        coincidences += frames[0] == frames[1];
    }
    cr_assert_gt(coincidences, 0);
}

#endif

static char *fiber_stack;

static void hop_given_fiber(struct path *path)
{
    path_continue_on(path, fiber_stack, HOP_SIZE(path));
}

/* A short stack has its innermost frame where a long one had, and nothing is mapped above it. */
Test(guards, are_not_read_beyond_the_end_of_a_shorter_stack)
{
    const size_t half = 256 << 10;
    fiber_stack = mmap(NULL, 2 * half, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    /* It gives both innermost frames one alignment, whatever a sanitizer does to the others. */
    const struct hop aligner = {hops_lean[REALIGNED], 0};
    struct path shorter = {.hops = {{hop_given_fiber, half}, aligner, {end_plain, 0}}};
    struct path longer = {
        .hops = {{hop_given_fiber, half}, {hops_lean[LARGE], 0}, aligner, {end_plain, 0}},
    };
    const char *target = path_follow(&shorter).frame;
    longer.hops[0].size += target - (const char *)path_follow(&longer).frame;

    shorter.function = longer.function = 1;
    cr_assert_eq(path_follow(&longer).frame, target);
    cr_assert_eq(mprotect(fiber_stack + half, half, PROT_NONE), 0);
    cr_assert_eq(path_follow(&shorter).frame, target);
}

/* Makes `path` the Nth of 2^`levels` that have frames at the same addresses. */
static void choose_callers(struct path *path, unsigned levels, unsigned n)
{
    for (unsigned i = 0; i < levels; i++)
        path->hops[i] = (struct hop){hops_unoptimized[TWIN], n >> i & 1};
}

Test(guards, tell_apart_a_thousand_callers_of_one_helper)
{
    static const struct clt_ledger_site *sites[1024];
    struct path path = {.hops = {[10] = {hops_lean[PLAIN], 0}, {end_plain, 0}}};
    unsigned misses = 0;
    probe_set_depth(12);
    for (volatile unsigned round = 0; round < 4 * 1024; round++) {
        choose_callers(&path, 10, round);
        struct capture capture = path_follow(&path);
        if (round < 1024)
            sites[round] = capture.site;
        misses += capture.site != sites[round % 1024] || (round >= 3 * 1024 && !capture.was_cached);
    }
    cr_assert_neq(sites[0], sites[1]);
    cr_assert_eq(misses, CACHES ? 0 : 1024);
}

static void end_unchecked(struct path *path)
{
    path->capture = (struct capture){.site = probe_capture_unchecked(path->function)};
}

Test(guards, take_bounded_memory)
{
    struct path path = {.hops = {{hops_framed[RECURSIVE], 300}, {end_unchecked, 0}}};
    probe_set_depth(CLT_STACK_DEPTH_MAX);
    for (path.function = 0; path.function < 1500; path.function++) {
        path.hops[0].size = 300 + path.function;
        path_follow(&path);
    }
    cr_assert(!CACHES || probe_cache_size() == CLT_STACK_CACHE_MAX);

    path.hops[1].function = end_plain;
    cr_assert_eq(path_follow_twice(&path).site->depth, CLT_STACK_DEPTH_MAX);
    cr_assert_eq(path.capture.was_cached, CACHES);
}

Test(guards, too_many_to_keep_still_give_the_right_stack)
{
    static struct path path;
    for (unsigned i = 0; i < PATH_HOPS_MAX - 1; i++)
        path.hops[i] = (struct hop){i % 8 ? hops_lean[REALIGNED] : hop_probe, 0};
    path.hops[PATH_HOPS_MAX - 1].function = end_plain;
    probe_set_depth(CLT_STACK_DEPTH_MAX);
    cr_assert_eq(path_follow_twice(&path).site->depth, CLT_STACK_DEPTH_MAX);
}
