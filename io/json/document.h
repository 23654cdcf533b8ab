// A JSON text as people write it, and the places in it that errors point to.
#ifndef THRONG_IO_JSON_DOCUMENT_H
#define THRONG_IO_JSON_DOCUMENT_H

#include "support/input.h"
#include "support/message_text.h"

#include <jansson.h>

// A KEY.PATH=VALUE that was applied to a document.
typedef struct override {
    short_text text; // As it was given.
    short_text path; // As thg_io_node_path_text spells it.
} override;

typedef struct document {
    char *name;
    buffer text; // With comments and trailing commas blanked, so that each value stands where it did in the file.
    json_t *root;
    override *overrides;
    size_t override_count, override_capacity;
} document;

// Takes over a decoded text and parses it. Free the document whatever the result.
throng_status thg_io_document_parse(document *doc, const char *name, buffer text, throng_error *error);
void thg_io_document_free(document *doc);

// A value with the way to it. Nodes live on the stack, each shorter than its parent.
typedef struct node {
    const document *doc;
    const struct node *parent;
    const char *key; // Null for an element of an array, and for the root.
    size_t index;
    json_t *value; // Null when absent.
    throng_error *error;
} node;

node thg_io_node_root(const document *doc, throng_error *error);
node thg_io_node_member(const node *parent, const char *key);
node thg_io_node_element(const node *parent, size_t index);

// Moves `member`, which starts at zero, to an object's next member. Returns false past the last.
bool thg_io_node_next_member(const node *parent, node *member);

// Such as "agents[2].count".
short_text thg_io_node_path_text(const node *at);

// The value as JSON, cut short.
short_text thg_io_node_value_text(const node *at);

// Describes an error as "FILE:LINE:COLUMN: PATH" followed by the formatted text, or names the override behind it.
PRINTF_LIKE(3) void thg_io_node_set_error(const node *at, throng_status status, const char *format, ...);

#define NODE_FAIL(at, status, ...) (thg_io_node_set_error(at, status, __VA_ARGS__), (throng_status)(status))
#define BAD_NODE(at, ...) NODE_FAIL(at, THRONG_ERROR_FILE, __VA_ARGS__)
// "PATH is VALUE; it must be ALLOWED".
#define MUST_BE(at, allowed) BAD_NODE(at, " is %s; it must be %s", thg_io_node_value_text(at).text, allowed)

// Puts the place of a node before the message of a call that has failed, and passes any status on.
throng_status thg_io_node_prefix_error(const node *at, throng_status status);

// Applies one KEY.PATH=VALUE. See throng_scene_load.
throng_status thg_io_document_override(document *doc, const char *text, throng_error *error);

#endif
