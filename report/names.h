/* The words for ids, kinds and roles, the same in every format. */
#ifndef CLT_REPORT_NAMES_H
#define CLT_REPORT_NAMES_H

#include "report/findings.h"

const char *clt_id_name(unsigned id);

struct clt_role_words {
    const char *name;  /* its key in JSON */
    const char *label; /* what goes before the name of the stack's call: "created by"; NULL if the
                          model says */
};

extern const struct clt_role_words clt_roles[CLT_ROLE_COUNT];

/* The label as it reads below the headline of a finding with this id. */
const char *clt_role_heading(unsigned id, enum clt_role role);

/* The name of a kind, or "object" for CLT_NO_KIND. */
const char *clt_kind_word(unsigned kind);

/* The word in JSON for a clt_language. */
const char *clt_language_name(unsigned language);

/* What a report of no process says. */
extern const char clt_no_call_advice[];

/* What a merge says that could not use a file. */
extern const char clt_left_out_advice[];

/* The value below `count` for which `name_of` gives `name`, or -1. `name` may be NULL. */
int clt_name_find(const char *name, const char *(*name_of)(unsigned), unsigned count);

#endif
