// Reads Tiled's files. Its XML is parsed with expat into the same tree that its JSON has, so one reader serves both.
#include "level/tiled.h"
#include "support/memory.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

// What an element becomes in the tree.
typedef enum element_role {
    AS_ITEM,       // An object of its attributes, in its parent's array.
    AS_LAYER,      // The same, with a type.
    AS_MEMBER,     // An object of its attributes, under its own name.
    AS_FLAG,       // True, under its own name.
    AS_POINTS,     // An array of its points, under its own name.
    AS_IMAGE,      // The size of its parent's image.
    AS_DATA,       // The tiles of its parent, whose attributes are the parent's too.
    AS_TILE,       // One number of the tiles.
    AS_ITS_PARENT, // Nothing. Its children are its parent's.
} element_role;

// The elements that are read. The first row that fits decides, and all other elements are skipped with their children.
static const struct element_rule {
    const char *name, *parent; // A null parent stands for any.
    element_role role;
    const char *key; // The parent's array for an item, and the type of a layer.
} rules[] = {
    {"tile", "data", AS_TILE},
    {"tile", "chunk", AS_TILE},
    {"tile", "tileset", AS_ITEM, "tiles"},
    {"tileset", NULL, AS_ITEM, "tilesets"},
    {"objectgroup", "tile", AS_MEMBER},
    {"objectgroup", NULL, AS_LAYER, "objectgroup"},
    {"layer", NULL, AS_LAYER, "tilelayer"},
    {"group", NULL, AS_LAYER, "group"},
    {"imagelayer", NULL, AS_LAYER, "imagelayer"},
    {"data", "layer", AS_DATA},
    {"chunk", "data", AS_ITEM, "chunks"},
    {"object", "template", AS_MEMBER},
    {"object", NULL, AS_ITEM, "objects"},
    {"properties", NULL, AS_ITS_PARENT},
    {"property", NULL, AS_ITEM, "properties"},
    {"tileoffset", NULL, AS_MEMBER},
    {"grid", NULL, AS_MEMBER},
    {"image", NULL, AS_IMAGE},
    {"polygon", NULL, AS_POINTS},
    {"polyline", NULL, AS_POINTS},
    {"ellipse", NULL, AS_FLAG},
    {"capsule", NULL, AS_FLAG},
    {"point", NULL, AS_FLAG},
    {"text", NULL, AS_FLAG},
};

typedef struct open_element {
    const char *name; // Null for an element that is skipped.
    json_t *object;   // What its children are added to.
} open_element;

typedef struct xml_reader {
    const char *path;
    throng_error *error;
    XML_Parser parser;
    throng_status status;
    json_t *root;
    open_element open[THRONG_MAX_NESTING];
    int depth;
    buffer text; // The tiles of the data or the chunk that is open.
    size_t text_capacity;
} xml_reader;

#define BAD_XML(self, format, ...)                                                    \
    BAD_FILE((self)->error, "%s:%lu: " format, thg_io_path_for_message((self)->path), \
             (unsigned long)XML_GetCurrentLineNumber((self)->parser), __VA_ARGS__)

static const char *attribute(const char **attributes, const char *name, const char *fallback)
{
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0) return attributes[1];
    return fallback;
}

static bool is_named(const open_element *element, const char *name)
{
    return element->name && strcmp(element->name, name) == 0;
}

// Puts a value, which may be null for want of memory, under a key.
static throng_status set_member(const xml_reader *self, json_t *object, const char *key, json_t *value)
{
    return json_object_set_new(object, key, value) == 0 ? THRONG_OK : NO_MEMORY(self->error);
}

static throng_status set_number(const xml_reader *self, json_t *object, const char *key, span text)
{
    double number;
    if (thg_io_span_to_number(thg_io_span_trim(text), &number)) return set_member(self, object, key, json_real(number));
    return BAD_XML(self, "%s is \"%.*s\"; it must be a plain number", key, SPAN_ARGS(text));
}

static throng_status copy_attributes(const xml_reader *self, const char **attributes, json_t *object)
{
    static const char *const numeric[] = {"x",       "y",         "width",      "height",       "offsetx",
                                          "offsety", "tilewidth", "tileheight", "firstgid",     "gid",
                                          "id",      "rotation",  "infinite",   "hexsidelength"};
    for (; *attributes; attributes += 2) {
        bool is_number = false;
        for (size_t i = 0; i < COUNT_OF(numeric); i++) is_number |= strcmp(attributes[0], numeric[i]) == 0;
        TRY(is_number ? set_number(self, object, attributes[0], thg_io_span_from_string(attributes[1]))
                      : set_member(self, object, attributes[0], json_string(attributes[1])));
    }
    return THRONG_OK;
}

// Appends an empty object to the array under a key, which is made if it is missing.
static throng_status append_object(const xml_reader *self, json_t *parent, const char *key, json_t **object)
{
    if (!json_is_array(json_object_get(parent, key))) TRY(set_member(self, parent, key, json_array()));
    *object = json_object();
    return json_array_append_new(json_object_get(parent, key), *object) == 0 ? THRONG_OK : NO_MEMORY(self->error);
}

// Reads a text such as "0,0 8,-2.5".
static throng_status read_points(const xml_reader *self, const char *text, json_t *object, const char *key)
{
    span rest = thg_io_span_from_string(text);
    for (span pair = thg_io_span_take_word(&rest); pair.length; pair = thg_io_span_take_word(&rest)) {
        json_t *point;
        TRY(append_object(self, object, key, &point));
        TRY(set_number(self, point, "x", thg_io_span_take_until(&pair, ',')));
        TRY(set_number(self, point, "y", pair));
    }
    return THRONG_OK;
}

static throng_status append_text(xml_reader *self, const char *text, size_t length)
{
    char *grown = thg_io_grow_array(self->text.data, &self->text_capacity, self->text.length + length + 1, 1);
    if (!grown) return NO_MEMORY(self->error);
    memcpy(grown + self->text.length, text, length);
    self->text = (buffer){grown, self->text.length + length};
    return THRONG_OK;
}

// Adds an element to its parent. `object` starts as the parent's, and receives the one for the element's children.
static throng_status add_element(xml_reader *self, const struct element_rule *rule, const char **attributes,
                                 json_t **object)
{
    json_t *parent = *object;
    switch (rule->role) {
    case AS_ITEM:
    case AS_LAYER:
        TRY(append_object(self, parent, rule->role == AS_LAYER ? "layers" : rule->key, object));
        TRY(copy_attributes(self, attributes, *object));
        return rule->role == AS_LAYER ? set_member(self, *object, "type", json_string(rule->key)) : THRONG_OK;
    case AS_MEMBER:
        *object = json_object();
        TRY(set_member(self, parent, rule->name, *object));
        return copy_attributes(self, attributes, *object);
    case AS_FLAG: return set_member(self, parent, rule->name, json_true());
    case AS_POINTS: return read_points(self, attribute(attributes, "points", ""), parent, rule->name);
    case AS_IMAGE:
        TRY(set_number(self, parent, "imagewidth", thg_io_span_from_string(attribute(attributes, "width", "0"))));
        return set_number(self, parent, "imageheight", thg_io_span_from_string(attribute(attributes, "height", "0")));
    case AS_DATA:
        // Without an encoding, each tile is an element, and those are gathered as CSV.
        TRY(set_member(self, parent, "encoding", json_string("csv")));
        return copy_attributes(self, attributes, parent);
    case AS_TILE:
        TRY(append_text(self, attribute(attributes, "gid", "0"), strlen(attribute(attributes, "gid", "0"))));
        return append_text(self, ",", 1);
    case AS_ITS_PARENT: break;
    }
    return THRONG_OK;
}

static throng_status open_root(xml_reader *self, const char *name, const char **attributes)
{
    static const char *const roots[] = {"map", "tileset", "template"};
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        if (strcmp(name, roots[i]) != 0) continue;
        self->root = json_pack("{s[]}", i ? "tiles" : "layers");
        self->open[self->depth++] = (open_element){roots[i], self->root};
        return self->root ? copy_attributes(self, attributes, self->root) : NO_MEMORY(self->error);
    }
    return BAD_MAP(self, "this is not a Tiled map: it begins with <%.32s>", name);
}

static bool holds_tiles(const open_element *element) { return is_named(element, "data") || is_named(element, "chunk"); }

static throng_status open_child(xml_reader *self, const char *name, const char **attributes)
{
    if (self->depth == THRONG_MAX_NESTING)
        return FAIL(self->error, THRONG_ERROR_LIMIT, "%s: elements are nested deeper than the limit of %d levels",
                    thg_io_path_for_message(self->path), THRONG_MAX_NESTING);
    const open_element *parent = &self->open[self->depth - 1];
    open_element *element = &self->open[self->depth++];
    *element = (open_element){NULL, parent->object};
    for (const struct element_rule *rule = rules; parent->name && rule < rules + COUNT_OF(rules); rule++) {
        if (strcmp(rule->name, name) != 0 || (rule->parent && !is_named(parent, rule->parent))) continue;
        bool has_children = rule->role == AS_ITEM || rule->role == AS_LAYER || rule->role == AS_MEMBER ||
                            rule->role == AS_DATA || rule->role == AS_ITS_PARENT;
        if (has_children) element->name = rule->name;
        if (holds_tiles(element)) self->text.length = 0;
        return add_element(self, rule, attributes, &element->object);
    }
    return THRONG_OK;
}

// Stores the result of a callback, and stops the parser if that is a failure.
static void stop_on_failure(xml_reader *self, throng_status status)
{
    self->status = status;
    if (status != THRONG_OK) XML_StopParser(self->parser, XML_FALSE);
}

static void on_open(void *context, const char *name, const char **attributes)
{
    xml_reader *self = context;
    if (self->status == THRONG_OK)
        stop_on_failure(self, (self->depth ? open_child : open_root)(self, name, attributes));
}

static void on_close(void *context, const char *name)
{
    (void)name;
    xml_reader *self = context;
    if (self->status != THRONG_OK) return;
    const open_element *element = &self->open[--self->depth];
    if (!holds_tiles(element)) return;
    json_t *tiles = json_stringn(self->text.length ? self->text.data : "", self->text.length);
    stop_on_failure(self, set_member(self, element->object, "data", tiles));
    self->text.length = 0;
}

static void on_text(void *context, const char *text, int length)
{
    xml_reader *self = context;
    if (self->status == THRONG_OK && self->depth && holds_tiles(&self->open[self->depth - 1]))
        stop_on_failure(self, append_text(self, text, (size_t)length));
}

static throng_status parse(xml_reader *self, const buffer *text)
{
    XML_SetUserData(self->parser, self);
    XML_SetElementHandler(self->parser, on_open, on_close);
    XML_SetCharacterDataHandler(self->parser, on_text);
    size_t blank = strspn(text->data, " \t\n");
    if (XML_Parse(self->parser, text->data + blank, (int)(text->length - blank), XML_TRUE) == XML_STATUS_OK ||
        self->status != THRONG_OK)
        return self->status;
    enum XML_Error code = XML_GetErrorCode(self->parser);
    bool is_truncated =
        code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN || code == XML_ERROR_PARTIAL_CHAR;
    return BAD_XML(self, "bad XML: %s%s", XML_ErrorString(code),
                   !is_truncated           ? ""
                   : blank == text->length ? "; the file is empty"
                                           : "; the file is cut short");
}

throng_status thg_io_tiled_read_file(const char *path, json_t **root, throng_error *error)
{
    static const char *const xml_extensions[] = {".tmx", ".tsx", ".tx", ".xml"};
    bool is_xml = false;
    for (size_t i = 0; i < COUNT_OF(xml_extensions); i++) is_xml |= thg_io_path_has_extension(path, xml_extensions[i]);
    if (!is_xml) return thg_io_read_json_file(path, root, error);
    *root = NULL;
    buffer text;
    TRY(thg_io_input_read_text(path, &text, error));
    // The text has been decoded to UTF-8, whatever encoding it declares.
    xml_reader self = {path, error, XML_ParserCreate("UTF-8")};
    throng_status status = self.parser ? parse(&self, &text) : NO_MEMORY(error);
    if (status == THRONG_OK) *root = json_incref(self.root);
    json_decref(self.root);
    XML_ParserFree(self.parser);
    free(self.text.data);
    free(text.data);
    return status;
}
