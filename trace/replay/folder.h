/* The CTF traces below a folder: the recorder's parts, or LTTng's for each process or user. */
#ifndef CLT_TRACE_REPLAY_FOLDER_H
#define CLT_TRACE_REPLAY_FOLDER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct clt_trace {
    char *path;
    char *mended;   /* a temporary copy to read in its place, or NULL */
    uint64_t begin; /* no event is earlier */
    bool is_ctf_2;
};

struct clt_trace_list {
    struct clt_trace *traces; /* those with events, in order of `begin` */
    size_t count;
    size_t empty;
};

/* A file that is cut short is named, and read as far as it goes. False with errno. */
bool clt_traces_find(const char *folder, struct clt_trace_list *list);
void clt_traces_free(struct clt_trace_list *list);

#endif
