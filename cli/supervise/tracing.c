/* The LTTng session of a run with --trace, which the program trace/record holds for the command. */
#include "cli/supervise/tracing.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/support/install.h"
#include "config.h"
#include "report/formats/text_format.h"
#include "report/support/xalloc.h"
#include "trace/built.h"
#include "trace/names.h"

/* How long a process waits for the daemon before it runs untraced. LTTng's own 3 s can be short. */
#define REGISTER_MILLISECONDS "60000"

static pid_t recorder;
static int connection = -1; /* to the recorder */

/* False with errno, which is ENOTEMPTY for a folder in use. */
static bool make_empty_folder(const char *path)
{
    if (mkdir(path, 0777) == 0)
        return true;
    DIR *folder = errno == EEXIST ? opendir(path) : NULL;
    if (!folder)
        return false;
    const struct dirent *entry = readdir(folder);
    while (entry && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0))
        entry = readdir(folder);
    bool is_empty = !entry;
    closedir(folder);
    errno = ENOTEMPTY;
    return is_empty && access(path, W_OK) == 0;
}

static bool prepare_folder(const char *path)
{
    if (make_empty_folder(path))
        return true;
    clt_print_error("trace: cannot record into '%s': %s; %s", path, strerror(errno),
                    errno == ENOENT ? "make the folder above it first"
                                    : "name a new or empty folder, with %p for one to each run");
    return false;
}

/* In a session of its own, so that Ctrl-C and a hang-up leave it to clean up. */
static int spawn_recorder(char **arguments, int input)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    int error = posix_spawn(&recorder, arguments[0], &files, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

static bool start_recorder(char *folder, char *run)
{
    char *path = clt_install_path(CLT_MODULE_FOLDER "/" CLT_TRACE_RECORDER_FILE);
    if (!path)
        return false;
    int ends[2];
    int error = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0 ? 0 : errno;
    if (!error) {
        error = spawn_recorder((char *[]){path, folder, run, NULL}, ends[1]);
        connection = ends[0];
        close(ends[1]);
    }
    if (error)
        clt_print_error("trace: cannot run '%s': %s", path, strerror(error));
    free(path);
    return !error;
}

bool clt_tracing_start(const struct clt_options *options, struct clt_environment *environment,
                       pid_t program)
{
    if (!CLT_RECORDING_IS_BUILT) {
        clt_print_error("trace: this cltrack was built without LTTng; install liblttng-ust-dev and "
                        "liblttng-ctl-dev, and build it again");
        return false;
    }
    uint32_t number = (uint32_t)program;
    (void)!getrandom(&number, sizeof number, GRND_NONBLOCK);
    char run[16];
    snprintf(run, sizeof run, "%u", number | 1);
    if (!prepare_folder(options->trace) || !start_recorder(options->trace, run))
        return false;

    char home[PATH_MAX] = "";
    if (TEMP_FAILURE_RETRY(recv(connection, home, sizeof home - 1, 0)) <= 0) {
        clt_print_error("trace: there is no LTTng session, so the program is not run");
        close(connection);
        return false;
    }
    if (home[0])
        clt_environment_set(environment, "LTTNG_HOME", home);
    clt_environment_set(environment, CLT_TRACE_RUN_VARIABLE, run);
    clt_environment_set(environment, "LTTNG_UST_ALLOW_BLOCKING", "1");
    clt_environment_set(environment, "LTTNG_UST_REGISTER_TIMEOUT", REGISTER_MILLISECONDS);
    return true;
}

bool clt_tracing_stop(void)
{
    struct clt_recording_end end = {0};
    shutdown(connection, SHUT_WR);
    if (TEMP_FAILURE_RETRY(recv(connection, &end, sizeof end, 0)) != sizeof end)
        clt_print_error("trace: the recorder was killed, so the trace may be incomplete, and its "
                        "session may remain; 'lttng list' shows that");
    close(connection);
    if (!end.lingers)
        waitpid(recorder, NULL, 0);
    return end.is_whole;
}
