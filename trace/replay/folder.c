/* Finds traces, and mends those that are cut short, which babeltrace2 would refuse whole. */
#include "trace/replay/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "report/formats/text_format.h"
#include "report/support/xalloc.h"
#include "trace/names.h"
#include "trace/replay/packets.h"

#define METADATA "metadata"

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

typedef void (*file_visitor)(struct clt_trace *trace, const char *name, const char *path,
                             void *user);

static void each_file(struct clt_trace *trace, const char *folder, file_visitor visit, void *user)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, alphasort);
    for (int i = 0; i < count; i++) {
        char *path = clt_xasprintf("%s/%s", folder, entries[i]->d_name);
        struct stat status;
        if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
            visit(trace, entries[i]->d_name, path, user);
        free(path);
        free(entries[i]);
    }
    free(entries);
}

static struct clt_packets scan(const char *name, const char *path)
{
    int file = strcmp(name, METADATA) == 0 ? -1 : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return (struct clt_packets){0};
    struct clt_packets packets = clt_packets_scan(file);
    close(file);
    return packets;
}

static void survey(struct clt_trace *trace, const char *name, const char *path, void *user)
{
    struct clt_packets *all = user;
    struct clt_packets packets = scan(name, path);
    if (packets.has_events && packets.begin < trace->begin)
        trace->begin = packets.begin;
    if (packets.is_cut)
        clt_print_error("replay: '%s' is truncated or damaged; what is whole is read", path);
    all->has_events |= packets.has_events;
    all->is_cut |= packets.is_cut;
}

static bool copy_mended(const char *from, const char *to, const struct clt_packets *packets)
{
    int source = open(from, O_RDONLY | O_CLOEXEC);
    int copy = open(to, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    off_t done = 0;
    while (done < packets->readable && sendfile(copy, source, &done, packets->readable - done) > 0)
        continue;
    bool good = done == packets->readable && clt_packets_close_last(copy, packets);
    if (source >= 0)
        close(source);
    if (copy >= 0)
        close(copy);
    return good;
}

static void mend_file(struct clt_trace *trace, const char *name, const char *path, void *unused)
{
    (void)unused;
    struct clt_packets packets = scan(name, path);
    char *twin = clt_xasprintf("%s/%s", trace->mended, name);
    if (packets.is_cut ? !copy_mended(path, twin, &packets) : symlink(path, twin) != 0) {
        clt_print_error("replay: '%s' is left out: cannot write '%s': %s", path, twin,
                        strerror(errno));
        unlink(twin);
    }
    free(twin);
}

static void mend(struct clt_trace *trace)
{
    const char *temporary = getenv("TMPDIR");
    char *folder = clt_xasprintf("%s/cltrack-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    if (mkdtemp(folder)) {
        trace->mended = folder;
        each_file(trace, trace->path, mend_file, NULL);
        return;
    }
    clt_print_error("replay: cannot make '%s' to mend it in: %s; set TMPDIR", folder,
                    strerror(errno));
    free(folder);
}

static bool is_ctf_2(const char *metadata)
{
    int file = open(metadata, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool answer = clt_metadata_is_ctf_2(file);
    close(file);
    return answer;
}

static void add_trace(struct clt_trace_list *list, const char *metadata)
{
    struct clt_trace trace = {
        .path = clt_xcheck(strndup(metadata, strlen(metadata) - strlen("/" METADATA))),
        .begin = UINT64_MAX,
        .is_ctf_2 = is_ctf_2(metadata),
    };
    struct clt_packets all = {0};
    each_file(&trace, trace.path, survey, &all);
    if (!all.has_events) {
        list->empty++;
        free(trace.path);
        return;
    }
    if (all.is_cut)
        mend(&trace);
    CLT_APPEND(list->traces, list->count, trace);
}

static int by_beginning(const void *one, const void *other)
{
    const struct clt_trace *left = one;
    const struct clt_trace *right = other;
    return left->begin != right->begin ? CLT_COMPARE(left->begin, right->begin)
                                       : strcmp(left->path, right->path);
}

bool clt_traces_find(const char *folder, struct clt_trace_list *list)
{
    *list = (struct clt_trace_list){0};
    char *root = realpath(folder, NULL);
    DIR *readable = root ? opendir(root) : NULL;
    FTS *walk = readable ? fts_open((char *[]){root, NULL}, FTS_LOGICAL, NULL) : NULL;
    int error = errno;
    for (const FTSENT *entry; walk && (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_F && strcmp(entry->fts_name, METADATA) == 0)
            add_trace(list, entry->fts_path);
        else if (entry->fts_info == FTS_F &&
                 strcmp(entry->fts_name, CLT_TRACE_UNFINISHED_FILE) == 0)
            clt_print_error("replay: the recording in '%.*s' goes on or was cut short, so it may "
                            "lack processes or their last events",
                            (int)(entry->fts_pathlen - entry->fts_namelen - 1), entry->fts_path);
        else if (entry->fts_info == FTS_DNR)
            clt_print_error("replay: '%s' is left out: %s", entry->fts_path,
                            strerror(entry->fts_errno));
    }
    bool found = walk != NULL;
    if (walk)
        fts_close(walk);
    if (readable)
        closedir(readable);
    free(root);
    clt_array_sort(list->traces, list->count, sizeof *list->traces, by_beginning);
    errno = error;
    return found;
}

static void remove_file(struct clt_trace *trace, const char *name, const char *path, void *unused)
{
    (void)trace;
    (void)name;
    (void)unused;
    unlink(path);
}

void clt_traces_free(struct clt_trace_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        struct clt_trace *trace = &list->traces[i];
        if (trace->mended) {
            each_file(trace, trace->mended, remove_file, NULL);
            rmdir(trace->mended);
        }
        free(trace->mended);
        free(trace->path);
    }
    free(list->traces);
}
