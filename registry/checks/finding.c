/* Misuse findings: counting them in the ledger, having them printed, and acting on them. */
#include "registry/checks/finding.h"

#include <pthread.h>
#include <stdlib.h>

#include "core/channel/channel.h"
#include "core/hash.h"
#include "core/log.h"
#include "core/options/options.h"
#include "model/names.h"
#include "registry/notify.h"
#include "registry/process.h"
#include "registry/store/details.h"
#include "registry/store/state.h"
#include "registry/store/thread_state.h"

/* Errors and notes each have this many, so that a flood of notes cannot hide an error. */
#define FINDINGS_MAX 10000

struct key {
    uint32_t id;
    clt_ref used;
    /* The fields above are the key of `printed`. */
    uint32_t kind;
    clt_ref created;
    clt_ref released;
    int32_t argument;
};

#define SITE_KEY_SIZE offsetof(struct key, kind)

struct known {
    struct key key;
    clt_ref finding;
    bool suppressed;
    UT_hash_handle hh;
    UT_hash_handle by_site;
};

/* Held while a finding is printed too, so that no thread gets to the driver before it is. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct known *findings;
static struct known *printed;
static size_t distinct[2]; /* notes, errors */
static size_t error_count;
static bool overflow_logged;

clt_kind clt_finding_expected_kind(enum clt_handle_type type)
{
    int kind = 0;
    while (kind < CLT_KIND_COUNT - 1 && !clt_type_accepts(type, (clt_kind)kind))
        kind++;
    return (clt_kind)kind;
}

static struct clt_ledger_finding describe(const struct clt_misuse *misuse, clt_ref used)
{
    const struct clt_record *object = misuse->object;
    return (struct clt_ledger_finding){
        .count = 1,
        .handle = (uintptr_t)clt_record_handle(object),
        .bytes = object->bytes,
        .label = misuse->kernel ? misuse->kernel : clt_details_label(object),
        .created = object->created,
        .released = clt_state_phase(object->state) == CLT_PHASE_HELD ? 0 : object->last_site,
        .used = used,
        .argument = misuse->argument,
        .id = (uint8_t)misuse->id,
        .kind = object->kind,
        .other_kind = CLT_KIND_COUNT,
        .expected = (uint8_t)clt_finding_expected_kind(misuse->type),
    };
}

static void log_plainly(const struct clt_ledger_finding *finding, struct clt_call call)
{
    clt_log("%s: %s %#llx in %s", clt_finding_name((clt_finding_id)finding->id),
            clt_kind_name((clt_kind)finding->kind), (unsigned long long)finding->handle,
            clt_function_name(call.function));
}

static void announce(struct known *known, struct clt_call call)
{
    struct clt_ledger_finding *finding = clt_ledger_at(known->finding);
    struct known *earlier;
    HASH_FIND(by_site, printed, &known->key, SITE_KEY_SIZE, earlier);
    enum clt_announcement result = clt_channel_announce(known->finding, !earlier);
    known->suppressed = result == CLT_ANNOUNCE_SUPPRESSED;
    if (known->suppressed)
        return;
    if (result == CLT_ANNOUNCE_PRINTED)
        clt_store(finding->printed, 1);
    else if (!earlier)
        log_plainly(finding, call);
    if (!earlier)
        HASH_ADD(by_site, printed, key, SITE_KEY_SIZE, known);
}

static struct known *add(const struct key *key, const struct clt_ledger_finding *occurrence,
                         const struct clt_record *object)
{
    struct known *known = clt_alloc(sizeof *known);
    if (known) {
        known->key = *key;
        known->finding = clt_ledger_alloc(sizeof *occurrence);
    }
    if (known && known->finding)
        HASH_ADD(hh, findings, key, sizeof *key, known);
    if (!known || !known->hh.tbl) {
        clt_free(known);
        clt_ledger_note_gap(CLT_GAP_MEMORY);
        return NULL;
    }
    char name[CLT_NAME_CELL_SIZE];
    clt_details_get_name(object, name);
    struct clt_ledger_finding *finding = clt_ledger_at(known->finding);
    *finding = *occurrence;
    finding->name = name[0] ? clt_ledger_intern(name, strlen(name)) : 0;
    finding->next = clt_summary->findings;
    clt_store_release(clt_summary->findings, known->finding);
    return known;
}

/* Counts the occurrence and fills in its name. Returns whether it is suppressed. */
static bool count(struct clt_call call, struct clt_ledger_finding *occurrence,
                  const struct clt_record *object, bool is_error)
{
    struct key key;
    memset(&key, 0, sizeof key);
    key = (struct key){occurrence->id,      occurrence->used,     occurrence->kind,
                       occurrence->created, occurrence->released, occurrence->argument};
    struct known *known;
    HASH_FIND(hh, findings, &key, sizeof key, known);
    if (known) {
        clt_add(((struct clt_ledger_finding *)clt_ledger_at(known->finding))->count, 1);
    } else if (distinct[is_error] == FINDINGS_MAX) {
        clt_ledger_note_gap(CLT_GAP_FINDINGS);
    } else if ((known = add(&key, occurrence, object))) {
        distinct[is_error]++;
        if (is_error && !clt_process_is_offline())
            announce(known, call);
    }
    if (known) {
        occurrence->name = ((struct clt_ledger_finding *)clt_ledger_at(known->finding))->name;
    } else if (is_error && !overflow_logged) {
        overflow_logged = true;
        log_plainly(occurrence, call);
    }
    bool suppressed = known && known->suppressed;
    if (is_error && !suppressed)
        clt_add(error_count, 1);
    return suppressed;
}

bool clt_finding_report(struct clt_call call, const struct clt_misuse *misuse)
{
    struct clt_thread_state *self = clt_thread_state_self();
    if (!self || self->thread->disabled)
        return true;
    struct clt_ledger_finding occurrence = describe(misuse, clt_call_capture(call));
    bool is_error = clt_finding_is_error(misuse->id, clt_options.strict);

    int cancellation;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
    pthread_mutex_lock(&lock);
    bool suppressed = count(call, &occurrence, misuse->object, is_error);
    pthread_mutex_unlock(&lock);
    pthread_setcancelstate(cancellation, NULL);

    clt_notify_finding(&occurrence, clt_record_handle(misuse->object), suppressed);
    if (!is_error || suppressed)
        return true;
    if (clt_options.on_misuse == CLT_MISUSE_ABORT)
        abort();
    return clt_options.on_misuse == CLT_MISUSE_PASS;
}

size_t clt_finding_error_count(void)
{
    return clt_load(error_count);
}

void clt_finding_after_fork(void)
{
    pthread_mutex_init(&lock, NULL);
    findings = printed = NULL;
    distinct[0] = distinct[1] = error_count = 0;
    overflow_logged = false;
}

void clt_track_injected(struct clt_call call)
{
    clt_ref site = clt_call_site(call);
    clt_store_release(clt_summary->injected, site);
}
