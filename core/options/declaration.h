/* How an option, or a subcommand's own flag, is declared; and what follows for its value. */
#ifndef CLT_CORE_OPTIONS_DECLARATION_H
#define CLT_CORE_OPTIONS_DECLARATION_H

#include <stdbool.h>
#include <stddef.h>

enum clt_value_type {
    CLT_VALUE_SWITCH,
    CLT_VALUE_NUMBER,
    CLT_VALUE_HASH,     /* a hexadecimal number */
    CLT_VALUE_WORD,     /* stored as its index in `words` */
    CLT_VALUE_WORD_SET, /* words between commas, stored as a bit for each index */
    CLT_VALUE_SECONDS,  /* a double above 0; only for a subcommand's own flag */
    /* From here on, the field holds strings from malloc. */
    CLT_VALUE_TEXT,
    CLT_VALUE_CALL, /* FUNCTION@N, with N in clt_options.fail_nth */
    /* From here on, they are paths. */
    CLT_VALUE_PLUGIN, /* adds to an array, counted in clt_options.observer_count */
    CLT_VALUE_INPUT,
    /* From here on, they are written to. */
    CLT_VALUE_OUTPUT,
    CLT_VALUE_OUTPUT_FOLDER,
};

struct clt_option {
    const char *name;
    enum clt_value_type type;
    const char *syntax; /* "=FILE" if it needs a value, "[=COUNT]" if it may have one, or "" */
    const char *help;   /* NULL for one that only cltrack's tests set */

    const char *commands;     /* that take it, between spaces; NULL for a subcommand's own flag */
    const char *details;      /* what the man page adds to the help */
    const char *refusal;      /* said of a bad number or word, before the range or the words */
    const char *const *words; /* ends with NULL */
    unsigned long least;
    unsigned long most;    /* 0 for no limit */
    unsigned long implied; /* the number that the name alone, or "on", stands for */
    const char *no_path;   /* a value that undoes an earlier path */
    const char *opposite;  /* a word set that loses the words which are added to this one */

    size_t offset; /* of its field */
    size_t size;
    const void *initial; /* the field's default */
};

#define CLT_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* What a declaration becomes in a struct, in its initializer, and in a table of options. */
#define CLT_OPTION_FIELD(type, field, ...) __typeof__(type) field;
#define CLT_OPTION_DEFAULT(type, field, value, ...) .field = value, /* NOLINT: it may be {0} */
#define CLT_OPTION_ENTRY(defaults, type, field, value, ...)                                        \
    {__VA_ARGS__, .offset = offsetof(__typeof__(defaults), field), .size = sizeof(type),           \
     .initial = &(defaults).field},

/* Below, `values` is the struct that has the option's field. */

static inline void *clt_option_field(const struct clt_option *option, const void *values)
{
    return (char *)values + option->offset;
}

/* How many strings its field has room for, of which the unused are NULL. */
static inline size_t clt_option_string_count(const struct clt_option *option)
{
    return option->type >= CLT_VALUE_TEXT ? option->size / sizeof(char *) : 0;
}

static inline bool clt_option_is_path(const struct clt_option *option)
{
    return option->type >= CLT_VALUE_PLUGIN;
}

static inline bool clt_option_is_output(const struct clt_option *option)
{
    return option->type >= CLT_VALUE_OUTPUT;
}

static inline bool clt_option_needs_value(const struct clt_option *option)
{
    return option->syntax[0] == '=';
}

/* Whether these bytes spell its name, with `_` for any `-`. */
bool clt_option_is_named(const struct clt_option *option, const char *name, size_t length);

/*
 * Sets it from `text`, which is NULL if no value was given. A bad value changes nothing: it is
 * named through clt_log, after `origin` ("--", or "CLTRACK_OPTIONS: "), and gives false.
 */
bool clt_option_set(const struct clt_option *option, void *values, const char *text,
                    const char *origin);

/* Frees its strings, and puts its default back. */
void clt_option_reset(const struct clt_option *option, void *values);

/* The number in `field`, which is that of a switch, a number, a hash or words. */
unsigned long clt_option_number(const struct clt_option *option, const void *field);

/* Its words as "a, b or c", in `list`. `note` follows the default one. */
void clt_option_list_words(const struct clt_option *option, const char *note, char *list,
                           size_t size);

#endif
