/*
 * Follows includes through the folders of the options. Drivers search those in different orders,
 * so every file that a name could mean counts. That also notices one that newly shadows another.
 */
#include "wrappers/objects/programs/headers.h"

#include <argz.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "wrappers/objects/programs/directives.h"
#include "wrappers/objects/programs/saved_format.h"

#define HEADERS_MAX 4096
#define SPACES " \t\n\v\f\r"

/* An argz vector: texts that follow each other in one block. */
struct texts {
    char *data;
    size_t size;
};

struct search {
    FILE *key;
    struct texts folders;
    struct texts headers; /* all that were found, each in its folder's real path */
    size_t header_count;
    const char *includer_folder;
};

static bool append(struct texts *texts, const char *text)
{
    return argz_add(&texts->data, &texts->size, text) == 0;
}

static const char *next(const struct texts *texts, const char *previous)
{
    return argz_next(texts->data, texts->size, previous);
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Cuts the next word out of `*rest`, without its double quotes. NULL at the end. */
static char *take_word(char **rest)
{
    char *word = *rest + strspn(*rest, SPACES);
    char *from = word, *end = word;
    if (!*word)
        return NULL;
    for (bool is_quoted = false; *from && (is_quoted || !strchr(SPACES, *from)); from++) {
        if (*from == '"')
            is_quoted = !is_quoted;
        else
            *end++ = *from;
    }
    *rest = from + (*from != '\0');
    *end = '\0';
    return word;
}

/* Any other, such as -include, -isystem, -Wp, or @FILE, may bring in files. */
static bool reads_no_file(const char *option)
{
    static const char *const prefixes[] = {"-D", "-U", "-cl-", "-O"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        if (starts_with(option, prefixes[i]))
            return true;
    }
    return strcmp(option, "-g") == 0 || strcmp(option, "-w") == 0 ||
           (starts_with(option, "-W") && !strchr(option, ','));
}

static bool read_words(struct search *search, char *rest)
{
    for (const char *word; (word = take_word(&rest));) {
        if (starts_with(word, "-I")) {
            const char *folder = word[2] ? word + 2 : take_word(&rest);
            /* Drivers differ on what these two characters mean. */
            if (!folder || strpbrk(folder, "\\'") || !append(&search->folders, folder))
                return false;
        } else if (strcmp(word, "-D") == 0 || strcmp(word, "-U") == 0) {
            take_word(&rest);
        } else if (!reads_no_file(word)) {
            return false;
        }
    }
    return true;
}

static bool read_options(struct search *search, const char *options)
{
    char *copy = strdup(options);
    bool is_certain = copy && !strstr(options, "\\\"") && read_words(search, copy);
    free(copy);
    return is_certain;
}

static bool add_header(struct search *search, const char *path)
{
    clt_field_write_text(search->key, path);
    for (const char *known = NULL; (known = next(&search->headers, known));) {
        if (strcmp(known, path) == 0)
            return true;
    }
    return ++search->header_count <= HEADERS_MAX && append(&search->headers, path);
}

/*
 * One name for a file, so that a cycle of includes ends. A link to it from another folder keeps its
 * own, since it has other neighbours. Text to free(), or NULL with errno.
 */
static char *resolve(const char *folder, const char *name)
{
    char *path, *resolved = NULL;
    if (asprintf(&path, "%s/%s", *name == '/' ? "" : folder, name) < 0)
        return NULL;
    char *slash = strrchr(path, '/');
    bool exists = access(path, F_OK) == 0;
    *slash = '\0';
    char *real_folder = exists ? realpath(*path ? path : "/", NULL) : NULL;
    if (real_folder && asprintf(&resolved, "%s/%s", real_folder, slash + 1) < 0)
        resolved = NULL;
    free(real_folder);
    free(path);
    return resolved;
}

static bool look_in(struct search *search, const char *folder, const char *name, bool *found)
{
    char *path = resolve(folder, name);
    bool is_certain = path ? add_header(search, path) : errno == ENOENT || errno == ENOTDIR;
    if (path)
        *found = true;
    else
        clt_field_write_text(search->key, NULL);
    free(path);
    return is_certain;
}

/* A header that is in none of these folders may be in one of the driver's own. */
static bool find_header(const char *name, bool is_quoted, void *user)
{
    struct search *search = user;
    bool found = false, found_nearby = false;
    if (!look_in(search, search->includer_folder, name, &found_nearby) ||
        !look_in(search, ".", name, &found_nearby))
        return false;
    for (const char *folder = NULL; (folder = next(&search->folders, folder));) {
        if (!look_in(search, folder, name, &found))
            return false;
    }
    return found || (found_nearby && (is_quoted || *name == '/'));
}

static bool read_header(struct search *search, const char *path)
{
    /* `path` is in a vector that moves as it grows. */
    char *folder = strndup(path, (size_t)(strrchr(path, '/') - path));
    struct clt_contents file = {0};
    bool is_certain =
        folder && clt_file_read_regular(path, &file) == 0 && strlen(file.data) == file.size;
    if (is_certain) {
        clt_field_write_text(search->key, file.data);
        search->includer_folder = folder;
        is_certain = clt_each_include(file.data, find_header, search);
    }
    free(file.data);
    free(folder);
    return is_certain;
}

bool clt_headers_write(FILE *key, const char *source, const char *const *options, size_t count)
{
    struct search search = {.key = key, .includer_folder = "."};
    bool is_certain = true;
    /* A macro in the options may ask about files or the time, as one in the source may. */
    for (size_t i = 0; is_certain && i < count; i++)
        is_certain = !options[i] || (read_options(&search, options[i]) &&
                                     clt_each_include(options[i], find_header, &search));
    is_certain = is_certain && clt_each_include(source, find_header, &search);
    for (size_t at = 0; is_certain && at < search.headers.size;
         at += strlen(search.headers.data + at) + 1)
        is_certain = read_header(&search, search.headers.data + at);
    free(search.headers.data);
    free(search.folders.data);
    return is_certain;
}
