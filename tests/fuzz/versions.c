/* Fuzzes the readers of a driver's strings: versions, and lists of extensions. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wrappers/objects/support/object.h"

static void check(bool condition, const char *rule)
{
    if (!condition) {
        fprintf(stderr, "broken: %s\n", rule);
        abort();
    }
}

/* Stands in for the rest of the object API. */
void *clt_array_new(size_t count, size_t element_size, enum clt_function function)
{
    (void)function;
    return calloc(count, element_size);
}

static void check_version(const char *text, const char *simple)
{
    clt_cl_version version;
    clt_cl_version other;
    bool parsed = clt_cl_version_parse(text, &version);
    check(parsed == clt_cl_version_parse(simple, &other) && version.major == other.major &&
              version.minor == other.minor,
          "white space changes no version");
    check(parsed == (clt_cl_version_flags(version) != 0), "only a version has flags");
    if (!parsed) {
        check(version.major == 0 && version.minor == 0, "what is no version is 0.0");
        return;
    }
    char *end;
    unsigned long major = strtoul(text + strcspn(text, "0123456789"), &end, 10);
    check(major == version.major && *end == '.' && strtoul(end + 1, NULL, 10) == version.minor,
          "the numbers are the first in the text");
    check(clt_cl_version_at_least(version, version.major, version.minor) &&
              !clt_cl_version_at_least(version, version.major, version.minor + 1),
          "a version is at least itself, and no more");
}

static void check_words(const char *text, const char *simple)
{
    size_t count;
    char **words = clt_text_split(text, &count);
    check(words && !words[count], "the words end with NULL");
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(words[i]);
        check(length && strncmp(simple, words[i], length) == 0 &&
                  simple[length] == (i + 1 < count ? ' ' : '\0'),
              "simplified text is the words, joined by single spaces");
        simple += length + (i + 1 < count);
    }
    check(!*simple, "simplified text has nothing after its last word");
    check(clt_text_has_words(text, count ? words[count - 1] : text) == (count > 0),
          "text has its own words");
    free(words);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    char *simple = text ? clt_text_simplify(strdup(text)) : NULL;
    if (simple) {
        check_version(text, simple);
        check_words(text, simple);
    }
    free(simple);
    free(text);
    return 0;
}
