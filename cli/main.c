/* The cltrack command. */
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands/commands.h"
#include "core/channel/message.h"

/*
 * A file of ours must not take the number of a standard descriptor that was closed. The stand-ins
 * close on exec, so the program finds things as they were.
 */
static void fill_standard_descriptors(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0 && open("/dev/null", O_RDWR | O_CLOEXEC) < 0)
            return;
    }
}

int main(int argc, char **argv)
{
    fill_standard_descriptors();
    if (argc < 1)
        return CLT_STATUS_USAGE;
    /* The library, cltrack.bash and the build use these three flags, which --help leaves out. */
    if (argc > 1 && strcmp(argv[1], CLT_REPORTER_FLAG) == 0)
        return clt_reporter_main(argc == 4 ? argv[2] : NULL, argv[argc - 1]);
    if (argc > 2 && strcmp(argv[1], "--complete") == 0)
        clt_command_complete(&clt_run_command, argv + 2);
    else if (argc == 2 && strcmp(argv[1], "--manual") == 0)
        clt_command_print_manual(&clt_run_command);
    else
        return clt_command_main(&clt_run_command, argv);
    return clt_stdout_written(fflush(stdout) == 0) ? CLT_STATUS_OK : CLT_STATUS_FAILED;
}
