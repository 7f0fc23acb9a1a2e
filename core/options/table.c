/* The defaults and the table, both made of the declarations in options.inc. */
#include "core/ledger/layout.h"
#include "core/options/parse.h"

const char *const clt_check_words[CLT_OPTIONAL_CHECKS + 1] = {"commands"};

#define CLT_OPTION CLT_OPTION_DEFAULT
const struct clt_options clt_default_options = {
#include "core/options/options.inc"
};

struct clt_options clt_options = {
#include "core/options/options.inc"
};
#undef CLT_OPTION

#define CLT_OPTION(...) CLT_OPTION_ENTRY(clt_default_options, __VA_ARGS__)
const struct clt_option clt_option_table[] = {
#include "core/options/options.inc"
    {0},
};

const struct clt_option *clt_option_find(const char *name, size_t length)
{
    for (const struct clt_option *option = clt_option_table; option->name; option++) {
        if (clt_option_is_named(option, name, length))
            return option;
    }
    return NULL;
}

void clt_options_clear(struct clt_options *options)
{
    for (const struct clt_option *option = clt_option_table; option->name; option++)
        clt_option_reset(option, options);
    *options = clt_default_options;
}
