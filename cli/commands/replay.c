/* `cltrack replay`: hands over to the program that has babeltrace2 and the observers in it. */
#include "cli/commands/replay.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/support/install.h"
#include "config.h"
#include "report/formats/text_format.h"
#include "trace/built.h"
#include "trace/names.h"

static int hand_over(char **argv)
{
    if (!CLT_TRACING_IS_BUILT) {
        clt_print_error("replay: this cltrack was built without babeltrace2; install "
                        "libbabeltrace2-dev, and build it again");
        return CLT_STATUS_USAGE;
    }
    char *path = clt_install_path(CLT_MODULE_FOLDER "/" CLT_TRACE_REPLAY_FILE);
    if (path) {
        argv[0] = path;
        execv(path, argv);
        clt_print_error("replay: cannot run '%s': %s", path, strerror(errno));
    }
    free(path);
    return CLT_STATUS_USAGE;
}

const struct clt_command clt_replay_command = {
    .name = "replay",
    .summary = "rebuild a report from a trace, or run observers on it",
    .synopsis = "[OPTION...] FOLDER",
    .description =
        "Reads a trace that --trace recorded, gives its events to observer plug-ins, and\n"
        "rebuilds the report of the run.",
    .notes = "--object and --calls print to standard output, in place of the text report.\n"
             "Otherwise the status is 23 if the report has errors.",
    .flags = &own_flags,
    .operands = CLT_OPERANDS_FOLDER,
    .operand_error = "replay needs one folder, that of a trace",
    .hand_over = hand_over,
};
