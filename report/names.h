/* The names and explanations of ids, kinds, roles, ends and gaps, the same in every format. */
#ifndef CLT_REPORT_NAMES_H
#define CLT_REPORT_NAMES_H

#include "report/report.h"

const char *clt_id_name(unsigned id);
const char *clt_id_meaning(unsigned id);
const char *clt_role_name(unsigned role);
const char *clt_end_name(unsigned end);

/* The name of a kind, or "object" for CLT_NO_KIND. */
const char *clt_kind_word(unsigned kind);

/* What a report of no process says. */
extern const char clt_no_call_advice[];

/* The value below `count` for which `name_of` gives `name`, or -1. `name` may be NULL. */
int clt_name_find(const char *name, const char *(*name_of)(unsigned), unsigned count);

bool clt_id_is_misuse(unsigned id);

#endif
