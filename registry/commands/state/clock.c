/* Joins clocks, deals commands out to chains, and keeps what the host has waited for. */
#include "registry/commands/state/clock.h"

#include <string.h>

#include "registry/commands/state/guard.h"

struct clt_timeline clt_timeline;

static void after_fork(void)
{
    if (clt_timeline.last[0] || clt_timeline.is_generous)
        clt_timeline = (struct clt_timeline){0};
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

static CLT_COLD bool make_room(struct clt_clock *clock, unsigned width)
{
    unsigned room = width < CLT_CHAINS / 2 ? 2 * width : CLT_CHAINS;
    uint64_t *many = clt_guard_alloc(room * sizeof *many);
    if (!many)
        return false;
    memcpy(many, clt_clock_ticks(clock), clock->width * sizeof *many);
    clt_free(clock->many);
    clock->many = many;
    clock->room = room;
    return true;
}

static inline bool widen(struct clt_clock *clock, unsigned width)
{
    if (width <= clock->width)
        return true;
    if (width > CLT_CLOCK_FEW && width > clock->room && !make_room(clock, width))
        return false;
    clock->width = width;
    return true;
}

void clt_clock_add(struct clt_clock *clock, struct clt_stamp stamp)
{
    if (widen(clock, stamp.chain + 1) && !clt_clock_includes(clock, stamp))
        clt_clock_ticks(clock)[stamp.chain] = stamp.tick;
}

void clt_clock_join_any(struct clt_clock *clock, const struct clt_clock *other)
{
    if (!widen(clock, other->width))
        return;
    uint64_t *ticks = clt_clock_ticks(clock);
    const uint64_t *others = clt_clock_ticks(other);
    for (unsigned chain = 0; chain < other->width; chain++)
        ticks[chain] = others[chain] > ticks[chain] ? others[chain] : ticks[chain];
}

void clt_clock_free(struct clt_clock *clock)
{
    if (clock->many)
        clt_free(clock->many);
}

static bool comes_after(const struct clt_clock *clock, struct clt_stamp stamp)
{
    return clt_stamp_is_done(stamp) || (clock && clt_clock_includes(clock, stamp));
}

bool clt_clock_follows(const struct clt_clock *clock, const struct clt_clock *earlier)
{
    for (unsigned chain = 0; chain < earlier->width; chain++)
        if (!comes_after(clock, (struct clt_stamp){clt_clock_ticks(earlier)[chain], chain}))
            return false;
    return true;
}

static bool can_extend(const struct clt_clock *clock, unsigned chain)
{
    return comes_after(clock, (struct clt_stamp){clt_timeline.last[chain], chain});
}

static unsigned choose_chain(const struct clt_clock *clock, unsigned preferred)
{
    /* A chain that has ended is left for a lower one, which keeps clocks narrow. */
    if (clt_timeline.last[preferred] > clt_timeline.done[preferred] && can_extend(clock, preferred))
        return preferred;
    for (unsigned chain = 0; chain < CLT_CHAINS; chain++)
        if (can_extend(clock, chain))
            return chain;
    /* An order that is made up can hide a race, and cannot make one. */
    clt_ledger_note_gap(CLT_GAP_COMMANDS);
    clt_timeline.is_generous = true;
    return preferred;
}

struct clt_stamp clt_clock_advance(struct clt_clock *clock, unsigned preferred,
                                   clt_object_id context)
{
    unsigned chain = choose_chain(clock, preferred);
    struct clt_stamp stamp = {++clt_timeline.last[chain], chain};
    clt_timeline.context[chain] = context;
    clt_timeline.pending++;
    clt_clock_add(clock, stamp);
    return stamp;
}

static void learn(unsigned chain, uint64_t tick)
{
    if (tick > clt_timeline.done[chain]) {
        clt_timeline.pending -= tick - clt_timeline.done[chain];
        clt_timeline.done[chain] = tick;
    }
}

void clt_timeline_learn(const struct clt_clock *clock, struct clt_stamp running)
{
    for (unsigned chain = 0; chain < clock->width; chain++)
        learn(chain, running.tick && running.chain == chain ? running.tick - 1
                                                            : clt_clock_ticks(clock)[chain]);
}

void clt_timeline_end_context(clt_object_id context)
{
    for (unsigned chain = 0; chain < CLT_CHAINS; chain++)
        if (clt_timeline.context[chain] == context)
            learn(chain, clt_timeline.last[chain]);
}
