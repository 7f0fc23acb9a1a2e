/* Parses and compares OpenCL versions. */
#include <cltrack/objects/version.h>
#include <string.h>

#define SPACES " \t\n\v\f\r"
#define DIGITS_MAX 3

/* Passes over `word` and the white space after it, if `text` starts with them. */
static bool skip_word(const char **text, const char *word)
{
    size_t length = strlen(word);
    size_t spaces = strncmp(*text, word, length) == 0 ? strspn(*text + length, SPACES) : 0;
    if (spaces)
        *text += length + spaces;
    return spaces;
}

static bool read_number(const char **text, unsigned *number)
{
    size_t digits = strspn(*text, "0123456789");
    if (digits == 0 || digits > DIGITS_MAX)
        return false;
    for (*number = 0; digits; digits--)
        *number = *number * 10 + (unsigned)(*(*text)++ - '0');
    return true;
}

bool clt_cl_version_parse(const char *text, clt_cl_version *version)
{
    *version = (clt_cl_version){0, 0};
    if (!text)
        return false;
    text += strspn(text, SPACES);
    bool from_driver = skip_word(&text, "OpenCL");
    if (from_driver)
        skip_word(&text, "C");
    clt_cl_version parsed;
    if (!read_number(&text, &parsed.major) || *text++ != '.' || !read_number(&text, &parsed.minor))
        return false;
    if (parsed.major == 0 || (!from_driver && text[strspn(text, SPACES)]))
        return false;
    *version = parsed;
    return true;
}

bool clt_cl_version_at_least(clt_cl_version version, unsigned major, unsigned minor)
{
    return version.major > major || (version.major == major && version.minor >= minor);
}

unsigned clt_cl_version_flags(clt_cl_version version)
{
    /* In the order of enum clt_cl_version_flag. */
    static const clt_cl_version releases[] = {{1, 0}, {1, 1}, {1, 2}, {2, 0},
                                              {2, 1}, {2, 2}, {3, 0}, {3, 1}};
    unsigned flags = 0;
    for (unsigned i = 0; i < sizeof releases / sizeof *releases; i++) {
        if (clt_cl_version_at_least(version, releases[i].major, releases[i].minor))
            flags |= 1u << i;
    }
    return flags;
}
