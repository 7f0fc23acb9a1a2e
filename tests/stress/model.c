/* Short runs of the model-based test. scripts/soak makes the long ones. */
#include "tests/support/findings.h"

#include <cltrack/kinds.h>

#ifdef TEST_SANITIZED
#define CALLS "12000"
#else
#define CALLS "60000"
#endif

static long long figure(const struct run *run, const char *name)
{
    const char *found = strstr(run->out, text_format(" %s=", name));
    return found ? strtoll(strchr(found, '=') + 1, NULL, 10) : 0;
}

/* The program compares events and the registry as it goes. This compares the final report. */
static void check_model(const char *threads, const char *seed, const char *reuse,
                        const char *on_misuse)
{
    struct run *run = RUN(.program = "model", .arguments = LIST(CALLS, threads, seed),
                          .options = LIST("log-path=/dev/null", "stack-depth=2", on_misuse),
                          .environment = LIST(text_format("TEST_DRIVER_REUSE=%s", reuse)));
    assert_status(run, 23);
    long long total = 0;
    for (const char *const *id =
             LIST("leak", "double-release", "wrong-kind", "stale-argument", "kept-alive-use",
                  "abandoned-event", "context-mismatch", "bad-pointer");
         *id; id++)
        cr_assert_gt(figure(run, *id), 0, "no %s\n%s", *id, run->out);
    for (clt_finding_id id = 0; id < CLT_FINDING_COUNT; id++) {
        const char *name = clt_finding_name(id);
        /* The model does not predict these. Growth shows only when the run is slow. */
        if (id == CLT_FINDING_FAILED_CALL || id == CLT_FINDING_REPEATED_BUILD ||
            id == CLT_FINDING_GROWTH) {
            total += count_objects(run, name, NULL);
            continue;
        }
        cr_assert_eq(count_objects(run, name, NULL), figure(run, name), "%lld of %s reported\n%s",
                     count_objects(run, name, NULL), name, run->out);
        total += figure(run, name);
    }
    cr_assert_eq(count_objects(run, NULL, NULL), total);
}

Test(model, one_thread_with_reused_addresses)
{
    check_model("1", "1", "always", "on-misuse=pass");
}

Test(model, one_thread_whose_misuse_is_refused)
{
    check_model("1", "2", "never", "on-misuse=refuse");
}

Test(model, threads_that_reuse_each_others_addresses)
{
    check_model("6", "3", "always", "on-misuse=refuse");
}

Test(model, threads_that_use_dead_handles)
{
    check_model("6", "4", "never", "on-misuse=pass");
}
