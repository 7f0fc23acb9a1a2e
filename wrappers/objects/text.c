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

char **clt_text_split(const char *text, size_t *count)
{
    size_t word_count = 0;
    size_t letters = 0;
    const char *word = text;
    for (size_t length; (length = next_word(&word)); word += length) {
        word_count++;
        letters += length + 1;
    }
    size_t table = (word_count + 1) * sizeof(char *);
    char **words = clt_array_new(table + letters, 1, CLT_FUNCTION_COUNT);
    if (!words)
        return clt_array_result(NULL, 0, count);
    char *copy = (char *)words + table;
    word = text;
    for (size_t i = 0, length; (length = next_word(&word)); word += length, i++) {
        words[i] = memcpy(copy, word, length);
        copy += length + 1;
    }
    return clt_array_result(words, word_count, count);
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
