/* The LTTng session of a run with --trace. */
#include "cli/tracing.h"

#include "report/words.h"

bool clt_tracing_start(struct clt_options *options, struct clt_environment *environment,
                       pid_t program)
{
    (void)environment;
    (void)program;
    clt_complain("cannot record '%s': this cltrack was built without LTTng", options->trace);
    return false;
}

bool clt_tracing_stop(void)
{
    return true;
}
