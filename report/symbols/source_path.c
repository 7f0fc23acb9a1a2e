/* Joins, tidies and shortens the paths of source files, and finds those of Java. */
#include "report/symbols/source_path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "report/support/xalloc.h"
#include "report/symbols/backtrace.h"

/* Removes ".", "name/.." and doubled slashes in place. */
static void tidy(char *path)
{
    char *start = path + (*path == '/');
    char *end = start;
    size_t names = 0;
    for (const char *part = start; *part; part += *part == '/') {
        size_t length = strcspn(part, "/");
        bool is_up = length == 2 && strncmp(part, "..", 2) == 0;
        if (is_up && names > 0) {
            char *slash = memrchr(start, '/', end - start);
            end = slash ? slash : start;
            names--;
        } else if (length > 1 || (length == 1 && *part != '.')) {
            if (end > start)
                *end++ = '/';
            memmove(end, part, length);
            end += length;
            names += !is_up;
        }
        part += length;
    }
    *end = '\0';
}

const char *clt_path_below(const char *path, const char *folder)
{
    size_t length = folder ? strlen(folder) : 0;
    return length > 1 && strncmp(path, folder, length) == 0 && path[length] == '/'
               ? path + length + 1
               : NULL;
}

const char *clt_source_path_of_frame(const struct clt_source_frame *frame)
{
    static const char *const roots[] = {"src/main/java", "src/test/java", "src/main/kotlin",
                                        "src/main/scala", "src"};
    if (frame->language != CLT_LANGUAGE_JAVA || !frame->path)
        return frame->path;
    const char *found = NULL;
    for (size_t index = 0; !found && index < sizeof roots / sizeof *roots; index++) {
        char *candidate = clt_xasprintf("%s/%s", roots[index], frame->path);
        found = access(candidate, F_OK) == 0 ? clt_text_intern(candidate) : NULL;
        free(candidate);
    }
    return found ? found : frame->path;
}

struct clt_source_path clt_source_path(const char *build_folder, const char *file)
{
    if (!file || !*file)
        return (struct clt_source_path){NULL, NULL};
    bool is_whole = *file == '/' || !build_folder || clt_path_below(file, build_folder);
    char *full = is_whole ? clt_xcheck(strdup(file)) : clt_xasprintf("%s/%s", build_folder, file);
    tidy(full);

    char folder[PATH_MAX];
    const char *shown = clt_path_below(full, getcwd(folder, sizeof folder));
    if (!shown)
        shown = clt_path_below(full, build_folder);
    struct clt_source_path source = {clt_text_intern(shown ? shown : full), clt_text_intern(full)};
    free(full);
    return source;
}
