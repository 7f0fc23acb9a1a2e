/* The folder of a recording: its parts' names, its free space, and whether it is finished. */
#ifndef CLT_TRACE_RECORD_FOLDER_H
#define CLT_TRACE_RECORD_FOLDER_H

#include <stdbool.h>
#include <sys/types.h>

/* Marks it as unfinished. False with a message. */
bool clt_folder_open(const char *path);

/* Where the next part of a process goes, to free. */
char *clt_folder_name_part(pid_t process);

/* False, with a message the first time, once the disk is nearly full or a part has failed. */
bool clt_folder_has_room(void);
/* Ends the recording of all processes, since this part could not be written. */
void clt_folder_fail(const char *part, const char *cause);

/* Removes the mark if `is_whole` and nothing has failed, and returns whether it did. */
bool clt_folder_close(bool is_whole);

#endif
