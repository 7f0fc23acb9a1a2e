/* The options of the tracked process: the program's own, and over them its environment's. */
#include "core/options/parse.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/log.h"

#define PROGRAM_ORIGIN "clt_configure: "

static char *programs; /* all that clt_configure has accepted, or NULL */
static bool is_read;

static void read_all(struct clt_options *given, bool has_command)
{
    *given = clt_default_options;
    clt_options_parse(given, programs, PROGRAM_ORIGIN);
    if (has_command || !given->ignore_environment) {
        clt_options_parse(given, secure_getenv(CLT_OPTIONS_VARIABLE), CLT_OPTIONS_VARIABLE ": ");
        clt_options_parse(given, secure_getenv(CLT_RUN_OPTIONS_VARIABLE),
                          CLT_RUN_OPTIONS_VARIABLE ": ");
    }
    given->silent &= !has_command;
}

/* A bad option may stand before `silent`, so this has to be known before any is named. */
static void mute_if_silent(bool has_command)
{
    struct clt_options given;
    clt_log_mute(true);
    read_all(&given, has_command);
    clt_log_mute(given.silent);
    clt_options_clear(&given);
}

static bool is_good(const char *text)
{
    struct clt_options given = clt_default_options, resolved = clt_default_options;
    bool good = clt_options_parse(&given, text, PROGRAM_ORIGIN) &&
                clt_options_resolve(&resolved, &given, getpid(), "/");
    clt_options_clear(&given);
    clt_options_clear(&resolved);
    return good;
}

int clt_options_add(const char *text, bool has_command)
{
    if (is_read) {
        clt_log(PROGRAM_ORIGIN "the options are in use already; call it before any OpenCL call");
        return EBUSY;
    }
    char *all;
    if (asprintf(&all, "%s:%s", programs ? programs : "", text ? text : "") < 0)
        return ENOMEM;
    mute_if_silent(has_command);
    if (!is_good(all)) {
        free(all);
        return EINVAL;
    }
    free(programs);
    programs = all;
    mute_if_silent(has_command);
    return 0;
}

void clt_options_load(bool has_command)
{
    /* Read once: a forked child keeps the options and the folder that its parent started with. */
    static struct clt_options given;
    static char *directory;

    int saved_errno = errno;
    if (!is_read) {
        is_read = true;
        directory = getcwd(NULL, 0);
        mute_if_silent(has_command);
        read_all(&given, has_command);
    }
    clt_options_clear(&clt_options);
    clt_options_resolve(&clt_options, &given, getpid(), directory);
    errno = saved_errno;
}
