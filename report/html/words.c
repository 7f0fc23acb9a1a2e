/* Prints into memory, and makes JSON values of that. */
#include "report/html/words.h"

#include <stdlib.h>

#include "report/formats/text_format.h"

json_t *clt_words_of_draft(struct clt_strbuf *draft)
{
    clt_strbuf_close(draft);
    if (draft->size > 0 && draft->text[draft->size - 1] == '\n')
        draft->text[--draft->size] = '\0';
    json_t *words = draft->size > 0 ? clt_json_text(draft->text) : NULL;
    free(draft->text);
    return words;
}

json_t *clt_words_of_text(const char *text)
{
    if (!text)
        return NULL;
    struct clt_strbuf draft;
    clt_print_text(clt_strbuf_open(&draft), text);
    return clt_words_of_draft(&draft);
}

json_t *clt_words_of_size(uint64_t bytes)
{
    return json_pack("{so ss}", "bytes", clt_json_count(bytes), "words",
                     clt_size_words(bytes).text);
}

/* Ends the latest passage, if there is one, with what was printed since its label. */
static void end_passage(struct clt_transcript *transcript)
{
    size_t count = json_array_size(transcript->passages);
    if (count == 0)
        return;
    fflush(transcript->draft.out);
    size_t length = transcript->draft.size - transcript->taken;
    const char *text = transcript->draft.text + transcript->taken;
    length -= length > 0 && text[length - 1] == '\n';
    clt_json_put(json_array_get(transcript->passages, count - 1), "text",
                 json_stringn(text, length));
    transcript->taken = transcript->draft.size;
}

static void start_passage(const struct clt_printer *printer, int pid, enum clt_colour colour,
                          const char *label)
{
    struct clt_transcript *transcript = (struct clt_transcript *)printer;
    end_passage(transcript);
    json_t *passage = json_pack("{ss}", "label", label);
    if (pid)
        clt_json_put(passage, "pid", json_integer(pid));
    if (colour == CLT_COLOUR_WARNING)
        clt_json_put(passage, "is_warning", json_true());
    json_array_append_new(transcript->passages, passage);
}

const struct clt_printer *clt_transcript_open(struct clt_transcript *transcript,
                                              const struct clt_report *report)
{
    *transcript = (struct clt_transcript){
        .printer = {.report = report, .take_label = start_passage},
        .passages = json_array(),
    };
    transcript->printer.out = clt_strbuf_open(&transcript->draft);
    return &transcript->printer;
}

json_t *clt_transcript_close(struct clt_transcript *transcript)
{
    end_passage(transcript);
    clt_strbuf_close(&transcript->draft);
    free(transcript->draft.text);
    return transcript->passages;
}
