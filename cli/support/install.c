/* Finds the library's folder. */
#include "cli/support/install.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "config.h"
#include "report/formats/text_format.h"
#include "report/support/xalloc.h"

static const char *library_folder(void)
{
    static char *folder;
    if (folder)
        return folder;

    char *self = realpath("/proc/self/exe", NULL);
    if (!self)
        self = realpath((const char *)getauxval(AT_EXECFN), NULL);
    if (!self) {
        clt_print_error("cannot find my own executable: %s; is /proc mounted?", strerror(errno));
        return NULL;
    }
    *strrchr(self, '/') = '\0';
    char *roundabout = clt_xasprintf("%s/" CLT_BIN_TO_LIB, self);
    free(self);
    folder = realpath(roundabout, NULL);
    if (folder)
        free(roundabout);
    else
        folder = roundabout;
    return folder;
}

char *clt_install_path(const char *name)
{
    const char *folder = library_folder();
    if (!folder)
        return NULL;
    char *path = clt_xasprintf("%s/%s", folder, name);
    if (access(path, R_OK) == 0)
        return path;
    clt_print_error(
        "cannot read '%s': %s; install cltrack again, or move its whole prefix together", path,
        strerror(errno));
    free(path);
    return NULL;
}

char *clt_install_list_path(const char *name)
{
    static int folder = -1;
    char *path = clt_install_path(name);
    if (!path || !strpbrk(path, ":;$"))
        return path;
    free(path);

    if (folder < 0)
        folder = open(library_folder(), O_PATH | O_DIRECTORY | O_CLOEXEC);
    path = clt_xasprintf("/proc/%d/fd/%d/%s", getpid(), folder, name);
    if (access(path, R_OK) == 0)
        return path;
    clt_print_error("the dynamic linker cannot search '%s', and /proc gives no other way to it; "
                    "install cltrack in a path without ':', ';' or '$'",
                    library_folder());
    free(path);
    return NULL;
}
