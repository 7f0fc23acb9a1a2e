/* Picks the holdup that explains a wait best, among those whose gate has not opened since. */
#include "report/ledger/holdup.h"

#include "report/ledger/sites.h"

/* From the weakest: many drivers run commands that nobody has flushed. */
enum cause {
    UNKNOWN,
    UNFLUSHED,
    UNSET,
    ABANDONED,
};

static const char *const causes[] = {
    [UNFLUSHED] = "it depends on a command in another queue, and that queue has not been flushed "
                  "since: call clFlush on it before the wait",
    [UNSET] = "it depends on a user event that has not been set",
    [ABANDONED] = "it depends on a user event that was released before it was set",
};

static enum cause cause_of(struct clt_reader *reader, uint64_t shut)
{
    struct clt_gate gate;
    if (!shut || !clt_reader_read(reader, clt_shut_gate(shut), &gate, sizeof gate) ||
        gate.opened != (uint32_t)shut)
        return UNKNOWN;
    if (gate.state == CLT_GATE_ABANDONED)
        return ABANDONED;
    return gate.state == CLT_GATE_UNSET ? UNSET : UNFLUSHED;
}

/* Any release may be the one that ends a context which the program no longer holds. */
static void explain_release(struct clt_report_finding *finding, struct clt_reader *reader)
{
    struct clt_summary summary = clt_reader_summary(reader);
    uint64_t context = clt_reader_state(reader, summary.abandoned_in);
    enum clt_phase phase = clt_state_phase(context);
    if ((phase != CLT_PHASE_KEPT_ALIVE && phase != CLT_PHASE_DYING) ||
        clt_state_generation(context) != summary.abandoned_generation ||
        cause_of(reader, summary.abandoned.shut) != ABANDONED)
        return;
    finding->cause = clt_text_intern("a user event was released before it was set, and some "
                                     "drivers wait for it in the release that ends its context");
    finding->stacks[CLT_ROLE_OTHER] = clt_backtrace_of_site(reader, summary.abandoned.site);
}

void clt_holdup_explain(struct clt_report_finding *finding, struct clt_reader *reader,
                        const struct clt_ledger_thread *thread)
{
    unsigned function = clt_inside_function(thread->inside);
    if (clt_function_releases(function))
        explain_release(finding, reader);
    if (thread->blocked_in != function + 1)
        return;
    enum cause best = UNKNOWN;
    for (unsigned i = 0; i < thread->holdups.count && i < CLT_HOLDUPS; i++) {
        const struct clt_holdup *holdup = &thread->holdups.items[i];
        enum cause cause = cause_of(reader, holdup->shut);
        if (cause <= best)
            continue;
        best = cause;
        finding->cause = clt_text_intern(causes[cause]);
        finding->stacks[CLT_ROLE_OTHER] = clt_backtrace_of_site(reader, holdup->site);
    }
}
