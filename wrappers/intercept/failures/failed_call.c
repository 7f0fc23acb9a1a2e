/* Decides whether a failure is worth a finding, and asks each explainer for its cause. */
#include "wrappers/intercept/failures/failed_call.h"

#include <errno.h>

#include "registry/lifetime/kernel.h"
#include "wrappers/intercept/failures/causes.h"
#include "wrappers/intercept/failures/traits.h"

static void explain(struct clt_cause *cause, const void *failed)
{
    static clt_explainer *const explainers[] = {
        clt_explain_handles,  clt_explain_events,    clt_explain_allocation, clt_explain_sub_buffer,
        clt_explain_accesses, clt_explain_arguments, clt_explain_range,      clt_explain_program,
    };
    const char *start = cause->line.end;
    for (size_t i = 0; i < sizeof explainers / sizeof *explainers && !*start; i++)
        explainers[i](failed, cause);
}

static bool is_probing(const struct clt_failed_call *failed)
{
    const int16_t *errors = clt_failure_traits[clt_function_of(failed->arguments)].probing;
    for (size_t i = 0; i < CLT_PROBING_MAX; i++)
        if (errors[i] == failed->status)
            return !clt_is_unprofiled(failed);
    return false;
}

static void report(struct clt_call call, const struct clt_failed_call *failed)
{
    const void *kernel = clt_kernel_of(failed);
    const struct clt_arguments *arguments = kernel ? clt_kernel_look_up(kernel) : NULL;
    cl_int error = clt_failure_traits[call.function].gives_code ? failed->status : 0;
    clt_finding_report(call, &(struct clt_misuse){
                                 CLT_FINDING_FAILED_CALL, .label = arguments ? arguments->label : 0,
                                 .error = error, .explain = explain, .facts = failed});
}

void clt_call_failed(struct clt_call call, unsigned slot, const clt_call_event *arguments,
                     cl_int status)
{
    if (clt_slot_is_closed(slot))
        return;
    int program_errno = errno;
    struct clt_failed_call failed = {arguments, slot, status};
    if (!clt_finding_take_error(call) && !is_probing(&failed))
        report(call, &failed);
    clt_remember_failed_creation(call, &failed);
    errno = program_errno;
}
