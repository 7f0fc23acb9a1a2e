/*
 * What every kind of observer shares: its options, its removal, and where an event came from.
 *
 * A callback runs on the thread that caused the event, perhaps on several at once, with no lock
 * held. The event and all that it points to last until the callback returns. A callback may call
 * OpenCL and any cltrack function; what it does is tracked, but causes no events. It may throw or
 * be cancelled, but must not longjmp out.
 *
 * Events are only ever extended at the end. `size` tells which fields this library fills.
 */
#ifndef CLTRACK_EVENTS_H
#define CLTRACK_EVENTS_H

#include <cltrack/base.h>
#include <cltrack/kinds.h>

CLT_BEGIN_DECLS

typedef struct clt_observer clt_observer;

/* A set of clt_finding_id. */
#define CLT_FINDING_BIT(id) ((uint32_t)1 << (id))

/*
 * The last argument of every clt_on_ function. NULL means all zeroes, and a zero asks for the
 * default. A guard that does not apply to an event, such as `kinds` to a call, has no effect.
 */
typedef struct clt_observer_options {
    size_t size;       /* sizeof this struct; 0 stands for the fields up to `passive` */
    clt_kinds kinds;   /* guard: only objects and findings of these kinds, made of CLT_KIND_BIT */
    int priority;      /* the highest runs first; equals run in the order in which they came */
    uint32_t findings; /* guard: only these findings, made of CLT_FINDING_BIT */
    bool failed_only;  /* guard: only the exits of calls that failed */
    bool fallback;     /* run only when no observer without this flag accepted the event */
    bool passive;      /* only listen: do not keep an event from the fallbacks */
} clt_observer_options;

/*
 * Every clt_on_ function adds an observer, from any thread or callback. It gets the events that
 * begin after that. Adding the same callback, user pointer, guards and flags again returns the
 * same observer, which still runs once for each event, at its first priority, and needs one more
 * removal. The result is NULL, with errno set, for a NULL callback or options that this library
 * does not know (EINVAL), and when there is no memory (ENOMEM).
 *
 * clt_observer_remove undoes one add, from any thread or callback; NULL does nothing. After the
 * last the observer is never called again. Outside a callback, that removal also waits until no
 * thread is running this observer, so `user` may then be freed: do not hold a lock that the
 * callback takes.
 */
CLT_API void clt_observer_remove(clt_observer *observer);

/*
 * The origin of the event that this thread is handling. Live, they ask the system when called; on
 * replay they give what was recorded.
 */
CLT_API uint64_t clt_origin_time(void);    /* CLOCK_MONOTONIC, in nanoseconds */
CLT_API uint32_t clt_origin_process(void); /* as getpid() */
CLT_API uint32_t clt_origin_thread(void);  /* as gettid() */

/* True under `cltrack replay`, where handles are only numbers and OpenCL calls fail. */
CLT_API bool clt_is_replay(void);

/*
 * What a plug-in defines. It is called once, before the process's first tracked call, and returns
 * 0, or else fails having removed its observers. A plug-in is never unloaded.
 */
CLT_API int clt_plugin_init(void);

CLT_END_DECLS

#endif
