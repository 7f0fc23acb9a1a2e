/* Output that is handed on as it is printed, and never held whole. */
#ifndef CLT_REPORT_SUPPORT_STREAM_H
#define CLT_REPORT_SUPPORT_STREAM_H

#include <stdio.h>

/* What `print` prints of `subject`, the same each time that it is called. */
struct clt_content {
    void (*print)(const void *subject, FILE *out);
    const void *subject;
};

typedef void clt_piece_taker(void *user, const char *bytes, size_t size);

/* Content of up to 1 MiB comes in one piece, so that processes can share a log. */
void clt_content_in_pieces(struct clt_content content, clt_piece_taker *take, void *user);

#endif
