/* `cltrack replay`: hands over to the program that has babeltrace2 and the observers in it. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands/commands.h"
#include "cli/support/install.h"
#include "config.h"
#include "report/formats/text_format.h"
#include "trace/built.h"
#include "trace/names.h"

int clt_replay_main(int argc, char **argv)
{
    (void)argc;
    if (!CLT_REPLAY_IS_BUILT) {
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
