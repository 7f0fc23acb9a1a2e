/* The options of the tracked process, from its environment. */
#include "core/options/parse.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

void clt_options_load(void)
{
    /* Read once: a forked child keeps the options and the folder that its parent started with. */
    static struct clt_options given;
    static char *directory;
    static bool is_read;

    int saved_errno = errno;
    if (!is_read) {
        is_read = true;
        given = clt_default_options;
        directory = getcwd(NULL, 0);
        clt_options_parse(&given, secure_getenv(CLT_OPTIONS_VARIABLE), CLT_OPTIONS_VARIABLE ": ");
        clt_options_parse(&given, secure_getenv(CLT_RUN_OPTIONS_VARIABLE),
                          CLT_RUN_OPTIONS_VARIABLE ": ");
    }
    clt_options_clear(&clt_options);
    clt_options_resolve(&clt_options, &given, getpid(), directory);
    errno = saved_errno;
}
