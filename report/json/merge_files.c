/* Lists report files, and merges each process in them once. */
#include "report/json/merge_files.h"
#include "core/atomic.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "report/formats/text_format.h"
#include "report/json/read.h"
#include "report/support/unix_time.h"
#include "report/support/xalloc.h"

#define READERS_MAX 8
/* Larger files are read one at a time: parsed, they take ten times their size. */
#define SMALL_FILE_MAX (8 << 20)

struct input {
    char *path;
    off_t size;
    size_t order;
};

struct gathering {
    struct clt_report *report;
    struct clt_gathered result;
    struct input *inputs;
    size_t input_count;
    struct clt_table outputs;   /* a set of struct file_key */
    struct clt_table processes; /* struct process_key to the path that it came from */

    /* Readers parse files side by side, and take turns to merge them in the order of `inputs`. */
    size_t next;
    size_t turn;
    pthread_mutex_t lock;
    pthread_cond_t turn_changed;
};

struct file_key {
    dev_t device;
    ino_t inode;
};

struct process_key {
    uint64_t identity;
    const char *host;
    int pid;
    int rank;
};

static int is_report_name(const struct dirent *entry)
{
    return fnmatch("*.json", entry->d_name, FNM_PERIOD | FNM_CASEFOLD) == 0;
}

static void leave_out(struct gathering *gathering, const char *path)
{
    clt_examples_add(&gathering->report->left_out, clt_text_intern(path));
    gathering->result.failed++;
}

/* `status` is all zeroes if there is no such file. */
static void add_input(struct gathering *gathering, const char *path, const struct stat *status)
{
    struct input input = {clt_xcheck(strdup(path)), status->st_size, gathering->input_count};
    CLT_APPEND(gathering->inputs, gathering->input_count, input);
    uint64_t *oldest = &gathering->report->oldest_file_ms;
    uint64_t written = clt_milliseconds_of(status->st_mtim);
    if (S_ISREG(status->st_mode) && (!*oldest || written < *oldest))
        *oldest = written;
}

static void add_folder_entry(struct gathering *gathering, const char *path)
{
    struct stat status = {0};
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        clt_print_error("%s is not a regular file; it is left out", path);
        leave_out(gathering, path);
        return;
    }
    struct file_key key = {status.st_dev, status.st_ino};
    if (!clt_table_find(&gathering->outputs, &key, sizeof key))
        add_input(gathering, path, &status);
}

static void add_folder(struct gathering *gathering, const char *folder)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_report_name, versionsort);
    if (count < 0)
        clt_print_error("cannot read the folder %s: %s", folder, strerror(errno));
    else if (count == 0)
        clt_print_error("the folder %s has no *.json file; make reports with --json=FILE", folder);
    if (count <= 0)
        leave_out(gathering, folder);
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (int index = 0; index < count; index++) {
        char *path = clt_xasprintf("%s%s%s", folder, slash, entries[index]->d_name);
        add_folder_entry(gathering, path);
        free(path);
        free(entries[index]);
    }
    free(entries);
}

static struct process_key key_of(const struct clt_report_process *process)
{
    return (struct process_key){process->identity, process->host, process->pid, process->rank};
}

/* Says so, if some process of `part` is in the report already. */
static bool is_repeat(struct gathering *gathering, const struct clt_report *part, const char *path)
{
    const char *earlier = NULL;
    size_t repeats = 0;
    for (size_t index = 0; index < part->process_count; index++) {
        struct process_key key = key_of(part->processes[index]);
        const char **source = clt_table_find(&gathering->processes, &key, sizeof key);
        if (source && key.identity) {
            earlier = *source;
            repeats++;
        }
    }
    if (repeats == 0)
        return false;
    if (repeats == part->process_count) {
        clt_print_error("%s is passed over: its processes are already counted, from %s", path,
                        earlier);
    } else {
        clt_print_error("%s is left out: some of its processes are already counted, from %s; merge "
                        "the reports that the two were made from",
                        path, earlier);
        leave_out(gathering, path);
    }
    return true;
}

static void merge_input(struct gathering *gathering, const char *path, json_t *root, char *error)
{
    struct clt_report *part = clt_report_of_json(path, root, &error);
    if (!part) {
        clt_print_error("%s", error);
        free(error);
        leave_out(gathering, path);
        return;
    }
    if (!is_repeat(gathering, part, path)) {
        for (size_t index = 0; index < part->process_count; index++) {
            struct process_key key = key_of(part->processes[index]);
            *(const char **)clt_table_get(&gathering->processes, &key, sizeof key, sizeof path,
                                          NULL) = path;
        }
        clt_report_merge(gathering->report, part);
        gathering->result.merged++;
    }
    clt_report_free(part);
}

static void read_input(struct gathering *gathering, size_t index)
{
    const char *path = gathering->inputs[index].path;
    char *error = NULL;
    json_t *root = clt_json_load(path, &error);

    pthread_mutex_lock(&gathering->lock);
    while (gathering->turn != index)
        pthread_cond_wait(&gathering->turn_changed, &gathering->lock);
    merge_input(gathering, path, root, error);
    gathering->turn++;
    pthread_cond_broadcast(&gathering->turn_changed);
    pthread_mutex_unlock(&gathering->lock);
    json_decref(root);
}

static void *read_the_rest(void *user)
{
    struct gathering *gathering = user;
    for (size_t index; (index = clt_add(gathering->next, 1) - 1) < gathering->input_count;)
        read_input(gathering, index);
    return NULL;
}

static void read_inputs(struct gathering *gathering)
{
    while (gathering->next < gathering->input_count &&
           gathering->inputs[gathering->next].size > SMALL_FILE_MAX)
        read_input(gathering, gathering->next++);

    cpu_set_t cores;
    size_t readers = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    pthread_t helpers[READERS_MAX - 1];
    size_t started = 0;
    json_object_seed(0); /* which Jansson would otherwise do in whichever thread comes first */
    while (started + 1 < readers && started + 1 < READERS_MAX &&
           started + 1 < gathering->input_count &&
           pthread_create(&helpers[started], NULL, read_the_rest, gathering) == 0)
        started++;
    read_the_rest(gathering);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}

/* An earlier merge is larger than its parts, so it comes first and they are found to be repeats. */
static int by_largest(const void *first, const void *second)
{
    const struct input *left = first, *right = second;
    return left->size != right->size ? CLT_COMPARE(right->size, left->size)
                                     : CLT_COMPARE(left->order, right->order);
}

struct clt_gathered clt_report_gather(struct clt_report *report, char *const *paths,
                                      const char *const *outputs, size_t output_count)
{
    struct gathering gathering = {
        .report = report,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .turn_changed = PTHREAD_COND_INITIALIZER,
    };
    struct stat status;
    for (size_t index = 0; index < output_count; index++) {
        if (outputs[index] && stat(outputs[index], &status) == 0)
            clt_table_add(&gathering.outputs, &(struct file_key){status.st_dev, status.st_ino},
                          sizeof(struct file_key));
    }
    for (; *paths; paths++) {
        const char *path = strcmp(*paths, "-") == 0 ? "/dev/stdin" : *paths;
        if (stat(path, &status) != 0)
            status = (struct stat){0};
        if (S_ISDIR(status.st_mode))
            add_folder(&gathering, path);
        else
            add_input(&gathering, path, &status);
    }

    clt_array_sort(gathering.inputs, gathering.input_count, sizeof *gathering.inputs, by_largest);
    read_inputs(&gathering);

    for (size_t index = 0; index < gathering.input_count; index++)
        free(gathering.inputs[index].path);
    free(gathering.inputs);
    clt_table_clear(&gathering.outputs);
    clt_table_clear(&gathering.processes);
    return gathering.result;
}
