/* Writes the carrier that stands in for a vendor's libOpenCL.so. */
#include "cli/supervise/stand_in.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/support/elf_file.h"
#include "cli/support/find_file.h"
#include "cli/support/install.h"
#include "config.h"
#include "report/formats/text_format.h"
#include "report/support/file.h"
#include "report/support/table.h"
#include "report/support/xalloc.h"

/* By this name, the library's search for the real loader knows the file for its own. */
#define CARRIER_FILE "libcltrack.so.stand-in"

static bool add_to_set(const char *symbol, void *set)
{
    clt_table_add(set, symbol, strlen(symbol));
    return false;
}

static bool is_missing(const char *symbol, void *set)
{
    return !clt_table_find(set, symbol, strlen(symbol));
}

static bool would_hide(struct clt_elf *loader)
{
    char *path = clt_install_path(CLT_LIBRARY_FILE);
    struct clt_elf *library = path ? clt_elf_open(path) : NULL;
    free(path);
    if (!library)
        return false;
    /* Linkers add these to any file. */
    static const char *const added[] = {"_init", "_fini", "_end", "_edata", "__bss_start"};
    struct clt_table covered = {0};
    for (size_t index = 0; index < sizeof added / sizeof *added; index++)
        add_to_set(added[index], &covered);
    clt_elf_any_export(library, add_to_set, &covered);
    bool hides = clt_elf_any_export(loader, is_missing, &covered);
    clt_table_clear(&covered);
    clt_elf_close(library);
    return hides;
}

/* A new folder of the user's own below `parent`, which it frees; or NULL. */
static char *make_below(char *parent, const char *name)
{
    char *folder = parent ? clt_xasprintf("%s/%s", parent, name) : NULL;
    struct stat status;
    if (folder && ((mkdir(folder, S_IRWXU) != 0 && errno != EEXIST) || stat(folder, &status) != 0 ||
                   status.st_uid != geteuid() || access(folder, W_OK) != 0)) {
        free(folder);
        folder = NULL;
    }
    free(parent);
    return folder;
}

/*
 * The folder is on the search path of descendants that may outlive the command. So it is never
 * removed: another user could make it again, with a library of theirs.
 */
static char *make_folder(const char *loader, const char *name)
{
    uint64_t hash = 0;
    for (const char *at = loader; *at; at++)
        hash = hash * 1000003 + (unsigned char)*at;
    char *own_name = clt_xasprintf("%s-%016" PRIx64, name, hash);
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    char *folder = cache && *cache == '/' ? make_below(clt_xcheck(strdup(cache)), "")
                   : home && *home == '/' ? make_below(clt_xcheck(strdup(home)), ".cache")
                                          : NULL;
    folder = make_below(make_below(folder, "cltrack"), own_name);
    free(own_name);
    if (folder && !strpbrk(folder, ":;$"))
        return folder;
    free(folder);
    char temporary[] = P_tmpdir "/cltrack-stand-in-XXXXXX";
    return mkdtemp(temporary) ? clt_xcheck(strdup(temporary)) : NULL;
}

static bool write_carrier(const char *path, const char *loader_path, struct clt_elf *loader)
{
    struct clt_carrier carrier = {.needed = {CLT_LIBRARY_FILE, loader_path},
                                  .soname = "libOpenCL.so.1"};
    struct clt_symbol_version *versions = clt_elf_versions(loader, &carrier.version_count);
    carrier.versions = versions;
    size_t size = clt_carrier_size(&carrier);
    void *image = clt_xcalloc(1, size);
    clt_carrier_fill(image, &carrier);
    bool is_written = clt_file_write(path, image, size);
    free(image);
    free(versions);
    return is_written;
}

static char *install(const char *name, const char *loader_path, struct clt_elf *loader)
{
    char *folder = make_folder(loader_path, name);
    char *path = folder ? clt_xasprintf("%s/" CARRIER_FILE, folder) : NULL;
    char *link = folder ? clt_xasprintf("%s/%s", folder, name) : NULL;
    if (!folder || !write_carrier(path, loader_path, loader) ||
        (symlink(CARRIER_FILE, link) != 0 && errno != EEXIST)) {
        clt_print_error("cannot write a stand-in for '%s': %s; the program will not find that "
                        "file's own functions unless XDG_CACHE_HOME names a folder to write in",
                        loader_path, strerror(errno));
        free(path);
        path = NULL;
    }
    free(link);
    free(folder);
    return path;
}

char *clt_stand_in_for(const char *name, const char *program)
{
    char *loader_path = clt_find_library(name, program);
    struct clt_elf *loader = loader_path ? clt_elf_open(loader_path) : NULL;
    char *carrier = loader && would_hide(loader) ? install(name, loader_path, loader) : NULL;
    clt_elf_close(loader);
    free(loader_path);
    return carrier;
}
