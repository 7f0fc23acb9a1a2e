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

void clt_holdup_explain(struct clt_report_finding *finding, struct clt_reader *reader,
                        const struct clt_ledger_thread *thread)
{
    if (thread->blocked_in != clt_inside_function(thread->inside) + 1)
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
