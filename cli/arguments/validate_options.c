/* Finds bad input before the program starts. */
#include "cli/arguments/validate_options.h"

#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/options/parse.h"
#include "model/names.h"
#include "report/formats/text_format.h"
#include "report/support/file.h"

#define PLUGIN_ENTRY "clt_plugin_init"

bool clt_check_output(const char *name, const char *path)
{
    if (!path || clt_file_can_write(path))
        return true;
    clt_print_error("%s: cannot write '%s': %s; %s", name, path, strerror(errno),
                    errno == ENOENT ? "make its folder first" : "choose another path");
    return false;
}

bool clt_check_suppressions(const char *path, struct clt_suppressions **suppressions)
{
    char *error = NULL;
    *suppressions = path ? clt_suppressions_load(path, &error) : NULL;
    if (!path || *suppressions)
        return true;
    clt_print_error("%s", error);
    free(error);
    return false;
}

bool clt_is_same_file(const char *one, const char *other)
{
    struct stat first;
    struct stat second;
    if (!one || !other || strncmp(one, "/dev/std", strlen("/dev/std")) == 0)
        return false;
    if (stat(one, &first) != 0 || stat(other, &second) != 0)
        return strcmp(one, other) == 0;
    return S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool is_path(const struct clt_option *option)
{
    return option->type == CLT_OPTION_INPUT || option->type == CLT_OPTION_OUTPUT;
}

static bool check_paths(const struct clt_options *options)
{
    bool good = true;
    for (const struct clt_option *option = clt_option_table; option->name; option++) {
        if (!is_path(option))
            continue;
        const char *path = *clt_option_path(options, option);
        /* The trace is a folder, which the session makes. */
        if (option->type == CLT_OPTION_OUTPUT && path != options->trace)
            good &= clt_check_output(option->name, path);
        for (const struct clt_option *other = option + 1; other->name; other++) {
            if (is_path(other) && clt_is_same_file(path, *clt_option_path(options, other))) {
                clt_print_error("%s and %s both name '%s'; give each its own file", option->name,
                                other->name, path);
                good = false;
            }
        }
    }
    return good;
}

static bool exports(Elf *elf, const char *wanted)
{
    for (Elf_Scn *section = elf_nextscn(elf, NULL); section; section = elf_nextscn(elf, section)) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header) || header.sh_type != SHT_DYNSYM)
            continue;
        Elf_Data *symbols = elf_getdata(section, NULL);
        GElf_Sym symbol;
        for (int index = 0; gelf_getsym(symbols, index, &symbol); index++) {
            const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
            if (name && symbol.st_shndx != SHN_UNDEF && strcmp(name, wanted) == 0)
                return true;
        }
    }
    return false;
}

/* The file is read and not loaded, since its constructors must run in the program only. */
static bool check_observer(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        clt_print_error("observer: cannot read '%s': %s; give the path of a plug-in", path,
                        strerror(errno));
        return false;
    }
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(file, ELF_C_READ, NULL);
    GElf_Ehdr header;
    const char *problem = NULL;
    if (!gelf_getehdr(elf, &header) || header.e_type != ET_DYN || gelf_getclass(elf) != ELFCLASS64)
        problem = "is not a 64-bit shared library; build it with -shared -fPIC";
    else if (header.e_shnum > 0 && !exports(elf, PLUGIN_ENTRY))
        problem = "does not export " PLUGIN_ENTRY "; define 'int " PLUGIN_ENTRY
                  "(void)', with C linkage and default visibility";
    if (problem)
        clt_print_error("observer: '%s' %s", path, problem);
    elf_end(elf);
    close(file);
    return !problem;
}

static bool check_fail(const char *name)
{
    int function = clt_function_find(name);
    if (function < 0)
        clt_print_error("fail: '%s' is no OpenCL function that cltrack knows; spell it as in the "
                        "headers, such as clCreateBuffer",
                        name);
    else if (!clt_function_can_fail((unsigned)function))
        clt_print_error("fail: %s has no way to return an error; choose another function", name);
    else
        return true;
    return false;
}

bool clt_check_options(const struct clt_options *given, long pid, struct clt_options *resolved,
                       struct clt_suppressions **suppressions)
{
    char *directory = getcwd(NULL, 0);
    bool good = clt_options_resolve(resolved, given, pid, directory);
    free(directory);

    good &= check_paths(resolved);
    good &= clt_check_suppressions(resolved->suppressions, suppressions);
    for (size_t index = 0; index < resolved->observer_count; index++)
        good &= check_observer(resolved->observers[index]);
    if (resolved->fail_function)
        good &= check_fail(resolved->fail_function);
    return good;
}
