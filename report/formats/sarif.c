/* SARIF 2.1.0, within what GitHub's code scanning accepts. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "config.h"
#include "report/formats/formats.h"
#include "report/formats/json_value.h"
#include "report/names.h"
#include "report/support/xalloc.h"

#define SOURCE_ROOT "SRCROOT"

/* GitHub refuses more results, or over 10 MB once compressed. Stacks are most of the size. */
#define RESULTS_MAX 25000
#define FRAMES_MAX 100000

struct writer {
    const struct clt_results *results;
    size_t frames;         /* in the stacks so far */
    size_t without_stacks; /* results */
};

static json_t *uri_json(const char *path, const char *ending)
{
    struct clt_strbuf uri;
    FILE *out = clt_strbuf_open(&uri);
    fputs(*path == '/' ? "file://" : "", out);
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        if ((isascii(*at) && isalnum(*at)) || strchr("/-._~", *at))
            fputc(*at, out);
        else
            fprintf(out, "%%%02X", *at);
    }
    fputs(ending, out);
    clt_strbuf_close(&uri);
    json_t *string = json_string(uri.text);
    free(uri.text);
    return string;
}

/* GitHub wants a line, even in a binary. */
static json_t *physical_json(const char *path, uint32_t line)
{
    return json_pack("{s{so ss*} s{so}}", "artifactLocation", "uri", uri_json(path, ""),
                     "uriBaseId", *path == '/' ? NULL : SOURCE_ROOT, "region", "startLine",
                     clt_json_count(MAX(line, 1)));
}

/* `frame` may be NULL. Where it names no file, the program stands in. */
static json_t *location_json(const struct clt_results *results,
                             const struct clt_source_frame *frame, const char *program)
{
    json_t *location = json_object();
    const char *path = frame ? clt_results_path(results, frame) : NULL;
    if (path || program) {
        json_t *physical = physical_json(path ? path : program, path ? frame->line : 0);
        if (path && !frame->line && frame->module)
            clt_json_put(physical, "address",
                         json_pack("{so}", "absoluteAddress", clt_json_count(frame->offset)));
        clt_json_put(location, "physicalLocation", physical);
    }
    if (frame && frame->function)
        clt_json_put(location, "logicalLocations",
                     json_pack("[{so ss}]", "fullyQualifiedName", clt_json_text(frame->function),
                               "kind", "function"));
    return location;
}

/* Takes `text`. SARIF reads brackets as a link and braces as a placeholder. */
static json_t *message_json(char *text)
{
    struct clt_strbuf plain;
    FILE *out = clt_strbuf_open(&plain);
    for (const char *at = text; *at; at++) {
        if (strchr("[]\\", *at))
            fputc('\\', out);
        else if (strchr("{}", *at))
            fputc(*at, out);
        fputc(*at, out);
    }
    clt_strbuf_close(&plain);
    json_t *message = json_pack("{so}", "text", clt_json_text(plain.text));
    free(plain.text);
    free(text);
    return message;
}

static json_t *role_message(const struct clt_report_finding *finding, unsigned role)
{
    const struct clt_backtrace *stack = finding->stacks[role];
    return message_json(clt_xasprintf("%s %s", clt_role_heading(finding->id, role),
                                      stack->call ? stack->call : "a call"));
}

static json_t *stacks_json(struct writer *writer, const struct clt_report_finding *finding)
{
    json_t *stacks = json_array();
    if (writer->frames >= FRAMES_MAX) {
        writer->without_stacks++;
        return stacks;
    }
    for (unsigned role = 0; role < CLT_ROLE_COUNT; role++) {
        const struct clt_backtrace *stack = finding->stacks[role];
        if (!stack || stack->depth == 0)
            continue;
        json_t *frames = json_array();
        for (size_t index = 0; index < stack->depth; index++) {
            const struct clt_source_frame *frame = stack->frames[index];
            json_array_append_new(frames, json_pack("{so so*}", "location",
                                                    location_json(writer->results, frame, NULL),
                                                    "module", clt_json_text(frame->module)));
        }
        writer->frames += stack->depth;
        json_array_append_new(
            stacks, json_pack("{so so}", "message", role_message(finding, role), "frames", frames));
    }
    return stacks;
}

static void put_locations(json_t *object, const struct clt_results *results,
                          const struct clt_report_finding *finding)
{
    const char *program = clt_results_program(results, finding);
    json_t *locations = json_array();
    json_t *related = json_array();
    for (unsigned role = 0; role < CLT_ROLE_COUNT; role++) {
        const struct clt_backtrace *stack = finding->stacks[role];
        const struct clt_source_frame *frame = clt_reviewed_frame(stack);
        if (!frame)
            continue;
        json_t *location = location_json(results, frame, program);
        clt_json_put(location, "message", role_message(finding, role));
        json_array_append_new(json_array_size(locations) ? related : locations, location);
    }
    if (json_array_size(locations) == 0)
        json_array_append_new(locations, location_json(results, NULL, program));
    clt_json_put(object, "locations", locations);
    clt_json_put_some(object, "relatedLocations", related);
}

static json_t *result_message(const struct clt_result *result)
{
    char *headline = clt_result_headline(result);
    const char *cause = result->finding->cause;
    json_t *message =
        message_json(clt_xasprintf("%s%s%s", headline, cause ? ": " : "", cause ? cause : ""));
    free(headline);
    return message;
}

static json_t *result_json(struct writer *writer, const struct clt_result *result)
{
    const struct clt_report_finding *finding = result->finding;
    json_t *object =
        json_pack("{ss si ss so}", "ruleId", clt_id_name(finding->id), "ruleIndex", finding->id,
                  "level", result->is_error ? "error" : "note", "message", result_message(result));
    put_locations(object, writer->results, finding);
    /* GitHub reads no other key. */
    clt_json_put(object, "partialFingerprints",
                 json_pack("{ss}", "primaryLocationLineHash", result->fingerprint));
    if (result->change)
        clt_json_put(object, "baselineState",
                     json_string(result->change->before.count ? "updated" : "new"));
    clt_json_put_some(object, "stacks", stacks_json(writer, finding));
    json_t *properties =
        json_pack("{ss so so so}", "kind", clt_kind_word(finding->kind), "count",
                  clt_json_count(finding->count), "bytes", clt_json_count(finding->bytes),
                  "keptAliveBytes", clt_json_count(finding->kept_alive_bytes));
    if (finding->keeps && clt_finding_may_keep(finding))
        clt_json_put(properties, "mayKeepAlive", json_true());
    clt_json_put(properties, "otherKind", clt_json_kind(finding->other_kind));
    clt_json_put(object, "properties", properties);
    return object;
}

static json_t *rule_json(unsigned id)
{
    const char *name = clt_id_name(id), *meaning = clt_finding_traits[id].meaning;
    const char *advice = clt_finding_traits[id].advice;
    json_t *help = json_sprintf("%s `cltrack report` shows its stacks. To accept one, add its line "
                                "from --gen-suppressions to a suppression file; to accept all, "
                                "pass --no-error=%s.",
                                advice ? advice : meaning, name);
    return json_pack("{ss s{ss} s{ss} s{so} s{ss}}", "id", name, "shortDescription", "text",
                     meaning, "fullDescription", "text", meaning, "help", "text", help,
                     "defaultConfiguration", "level",
                     clt_finding_is_error(id, false) ? "error" : "note");
}

static json_t *tool_json(void)
{
    json_t *rules = json_array();
    for (unsigned id = 0; id < CLT_REPORT_ID_COUNT; id++)
        json_array_append_new(rules, rule_json(id));
    return json_pack("{s{ss ss so}}", "driver", "name", "cltrack", "version", CLT_VERSION_TEXT,
                     "rules", rules);
}

/* Takes `text`. */
static void notify(json_t *notifications, char *text)
{
    json_array_append_new(notifications,
                          json_pack("{ss so}", "level", "warning", "message", message_json(text)));
}

static json_t *invocations_json(const struct writer *writer)
{
    const struct clt_results *results = writer->results;
    json_t *notifications = json_array();
    for (size_t index = 0; index < results->warnings.count; index++)
        notify(notifications, clt_xasprintf("%s", results->warnings.texts[index]));
    if (results->count > RESULTS_MAX)
        notify(notifications, clt_xasprintf("only the first %d of %zu findings are listed, as "
                                            "GitHub takes no more; --format=json has them all",
                                            RESULTS_MAX, results->count));
    if (writer->without_stacks)
        notify(notifications, clt_xasprintf("the last %zu results have no stacks, to keep the file "
                                            "small enough for GitHub; --format=json has them all",
                                            writer->without_stacks));
    return json_pack("[{sb so}]", "executionSuccessful", true, "toolExecutionNotifications",
                     notifications);
}

void clt_write_sarif(const struct clt_results *results, FILE *out)
{
    json_t *run = json_pack("{so}", "tool", tool_json());
    const char *root = results->root;
    if (root)
        clt_json_put(run, "originalUriBaseIds",
                     json_pack("{s{so}}", SOURCE_ROOT, "uri", uri_json(root, root[1] ? "/" : "")));
    fputs("{\"$schema\": \"https://json.schemastore.org/sarif-2.1.0.json\", "
          "\"version\": \"2.1.0\", \"runs\": [{\n ",
          out);
    clt_json_print(run, JSON_EMBED, out);
    fputs(",\n \"results\": [", out);
    struct writer writer = {.results = results};
    for (size_t index = 0; index < MIN(results->count, RESULTS_MAX); index++)
        clt_json_print_item(result_json(&writer, &results->items[index]), index, out);
    fputs("],\n \"invocations\": ", out);
    clt_json_print(invocations_json(&writer), 0, out);
    fputs("}]}\n", out);
}
