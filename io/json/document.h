// A parsed JSON file, and error messages that point at a place in it. Comments and trailing commas are accepted.
#ifndef THRONG_IO_JSON_DOCUMENT_H
#define THRONG_IO_JSON_DOCUMENT_H

#include "support/input.h"
#include "support/message_text.h"

#include <jansson.h>

// A KEY.PATH=VALUE that was applied to a document.
typedef struct override {
    short_text text; // The override as the user wrote it.
    short_text path; // The key that it changed, as thg_io_node_path_text spells it.
} override;

typedef struct document {
    char *name; // The path of the file.
    // The file's text. Comments and trailing commas are replaced by spaces, so each value keeps its line and column.
    buffer text;
    json_t *root;
    override *overrides;
    size_t override_count, override_capacity;
} document;

// Takes ownership of a decoded text, and parses it. Call thg_io_document_free even after a failure.
throng_status thg_io_document_parse(document *doc, const char *name, buffer text, throng_error *error);
void thg_io_document_free(document *doc);

// A value in a document, with its path from the root and the error that failures are reported to. Nodes live on the
// stack, and must not outlive their parents.
typedef struct doc_node {
    const document *doc;
    const struct doc_node *parent;
    const char *key; // Null for an element of an array, and for the root.
    size_t index;    // The position of an element in its array.
    json_t *value;   // Null if the document has no such value.
    throng_error *error;
} doc_node;

doc_node thg_io_node_root(const document *doc, throng_error *error);
doc_node thg_io_node_member(const doc_node *parent, const char *key);
doc_node thg_io_node_element(const doc_node *parent, size_t index);

// Iterates over an object: advances `member`, which must start zeroed, to the next member. Returns false after the last
// one.
bool thg_io_node_next_member(const doc_node *parent, doc_node *member);

// Returns the path of a node, such as "agents[2].count".
short_text thg_io_node_path_text(const doc_node *node);

// Returns a node's value as JSON, shortened to suit a message.
short_text thg_io_node_value_text(const doc_node *node);

// Sets the node's error to "FILE:LINE:COLUMN: PATH" and the formatted text. If an override supplied the value, the
// override is named in place of the line and column.
PRINTF_LIKE(3) void thg_io_node_set_error(const doc_node *node, throng_status status, const char *format, ...);

#define NODE_FAIL(node, status, ...) (thg_io_node_set_error(node, status, __VA_ARGS__), (throng_status)(status))
#define BAD_NODE(node, ...) NODE_FAIL(node, THRONG_ERROR_FILE, __VA_ARGS__)
// Fails with the message "PATH is VALUE; it must be ALLOWED".
#define MUST_BE(node, allowed) BAD_NODE(node, " is %s; it must be %s", thg_io_node_value_text(node).text, allowed)

// Returns `status`. If that is a failure, puts the node's location before the message in its error.
throng_status thg_io_node_prefix_error(const doc_node *node, throng_status status);

// Applies one KEY.PATH=VALUE. See throng_scene_load.
throng_status thg_io_document_override(document *doc, const char *text, throng_error *error);

static inline bool node_has(const doc_node *node, const char *key) { return json_object_get(node->value, key) != NULL; }

// Returns the string under a key of an object, or null if there is none.
static inline const char *node_string(const doc_node *node, const char *key)
{
    return json_string_value(json_object_get(node->value, key));
}

// Returns a copy of a node that reports to another error.
static inline doc_node node_with_error(const doc_node *node, throng_error *error)
{
    doc_node copy = *node;
    copy.error = error;
    return copy;
}

#endif
