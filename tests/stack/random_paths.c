/*
 * Seeded random paths, each compared with the plain unwinder. STACK_SEED and STACK_ROUNDS in the
 * environment choose another seed and a longer run.
 */
#include <criterion/criterion.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>

#include "path.h"

#define POOL_SIZE 12
#define LENGTH 10
#define COUNT(array) (sizeof(array) / sizeof *(array))

TestSuite(random_paths, .init = probe_start);

static unsigned long setting(const char *name, unsigned long usual)
{
    const char *text = getenv(name);
    return text ? strtoul(text, NULL, 10) : usual;
}

/* Each plug-in takes the address that the one before it had. */
static void hop_passing_plugin(struct path *path)
{
    static const char *const files[] = {
        PLUGIN_FOLDER "/libstack_plugin_200_sha1.so",
        PLUGIN_FOLDER "/libstack_plugin_600_sha1.so",
        PLUGIN_FOLDER "/libstack_plugin_200_none.so",
        PLUGIN_FOLDER "/libstack_plugin_600_none.so",
    };
    void *plugin = dlopen(files[HOP_SIZE(path) % COUNT(files)], RTLD_NOW);
    if (!plugin)
        cr_assert_fail("%s", dlerror());
    ((hop_function *)dlsym(plugin, "plugin_hop"))(path);
    dlclose(plugin);
}

struct plan {
    unsigned long rounds;
    hop_function *const *detours;
    size_t detour_count;
    unsigned short seed[3];
    bool has_few_shapes;
    unsigned long cached;
    unsigned long unwound;
};

static struct hop random_hop(struct plan *plan)
{
    static hop_function *const *const styles[] = {hops_lean, hops_framed, hops_unoptimized};
    size_t size = nrand48(plan->seed) % 4;
    if (plan->detour_count && nrand48(plan->seed) % 12 == 0)
        return (struct hop){plan->detours[nrand48(plan->seed) % plan->detour_count], size};
    if (plan->has_few_shapes)
        return (struct hop){hops_lean[nrand48(plan->seed) % 2 ? ALLOCA : RECURSIVE], size};
    hop_function *const *style = styles[nrand48(plan->seed) % COUNT(styles)];
    return (struct hop){style[nrand48(plan->seed) % SHAPE_COUNT], size};
}

/* Near misses are what fools a cache. A swap keeps the innermost frame at its address. */
static void mutate(struct plan *plan, struct path *path)
{
    struct hop *one = &path->hops[nrand48(plan->seed) % LENGTH];
    struct hop *other = &path->hops[nrand48(plan->seed) % LENGTH];
    struct hop former = *one;
    switch (nrand48(plan->seed) % 10) {
    case 0:
        *one = random_hop(plan);
        break;
    case 1:
        *one = *other;
        *other = former;
        break;
    case 2:
        one->size = other->size;
        other->size = former.size;
        break;
    case 3:
        path->function = nrand48(plan->seed) % 2;
        path->hops[LENGTH].function = nrand48(plan->seed) % 16 ? end_plain : end_realigned;
        break;
    default:
        break;
    }
}

static void *wander(void *data)
{
    struct plan *plan = data;
    struct path *pool = calloc(POOL_SIZE, sizeof *pool);
    for (struct path *path = pool; path < pool + POOL_SIZE; path++) {
        for (unsigned i = 0; i < LENGTH; i++)
            path->hops[i] = random_hop(plan);
        path->hops[LENGTH].function = end_plain;
    }
    for (unsigned long round = 0; round < plan->rounds; round++) {
        struct path *path = &pool[round / 8 % POOL_SIZE];
        do
            mutate(plan, path);
        while (nrand48(plan->seed) % 3 == 0);
        struct capture capture = path_follow(path);
        if (!capture.site)
            cr_assert_fail("round %lu gave no site", round);
        plan->cached += capture.was_cached;
        plan->unwound += capture.was_unwound;
    }
    free(pool);
    return NULL;
}

static struct plan make_plan(unsigned stream, unsigned long share)
{
    return (struct plan){
        .seed = {stream, setting("STACK_SEED", 1), 0},
        .rounds = setting("STACK_ROUNDS", 6000) / share,
    };
}

Test(random_paths, of_compiled_frames_match_and_often_hit)
{
    struct plan plan = make_plan(0, 1);
    wander(&plan);
    cr_assert(!CACHES || plan.cached > plan.rounds / 3, "only %lu hits", plan.cached);
}

/* These often leave an old return address just where a cached stack expects one. */
Test(random_paths, of_allocas_and_recursion_alone_match)
{
    struct plan plan = make_plan(5, 1);
    plan.has_few_shapes = true;
    probe_set_depth(6);
    wander(&plan);
    cr_assert(!CACHES || plan.cached > plan.rounds / 3, "only %lu hits", plan.cached);
}

Test(random_paths, with_signals_fibers_and_passing_plugins_match)
{
    static hop_function *const detours[] = {
        hop_signal,   hop_fiber,     hop_libc,           hop_probe,          hop_odd_rule,
        hop_unlisted, hop_generated, hop_passing_plugin, hop_passing_plugin,
    };
    struct plan plan = make_plan(1, 1);
    plan.detours = detours;
    plan.detour_count = COUNT(detours);
    wander(&plan);
    cr_assert(!CACHES || plan.cached > plan.rounds / 4, "only %lu hits", plan.cached);
    cr_assert_gt(plan.unwound, 0);
}

Test(random_paths, cut_to_any_depth_match)
{
    static const unsigned depths[] = {0, 1, 2, 5, 9, 1000};
    for (unsigned i = 0; i < COUNT(depths); i++) {
        struct plan plan = make_plan(2, 12);
        probe_set_depth(depths[i]);
        wander(&plan);
        cr_assert(!CACHES || plan.cached > plan.rounds / 3, "only %lu hits", plan.cached);
    }
}

/* The second wave inherits the caches of the first. */
Test(random_paths, on_many_threads_match)
{
    for (int wave = 0; wave < 2; wave++) {
        struct plan plans[4];
        pthread_t threads[COUNT(plans)];
        for (unsigned i = 0; i < COUNT(plans); i++) {
            plans[i] = make_plan(3 + i / 2, 12);
            cr_assert_eq(pthread_create(&threads[i], NULL, wander, &plans[i]), 0);
        }
        for (unsigned i = 0; i < COUNT(plans); i++) {
            pthread_join(threads[i], NULL);
            cr_assert(!CACHES || plans[i].cached > 0);
        }
    }
}
