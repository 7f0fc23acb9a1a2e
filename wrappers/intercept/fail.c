/* Chooses the call that is made to fail. */
#include "wrappers/intercept/fail.h"

#include "core/log.h"
#include "core/options/options.h"
#include "wrappers/intercept/call_flags.h"

static int chosen_function = -1;
static unsigned long calls;
static bool site_has_failed;
static bool has_complained;

static bool is_waiting(void)
{
    return (clt_options.fail_site && !clt_load_ordered(site_has_failed)) ||
           (clt_load(chosen_function) >= 0 && clt_load_ordered(calls) < clt_options.fail_nth);
}

/* The gap stands from the start, so that it is there however the process ends. */
static void note_whether_waiting(void)
{
    if (is_waiting())
        clt_ledger_note_gap(CLT_GAP_FAIL_UNREACHED);
    /* Asked again, since another thread may have made the call meanwhile. */
    if (!is_waiting())
        clt_ledger_clear_gap(CLT_GAP_FAIL_UNREACHED);
}

void clt_fail_start(void)
{
    for (unsigned function = 0; clt_options.fail_site && function < CLT_FUNCTION_COUNT; function++)
        if (clt_function_creates(function))
            clt_call_flags_set(function, CLT_CALL_FLAG_FAIL, true);

    const char *name = clt_options.fail_function;
    int function = name ? clt_function_find(name) : -1;
    if (function >= 0 && clt_function_can_fail(function)) {
        clt_store(chosen_function, function);
        clt_call_flags_set(function, CLT_CALL_FLAG_FAIL, true);
    } else if (name && !clt_exchange(has_complained, true)) {
        clt_log("fail: '%s' is not an OpenCL function that can fail, so no call is failed; name "
                "one such as clCreateBuffer@3",
                name);
    }
    note_whether_waiting();
}

static bool is_chosen_site(struct clt_call call)
{
    if (!clt_options.fail_site || clt_load(site_has_failed))
        return false;
    clt_ref site = clt_call_site(call);
    return site &&
           ((const struct clt_ledger_site *)clt_ledger_at(site))->hash == clt_options.fail_site &&
           !clt_exchange(site_has_failed, true);
}

bool clt_fail_now(struct clt_call call)
{
    bool is_nth = (int)call.function == clt_load(chosen_function) &&
                  clt_add(calls, 1) == clt_options.fail_nth;
    if (!is_nth && !is_chosen_site(call))
        return false;
    clt_track_injected(call);
    note_whether_waiting();
    return true;
}
