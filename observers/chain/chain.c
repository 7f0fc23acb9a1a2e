/* Rewrites observer chains, and frees old versions once no thread reads them. */
#include "observers/chain/chain.h"

#include <pthread.h>
#include <utlist.h>

#include "core/alloc.h"
#include "core/fence.h"
#include "core/fork.h"
#include "core/lock.h"
#include "core/thread.h"
#include "observers/chain/rewrites.h"

/* Guards every chain's rewrites and all below. No callback runs under it, and nothing waits. */
static struct clt_mutex lock;
static struct clt_link *standing;
static struct clt_chain_version *retired;

/* A child keeps the observers, so it must not get a chain that is half rewritten. */
static void hold(bool is_held)
{
    if (is_held)
        pthread_mutex_lock(&lock.mutex);
    else
        pthread_mutex_unlock(&lock.mutex);
}

static void after_fork(void)
{
    lock = (struct clt_mutex){0};
}

CLT_ON_FORK(CLT_FORK_CHAINS, hold, after_fork)

static void take_lock(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, clt_fence_init);
    clt_mutex_lock(&lock);
}

/* --- Versions --- */

static bool is_removed(const struct clt_link *link)
{
    return clt_load(link->request.guard) == 0;
}

static void drop_link(struct clt_link *link)
{
    if (--link->references == 0)
        clt_free(link);
}

static void free_version(struct clt_chain_version *version)
{
    for (size_t i = 0; i < version->count; i++)
        drop_link(version->links[i]);
    clt_free(version);
}

static size_t count_links(const struct clt_chain *chain)
{
    size_t count = 0;
    for (size_t i = 0; chain->version && i < chain->version->count; i++)
        count += !is_removed(chain->version->links[i]);
    return count;
}

static bool runs_before(const struct clt_link *link, const struct clt_link *other)
{
    if (link->request.fallback != other->request.fallback)
        return other->request.fallback;
    return link->request.priority > other->request.priority;
}

static void insert_link(struct clt_chain_version *version, struct clt_link *link)
{
    size_t place = version->count++;
    for (; place > 0 && runs_before(link, version->links[place - 1]); place--)
        version->links[place] = version->links[place - 1];
    version->links[place] = link;
    version->first_fallback += !link->request.fallback;
    link->references++;
}

/* The chain's standing links, and `added` unless it is NULL. Returns NULL without memory. */
static struct clt_chain_version *next_version(const struct clt_chain *chain, struct clt_link *added)
{
    struct clt_chain_version *version =
        clt_alloc(sizeof *version + (count_links(chain) + 1) * sizeof version->links[0]);
    if (!version)
        return NULL;
    for (size_t i = 0; chain->version && i < chain->version->count; i++)
        if (!is_removed(chain->version->links[i]))
            insert_link(version, chain->version->links[i]);
    if (added)
        insert_link(version, added);
    return version;
}

static void publish(const struct clt_chain_owner *owner, struct clt_chain *chain,
                    struct clt_chain_version *version)
{
    struct clt_chain_version *old = chain->version;
    bool is_single = version && version->count == 1 && clt_load(clt_fence_is_asymmetric);
    clt_store_release(chain->single, is_single ? version->links[0] : NULL);
    clt_store_release(chain->version, version);
    if (old)
        LL_PREPEND2(retired, old, next_retired);
    if (!old != !version)
        owner->observed(chain);
}

static bool is_being_read(const struct clt_chain_version *version)
{
    for (struct clt_thread *thread = clt_thread_first(); thread; thread = thread->next) {
        uintptr_t announced = clt_load_acquire(thread->dispatching);
        if (announced == (uintptr_t)version ||
            (version->count == 1 && announced == (uintptr_t)version->links[0]))
            return true;
    }
    return false;
}

/* Call after a heavy fence. A version that is still being read waits for a later rewrite. */
static void free_unread_versions(void)
{
    struct clt_chain_version **place = &retired;
    while (*place) {
        struct clt_chain_version *version = *place;
        if (is_being_read(version)) {
            place = &version->next_retired;
        } else {
            *place = version->next_retired;
            free_version(version);
        }
    }
}

/* Describes a change to `link`, which has been made. */
static struct clt_rewrite_batch *list_rewrites(const struct clt_link *link,
                                               enum clt_chain_change change)
{
    struct clt_rewrite_batch *batch = clt_rewrites_new(link);
    for (size_t i = 0; i < link->chain_count; i++) {
        size_t after = count_links(&link->chains[i]);
        size_t before = after + (change == CLT_CHANGE_REMOVED) - (change == CLT_CHANGE_ADDED);
        clt_rewrites_append(
            batch, (struct clt_chain_rewrite){&link->chains[i], link, change, before, after});
    }
    return batch;
}

/* --- Adding --- */

static struct clt_link *find_equal(const struct clt_chain *chains, size_t count,
                                   const struct clt_link_request *request)
{
    struct clt_link *link;
    LL_FOREACH (standing, link) {
        if (link->chains == chains && link->chain_count == count &&
            link->request.callback == request->callback && link->request.user == request->user &&
            link->request.guard == request->guard && link->request.fallback == request->fallback &&
            link->request.passive == request->passive)
            break;
    }
    return link;
}

/* Every version is made before any is published, so that running out of memory changes nothing. */
static bool enter_chains(struct clt_link *link)
{
    struct clt_chain_version **versions = clt_alloc(link->chain_count * sizeof *versions);
    if (!versions)
        return false;
    size_t made = 0;
    while (made < link->chain_count && (versions[made] = next_version(&link->chains[made], link)))
        made++;

    bool complete = made == link->chain_count;
    for (size_t i = 0; i < made; i++) {
        if (complete)
            publish(link->owner, &link->chains[i], versions[i]);
        else
            free_version(versions[i]);
    }
    clt_free(versions);
    return complete;
}

static struct clt_link *new_link(const struct clt_chain_owner *owner, struct clt_chain *chains,
                                 size_t count, const struct clt_link_request *request)
{
    struct clt_link *link = clt_alloc(sizeof *link);
    if (!link)
        return NULL;
    *link = (struct clt_link){
        .request = *request,
        .owner = owner,
        .chains = chains,
        .chain_count = count,
        .references = 1,
    };
    if (!enter_chains(link)) {
        clt_free(link);
        return NULL;
    }
    LL_PREPEND(standing, link);
    if (retired) {
        clt_fence_heavy();
        free_unread_versions();
    }
    return link;
}

struct clt_link *clt_chain_add(const struct clt_chain_owner *owner, struct clt_chain *chains,
                               size_t count, const struct clt_link_request *request)
{
    struct clt_rewrite_batch *rewrites = NULL;
    take_lock();
    struct clt_link *link = find_equal(chains, count, request);
    if (!link)
        link = new_link(owner, chains, count, request);
    if (link) {
        link->registrations++;
        rewrites =
            list_rewrites(link, link->registrations == 1 ? CLT_CHANGE_ADDED : CLT_CHANGE_MERGED);
    }
    clt_mutex_unlock(&lock);
    clt_rewrites_tell(rewrites);
    return link;
}

/* --- Removing --- */

static bool is_standing(const struct clt_link *link)
{
    const struct clt_link *candidate = standing;
    while (candidate && candidate != link)
        candidate = candidate->next;
    return candidate != NULL;
}

/* Without memory for a new version the old one stays, and the link in it accepts nothing. */
static void leave_chains(struct clt_link *link)
{
    LL_DELETE(standing, link);
    clt_store(link->request.guard, 0);
    for (size_t i = 0; i < link->chain_count; i++) {
        struct clt_chain *chain = &link->chains[i];
        bool empty = count_links(chain) == 0;
        struct clt_chain_version *version = empty ? NULL : next_version(chain, NULL);
        if (empty || version)
            publish(link->owner, chain, version);
    }
    clt_fence_heavy();
}

static bool is_running(const struct clt_thread *thread, const struct clt_link *link)
{
    return clt_load_acquire(thread->running) == link ||
           clt_load_acquire(thread->dispatching) == (uintptr_t)link;
}

static void wait_until_not_running(const struct clt_link *link)
{
    for (struct clt_thread *thread = clt_thread_first(); thread; thread = thread->next) {
        for (unsigned tries = 0; is_running(thread, link);)
            clt_back_off(&tries);
    }
}

bool clt_chain_remove(struct clt_link *link)
{
    take_lock();
    if (!is_standing(link)) {
        clt_mutex_unlock(&lock);
        return false;
    }
    bool last = --link->registrations == 0;
    if (last) {
        leave_chains(link);
        free_unread_versions();
    }
    struct clt_rewrite_batch *rewrites =
        list_rewrites(link, last ? CLT_CHANGE_REMOVED : CLT_CHANGE_UNMERGED);
    clt_mutex_unlock(&lock);

    if (last) {
        /* Two callbacks that remove each other must not wait for each other. */
        const struct clt_thread *self = clt_thread_current;
        if (!self || !clt_load(self->dispatching))
            wait_until_not_running(link);
        take_lock();
        drop_link(link);
        clt_mutex_unlock(&lock);
    }
    clt_rewrites_tell(rewrites);
    return true;
}

size_t clt_chain_list(const struct clt_chain *chain, struct clt_link_summary *links,
                      size_t capacity)
{
    size_t count = 0;
    take_lock();
    for (size_t i = 0; chain->version && i < chain->version->count; i++) {
        const struct clt_link *link = chain->version->links[i];
        if (is_removed(link))
            continue;
        if (count < capacity)
            links[count] = (struct clt_link_summary){link->request, link->registrations};
        count++;
    }
    clt_mutex_unlock(&lock);
    return count;
}
