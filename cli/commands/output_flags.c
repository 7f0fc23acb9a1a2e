/* Sends a subcommand's result where --output says. */
#include "cli/commands/output_flags.h"

#include <errno.h>

#include "cli/support/status.h"

bool clt_output_deliver(struct clt_output output, const char *path,
                        const struct clt_options *options)
{
    if (path)
        return clt_output_save(output, path);
    output.text_flags = options->quiet ? CLT_TEXT_QUIET : 0;
    return clt_stdout_written(clt_output_print(output, stdout) || errno == EPIPE);
}
