/* Searches the paths of exec and of the dynamic linker. */
#include "cli/support/find_file.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/support/elf_file.h"
#include "core/linker_cache.h"
#include "report/support/xalloc.h"

#define SYSTEM_FOLDERS "/lib64:/usr/lib64:/lib:/usr/lib"

extern const Elf64_Ehdr __ehdr_start __attribute__((visibility("hidden")));

static char *path_in(const char *folder, const char *name, const char *origin)
{
    static const char *const spellings[] = {"$ORIGIN", "${ORIGIN}"};
    for (size_t index = 0; origin && index < sizeof spellings / sizeof *spellings; index++) {
        size_t length = strlen(spellings[index]);
        if (strncmp(folder, spellings[index], length) == 0)
            return clt_xasprintf("%s%s/%s", origin, folder + length, name);
    }
    return clt_xasprintf("%s/%s", *folder ? folder : ".", name);
}

/* Returns the first result of `take` that is not NULL. `list` and `origin` may be NULL. */
static char *search(const char *list, const char *name, const char *origin,
                    void *(*take)(const char *path))
{
    char *folders = list && *list ? clt_xcheck(strdup(list)) : NULL;
    char *found = NULL;
    for (char *rest = folders; rest && !found;) {
        char *path = path_in(strsep(&rest, ":"), name, origin);
        found = take(path);
        free(path);
    }
    free(folders);
    return found;
}

static void *take_program(const char *path)
{
    return access(path, X_OK) == 0 ? realpath(path, NULL) : NULL;
}

char *clt_find_program(const char *name)
{
    return strchr(name, '/') ? take_program(name)
                             : search(getenv("PATH"), name, NULL, take_program);
}

/* The last name stays as it is, since the library knows a loader by that. */
static void *take_library(const char *path)
{
    char *real = realpath(path, NULL);
    bool is_other = real && fnmatch("libcltrack.so*", basename(real), 0) != 0;
    struct clt_elf *file = is_other ? clt_elf_open(real) : NULL;
    bool fits = file && file->header.e_machine == __ehdr_start.e_machine;
    clt_elf_close(file);
    free(real);
    char *here = fits && *path != '/' ? getcwd(NULL, 0) : NULL;
    char *absolute = fits ? clt_xasprintf("%s%s%s", here ? here : "", here ? "/" : "", path) : NULL;
    free(here);
    return absolute;
}

char *clt_find_library(const char *name, const char *program)
{
    char *origin = clt_find_program(program);
    struct clt_elf *file = origin ? clt_elf_open(origin) : NULL;
    const char *late = file ? clt_elf_dynamic_text(file, DT_RUNPATH) : NULL;
    const char *early = file && !late ? clt_elf_dynamic_text(file, DT_RPATH) : NULL;
    if (origin)
        *strrchr(origin, '/') = '\0';
    const char *const lists[] = {early, getenv("LD_LIBRARY_PATH"), late};
    char *found = NULL;
    for (size_t index = 0; !found && index < sizeof lists / sizeof *lists; index++)
        found = search(lists[index], name, origin, take_library);
    if (!found)
        found = clt_linker_cache_search(name, take_library);
    clt_elf_close(file);
    free(origin);
    return found ? found : search(SYSTEM_FOLDERS, name, NULL, take_library);
}
