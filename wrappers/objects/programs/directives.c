/* Reads the include directives of a source. */
#include "wrappers/objects/programs/directives.h"

#include <stdlib.h>
#include <string.h>

#include "wrappers/objects/programs/file_io.h"

#define BLANKS " \t\v\f"
#define LINE_ENDS "\r\n"
#define LETTERS "abcdefghijklmnopqrstuvwxyz_"

/* Joins each line that ends in a backslash to the next. clang allows blanks after the backslash. */
static void splice_lines(char *text)
{
    char *end = text;
    while (*text) {
        char *next = text + 1 + (*text == '\\' ? strspn(text + 1, BLANKS) : 0);
        if (*text == '\\' && *next && strchr(LINE_ENDS, *next))
            text = next + (next[0] == '\r' && next[1] == '\n' ? 2 : 1);
        else
            *end++ = *text++;
    }
    *end = '\0';
}

/* Whether it asks about files or the time, or has a trigraph that could hide a directive. */
static bool is_unpredictable(const char *text)
{
    static const char *const signs[] = {"__has_include", "__has_embed", "__DATE__", "__TIME__",
                                        "__TIMESTAMP__", "?\?=",        "?\?/"};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        if (strstr(text, signs[i]))
            return true;
    }
    return false;
}

static bool ends_with(const char *start, const char *end, const char *suffix)
{
    size_t length = strlen(suffix);
    return (size_t)(end - start) >= length && memcmp(end - length, suffix, length) == 0;
}

/* Only blanks and comments may come before a directive on its line. */
static bool may_start_directive(const char *text, const char *place)
{
    while (place > text && strchr(BLANKS, place[-1]))
        place--;
    return place == text || strchr(LINE_ENDS, place[-1]) || ends_with(text, place, "*/") ||
           ends_with(text, place, CLT_BYTE_ORDER_MARK);
}

static char *skip_blanks_and_comments(char *text)
{
    for (char *end;; text = end + strlen("*/")) {
        text += strspn(text, BLANKS);
        if (strncmp(text, "/*", strlen("/*")) != 0 || !(end = strstr(text + strlen("/*"), "*/")))
            return text;
    }
}

static bool takes_header(const char *word, size_t length)
{
    static const char *const names[] = {"include", "include_next", "import", "embed"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strlen(names[i]) == length && memcmp(word, names[i], length) == 0)
            return true;
    }
    return false;
}

/* `text` follows the directive's "#". */
static bool read_directive(char *text, clt_header_visitor visit, void *user)
{
    text = skip_blanks_and_comments(text);
    size_t length = strspn(text, LETTERS);
    if (!takes_header(text, length))
        return true;
    text = skip_blanks_and_comments(text + length);
    bool is_quoted = *text == '"';
    if (!is_quoted && *text != '<')
        return false;
    char closer = is_quoted ? '"' : '>';
    char *end = text + 1 + strcspn(text + 1, is_quoted ? "\"" LINE_ENDS : ">" LINE_ENDS);
    if (*end != closer)
        return false;
    *end = '\0';
    bool goes_on = visit(text + 1, is_quoted, user);
    *end = closer;
    return goes_on;
}

bool clt_each_include(const char *text, clt_header_visitor visit, void *user)
{
    char *copy = strdup(text);
    if (!copy)
        return false;
    splice_lines(copy);
    bool is_certain = !is_unpredictable(copy);
    for (char *place = copy; is_certain && (place = strpbrk(place, "#%")); place++) {
        /* "%:" is another spelling of "#". */
        bool is_digraph = place[0] == '%' && place[1] == ':';
        if ((*place == '#' || is_digraph) && may_start_directive(copy, place))
            is_certain = read_directive(place + 1 + is_digraph, visit, user);
    }
    free(copy);
    return is_certain;
}
