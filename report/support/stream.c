/* A stdio stream whose buffer empties into a function. */
#include "report/support/stream.h"

#include <stdlib.h>

#include "report/support/xalloc.h"

#define PIECE_SIZE (1 << 20)

struct taker {
    clt_piece_taker *take;
    void *user;
};

static ssize_t hand_on(void *cookie, const char *bytes, size_t size)
{
    const struct taker *taker = cookie;
    taker->take(taker->user, bytes, size);
    return (ssize_t)size;
}

void clt_content_in_pieces(struct clt_content content, clt_piece_taker *take, void *user)
{
    struct taker taker = {take, user};
    char *buffer = clt_xcheck(malloc(PIECE_SIZE));
    FILE *out = clt_xcheck(fopencookie(&taker, "w", (cookie_io_functions_t){.write = hand_on}));
    setvbuf(out, buffer, _IOFBF, PIECE_SIZE);
    content.print(content.subject, out);
    fclose(out);
    free(buffer);
}
