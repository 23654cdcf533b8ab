// Parses the declarations of members, and checks values against them.
#include "binding/declaration.h"

#include "binding/class.h"
#include "binding/interface.h"

#include <stdio.h>
#include <stdlib.h>

// Copies the text up to the first of some characters, and returns where it stopped.
static const char *read_until(const char *text, const char *stops, char *word, size_t size)
{
    size_t length = strcspn(text, stops);
    snprintf(word, size, "%.*s", (int)length, text);
    return text + length;
}

// The built-in type of a name. Any other name is a class's.
static gd_type find_type(const char *name)
{
    if (strcmp(name, "Variant") == 0 || strcmp(name, "void") == 0) return GD_NIL;
    for (int type = GD_BOOL; type < GDEXTENSION_VARIANT_TYPE_VARIANT_MAX; type++)
        if (strcmp(name, gd_type_name((gd_type)type)) == 0) return (gd_type)type;
    return GD_OBJECT;
}

static const char *read_type(const char *text, gd_variable *variable)
{
    text = read_until(text, " ,)", variable->type_name, sizeof variable->type_name);
    const char *bracket = strchr(variable->type_name, '[');
    variable->type = bracket ? GD_ARRAY : find_type(variable->type_name);
    if (bracket || variable->type == GD_OBJECT)
        read_until(bracket ? bracket + 1 : variable->type_name, "]", variable->class_name, sizeof variable->class_name);
    return text;
}

static const char *read_variable(const char *text, gd_variable *variable)
{
    text = read_until(text, ":", variable->name, sizeof variable->name);
    text = read_type(text + strspn(text, ": "), variable);
    if (*text != ' ') return text;
    return read_until(text + strspn(text, " ="), ",)", variable->default_text, sizeof variable->default_text);
}

gd_variable gd_parse_variable(const char *text)
{
    gd_variable variable = {0};
    read_variable(text, &variable);
    return variable;
}

gd_signature gd_parse_signature(const char *text)
{
    gd_signature signature = {0};
    text = read_until(text, "(", signature.result.name, sizeof signature.result.name) + 1;
    while (*text != ')' && signature.count < GD_MAX_PARAMETERS) {
        gd_variable *parameter = &signature.parameters[signature.count++];
        text = read_variable(text, parameter);
        text += strspn(text, ", ");
        if (!*parameter->default_text) signature.required = signature.count;
    }
    text += strspn(text, ") ->");
    read_type(*text ? text : "void", &signature.result);
    return signature;
}

gd_value gd_default_of(const gd_variable *variable)
{
    if (variable->type == GD_BOOL) return gd_bool(strcmp(variable->default_text, "true") == 0);
    if (variable->type == GD_INT) return gd_int(strtoll(variable->default_text, NULL, 0));
    if (variable->type == GD_FLOAT) return gd_call(gd_string(variable->default_text), "to_float");
    if (variable->type == GD_NIL || variable->type == GD_OBJECT) return gd_nil();
    if (!*variable->class_name) return gd_empty(variable->type);
    gd_type element = find_type(variable->class_name);
    return gd_typed_array(element, element == GD_OBJECT ? variable->class_name : "");
}

// The name of a value's class or type, for a message.
static const char *describe_type(gd_value value)
{
    if (gd_is_nil(value)) return gd_id_of(value) ? "a freed object" : "null";
    return gd_type_of(value) == GD_OBJECT ? gd_to_text(gd_call(value, "get_class")) : gd_type_name(gd_type_of(value));
}

// Godot turns an Array into a packed array whatever it holds, so the elements are checked here.
static bool check_elements(const gd_variable *variable, gd_value array)
{
    gd_type wanted = gd_type_of(gd_at(gd_packed(variable->type, 1), 0));
    for (int32_t i = 0, count = gd_size(array); i < count; i++) {
        gd_value element = gd_at(array, i);
        if (gd_convert(&element, wanted)) continue;
        gd_error("%s[%d] must be %s, not %s.", variable->name, i, gd_type_name(wanted), describe_type(element));
        return false;
    }
    return true;
}

bool gd_check_value(const gd_variable *variable, gd_value *value)
{
    if (variable->type == GD_NIL) return true;
    if (variable->type >= GD_BYTES && gd_type_of(*value) == GD_ARRAY && !check_elements(variable, *value)) return false;
    bool is_null = gd_is_nil(*value) && !gd_id_of(*value);
    if (variable->type == GD_OBJECT ? is_null || gd_is(*value, variable->class_name)
                                    : gd_convert(value, variable->type))
        return true;
    gd_error("%s must be %s, not %s.", variable->name, variable->type_name, describe_type(*value));
    return false;
}

bool gd_class_inherits(const gd_variable *variable, const char *ancestor)
{
    return *variable->class_name && gd_to_bool(gd_call(gd_singleton("ClassDB"), "is_parent_class",
                                                       gd_name(variable->class_name), gd_name(ancestor)));
}

void *gd_text_pointer(gd_value text)
{
    gd_value *lasting = gd_scratch(1, sizeof text);
    *lasting = text;
    return gd_contents(lasting);
}

GDExtensionPropertyInfo gd_describe(const gd_variable *variable, uint32_t hint, const char *hint_text, uint32_t usage)
{
    if (hint == GD_HINT_NONE && variable->type == GD_ARRAY && *variable->class_name) {
        hint = GD_HINT_ARRAY_TYPE;
        hint_text = variable->class_name;
    }
    return (GDExtensionPropertyInfo){
        .type = variable->type,
        .name = gd_text_pointer(gd_name(variable->name)),
        .class_name = gd_text_pointer(gd_name(variable->type == GD_OBJECT ? variable->class_name : "")),
        .hint = hint,
        .hint_string = gd_text_pointer(gd_string(hint_text ? hint_text : "")),
        .usage = usage | (variable->type == GD_NIL ? GD_USAGE_NIL_IS_VARIANT : 0),
    };
}
