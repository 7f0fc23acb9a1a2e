/*
 * The quarantine: delays the driver's last release of an object, so that its address is not reused
 * and a stale handle stays recognizable. docs/quarantine.md has the rules.
 */
#ifndef CLT_INTERCEPT_QUARANTINE_H
#define CLT_INTERCEPT_QUARANTINE_H

#include "registry/track.h"

#define CLT_QUARANTINE_BYTES (UINT64_C(256) << 20)

/* A release or a free, to be made later. */
struct clt_release {
    unsigned function;
    unsigned slot;
    void *context; /* of a free */
    void *handle;
};

/* Makes the call, untracked. Generated. */
void clt_release_now(struct clt_release release);

/* Returns true, and ends the ticket, if it keeps the release. If not, the caller forwards it. */
bool clt_quarantine_take(struct clt_release release, struct clt_release_ticket ticket);

/* A release of `handle` is going to the driver: if we hold one back, it stands for that one. */
void clt_quarantine_forget(const void *handle);

/* The program can see the driver destroy `handle`. */
void clt_quarantine_watch(const void *handle, bool is_memory);

/* Gives the driver every delayed release. Returns whether there was one. */
bool clt_quarantine_drain(void);

/* Drains if `status` tells of a lack of memory. Returns whether the call is worth another try. */
bool clt_quarantine_makes_room(cl_int status);

/* Drops every delayed release without making it. */
void clt_quarantine_abandon(void);

#endif
