/* Lets go of the descriptors that the command inherited for the program. */
#include "cli/supervise/descriptors.h"

#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/options/parse.h"

static bool is_output(int descriptor, const struct clt_options *options)
{
    struct stat held, named;
    if (fstat(descriptor, &held) != 0)
        return false;
    for (const struct clt_option *option = clt_option_table; option->name; option++) {
        const char *path =
            clt_option_is_output(option) ? *(char **)clt_option_field(option, options) : NULL;
        if (path && stat(path, &named) == 0 && named.st_dev == held.st_dev &&
            named.st_ino == held.st_ino)
            return true;
    }
    return false;
}

/* The command's own descriptors all close on exec, which an inherited one cannot. */
static bool is_the_programs(int descriptor, const struct clt_options *options)
{
    return descriptor != STDERR_FILENO && fcntl(descriptor, F_GETFD) == 0 &&
           !is_output(descriptor, options);
}

void clt_descriptors_release(const struct clt_options *options)
{
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    DIR *all = opendir("/proc/self/fd");
    for (const struct dirent *entry; all && (entry = readdir(all));) {
        int descriptor = (int)strtol(entry->d_name, NULL, 10);
        if (!isdigit((unsigned char)*entry->d_name) || !is_the_programs(descriptor, options))
            continue;
        if (descriptor > STDERR_FILENO)
            close(descriptor);
        else
            dup2(nothing, descriptor);
    }
    if (all)
        closedir(all);
    close(nothing);
}
