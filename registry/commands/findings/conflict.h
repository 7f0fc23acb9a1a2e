/* The findings about commands: noted under the lock, and reported once it is left. */
#ifndef CLT_REGISTRY_COMMANDS_FINDINGS_CONFLICT_H
#define CLT_REGISTRY_COMMANDS_FINDINGS_CONFLICT_H

#include "registry/commands/findings/wording.h"

CLT_COLD void clt_conflict_note(const struct clt_conflict *conflict);

/* The same for two commands on one memory. */
CLT_COLD void clt_conflict_note_pair(enum clt_conflict_type type, const struct clt_footprint *own,
                                     const struct clt_footprint *other, bool is_suspected);

/* Leaves the lock, and reports. False if the call under way should be refused. */
bool clt_conflicts_report(void);

#endif
