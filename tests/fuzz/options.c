/* Fuzzes the parser of CLTRACK_OPTIONS. What it accepts must survive the trip to a descendant. */
#include <stdlib.h>
#include <string.h>

#include "core/log.h"
#include "core/options/parse.h"

/* In place of the library's, which would print a line for most inputs. */
void clt_log(const char *format, ...)
{
    (void)format;
}

static char *parse_and_format(const char *text, bool *is_good)
{
    struct clt_options given = clt_default_options;
    struct clt_options resolved;
    *is_good = clt_options_parse(&given, text, "");
    *is_good &= clt_options_resolve(&resolved, &given, 4121, "/a 'start':%p");
    char *formatted = clt_options_format(&resolved);
    clt_options_clear(&given);
    clt_options_clear(&resolved);
    return formatted;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bool is_good;
    char *text = strndup((const char *)data, size);
    char *once = parse_and_format(text, &is_good);
    char *twice = parse_and_format(once, &is_good);
    if (!is_good || strcmp(once, twice) != 0)
        abort();
    free(text);
    free(once);
    free(twice);
    return 0;
}
