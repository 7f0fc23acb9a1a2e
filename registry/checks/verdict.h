/* Decides what a use or a release of a handle proves. */
#ifndef CLT_REGISTRY_CHECKS_VERDICT_H
#define CLT_REGISTRY_CHECKS_VERDICT_H

#include "registry/checks/finding.h"

/* Reports the release of something that is not held, or of the wrong kind. False to refuse it. */
bool clt_check_release(struct clt_call call, uint64_t key, enum clt_handle_type type);

/* Whether objects may have been made unseen, so that a dead address proves nothing. */
bool clt_check_is_blind(void);

/* Copies the record of `key`. False if there is none, or if it is being made or forgotten. */
bool clt_check_read(uint64_t key, struct clt_record *object, uint64_t *generation);

/*
 * What is known of the object that had `generation`, even if its record has gone to another. If
 * nothing is, it returns false and leaves `object` as it is.
 */
bool clt_check_recall(uint64_t generation, struct clt_record *object);

#endif
