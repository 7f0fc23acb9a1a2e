/* Helpers for the strings that drivers return. White space is that of the "C" locale. */
#ifndef CLTRACK_OBJECTS_TEXT_H
#define CLTRACK_OBJECTS_TEXT_H

#include <cltrack/base.h>

CLT_BEGIN_DECLS

/* Trims `text` in place, turns each inner run of white space into one space, and returns it. */
CLT_API char *clt_text_simplify(char *text);

/* The words of `text`, followed by NULL, in one block to free(). `count` may be NULL. */
CLT_API char **clt_text_split(const char *text, size_t *count);

/*
 * The same for the parts between separators, as they stand: "a;;b " gives "a", "" and "b ". An
 * empty or NULL text has no part, so it suits lists such as CL_PROGRAM_KERNEL_NAMES.
 */
CLT_API char **clt_text_split_at(const char *text, char separator, size_t *count);

/* Whether each word of `words` is a whole word of `text`. False if `words` has none. */
CLT_API bool clt_text_has_words(const char *text, const char *words);

CLT_END_DECLS

#endif
