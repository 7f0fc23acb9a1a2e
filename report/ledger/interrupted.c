/* Reads each thread's word: see registry/store/inside.h. */
#include "report/ledger/interrupted.h"

#include "report/ledger/holdup.h"
#include "report/ledger/sites.h"

static void add_thread(const struct clt_ledger_thread *thread, void *user)
{
    const struct clt_ledger_source *source = user;
    unsigned function = clt_inside_function(thread->inside);
    if (function >= CLT_FUNCTION_COUNT)
        return;
    uint64_t place = thread->inside >> CLT_INSIDE_SHIFT;
    struct clt_report_finding finding =
        clt_finding_blank(CLT_FINDING_INTERRUPTED_CALL, CLT_NO_KIND);
    finding.count = 1;
    finding.stacks[CLT_ROLE_USED] = thread->inside & CLT_INSIDE_HAS_SITE
                                        ? clt_backtrace_of_site(source->reader, (clt_ref)place)
                                        : clt_backtrace_of_return(source->reader, function, place);
    finding.stacks[CLT_ROLE_INJECTED] = source->process->injected;
    clt_holdup_explain(&finding, source->reader, thread);
    clt_finding_add_process(clt_report_absorb(source->report, &finding), source->process->index);
}

void clt_interrupted_collect(struct clt_ledger_source source)
{
    clt_reader_each_thread(source.reader, add_thread, &source);
}
