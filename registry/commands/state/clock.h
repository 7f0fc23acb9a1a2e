/*
 * Vector clocks. A chain is a run of commands of which each comes before the next, as on an
 * in-order queue. A clock says how far into each chain the commands before some moment reach.
 */
#ifndef CLT_REGISTRY_COMMANDS_STATE_CLOCK_H
#define CLT_REGISTRY_COMMANDS_STATE_CLOCK_H

#include "registry/store/state.h"

#define CLT_CHAINS 256
#define CLT_CLOCK_FEW 4

/* A command's place. Ticks count from 1. */
struct clt_stamp {
    uint64_t tick;
    unsigned chain;
};

/* It is empty when zeroed. */
struct clt_clock {
    unsigned width; /* the chains from here on are at 0 */
    unsigned room;  /* of `many` */
    uint64_t *many; /* takes the place of `few` once that is too small */
    uint64_t few[CLT_CLOCK_FEW];
};

/* What the host knows is left out of other clocks: it holds for all that is judged from then on. */
extern CLT_HIDDEN struct clt_timeline {
    uint64_t last[CLT_CHAINS];         /* the tick of each chain's latest command */
    uint64_t done[CLT_CHAINS];         /* and of the latest that the host has waited for */
    clt_object_id context[CLT_CHAINS]; /* of its latest command */
    uint64_t pending;                  /* the ticks between `done` and `last` */
    bool is_generous;                  /* `done` may include commands that still run */
} clt_timeline;

static inline bool clt_stamp_is_done(struct clt_stamp stamp)
{
    return stamp.tick <= clt_timeline.done[stamp.chain];
}

static inline uint64_t *clt_clock_ticks(const struct clt_clock *clock)
{
    return clock->many ? clock->many : (uint64_t *)clock->few;
}

static inline bool clt_clock_includes(const struct clt_clock *clock, struct clt_stamp stamp)
{
    return stamp.chain < clock->width && stamp.tick <= clt_clock_ticks(clock)[stamp.chain];
}

void clt_clock_add(struct clt_clock *clock, struct clt_stamp stamp);
void clt_clock_join_any(struct clt_clock *clock, const struct clt_clock *other);
void clt_clock_free(struct clt_clock *clock);

static inline void clt_clock_join(struct clt_clock *clock, const struct clt_clock *other)
{
    /* One chain is all that a program with one in-order queue ever has. */
    if (clt_unlikely(other->width > 1 || clock->many || other->many)) {
        clt_clock_join_any(clock, other);
    } else if (other->few[0] > clock->few[0]) {
        clock->few[0] = other->few[0];
        clock->width += !clock->width;
    }
}

/* Whether each command of `earlier` is in `clock`, which may be NULL, or has been waited for. */
bool clt_clock_follows(const struct clt_clock *clock, const struct clt_clock *earlier);

/* Places a command that comes after `clock`, in chain `preferred` if it can, and adds it there. */
struct clt_stamp clt_clock_advance(struct clt_clock *clock, unsigned preferred,
                                   clt_object_id context);

/* The host knows that these have ended, but for `running`, whose tick may be 0. */
void clt_timeline_learn(const struct clt_clock *clock, struct clt_stamp running);
/* The same for every command of a context. */
void clt_timeline_end_context(clt_object_id context);

#endif
