/* Words and white space. */
#include <string.h>

#include "wrappers/objects/support/object.h"

#define SPACES " \t\n\v\f\r"

/* Moves `*text` to its next word and returns that word's length, which is 0 at the end. */
static size_t next_word(const char **text)
{
    if (!*text)
        return 0;
    *text += strspn(*text, SPACES);
    return strcspn(*text, SPACES);
}

char *clt_text_simplify(char *text)
{
    if (!text)
        return NULL;
    char *end = text;
    const char *word = text;
    for (size_t length; (length = next_word(&word)); word += length) {
        if (end > text)
            *end++ = ' ';
        memmove(end, word, length);
        end += length;
    }
    *end = '\0';
    return text;
}

/* Splits a copy of `text`, which `prepare` may first shorten. */
static char **split(const char *text, char *(*prepare)(char *), const char *separators,
                    size_t *count)
{
    text = text ? text : "";
    size_t size = strlen(text) + 1;
    size_t most = 1;
    for (const char *rest = text; (rest = strpbrk(rest, separators)); rest++)
        most++;
    size_t table = (most + 1) * sizeof(char *);
    char **parts = clt_array_new(table + size, 1, CLT_FUNCTION_COUNT);
    if (!parts)
        return clt_array_result(NULL, 0, count);
    char *rest = memcpy((char *)parts + table, text, size);
    rest = prepare ? prepare(rest) : rest;
    size_t found = 0;
    for (rest = *rest ? rest : NULL; rest;)
        parts[found++] = strsep(&rest, separators);
    return clt_array_result(parts, found, count);
}

char **clt_text_split(const char *text, size_t *count)
{
    return split(text, clt_text_simplify, SPACES, count);
}

char **clt_text_split_at(const char *text, char separator, size_t *count)
{
    return split(text, NULL, (char[]){separator, '\0'}, count);
}

static bool has_word(const char *text, const char *word, size_t word_length)
{
    for (size_t length; (length = next_word(&text)); text += length) {
        if (length == word_length && memcmp(text, word, length) == 0)
            return true;
    }
    return false;
}

bool clt_text_has_words(const char *text, const char *words)
{
    bool found = false;
    for (size_t length; (length = next_word(&words)); words += length) {
        found = has_word(text, words, length);
        if (!found)
            break;
    }
    return found;
}
