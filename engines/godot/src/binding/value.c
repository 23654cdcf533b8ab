// Makes, reads and calls Godot's values through the extension interface.
#include "binding/value.h"

#include "binding/interface.h"
#include "binding/scope.h"

// The most arguments of a call that the addon makes.
#define MAX_ARGUMENTS 16

// A String or a StringName, each of which is one pointer.
typedef void *text_handle;

gd_value gd_from_bytes(gd_type type, const void *bytes)
{
    gd_value value = gd_nil();
    godot.get_variant_from_type_constructor(type)(&value, (void *)bytes);
    return gd_temporary(value);
}

gd_value gd_bool(bool value) { return gd_from_bytes(GD_BOOL, &(GDExtensionBool){value}); }
gd_value gd_int(int64_t value) { return gd_from_bytes(GD_INT, &value); }
gd_value gd_float(double value) { return gd_from_bytes(GD_FLOAT, &value); }
gd_value gd_vector2(float x, float y) { return gd_from_bytes(GD_VECTOR2, &(gd_vec2){x, y}); }
gd_value gd_vector3(throng_vec3 value) { return gd_from_bytes(GD_VECTOR3, &value); }

// Wraps a String or a StringName, and releases the original.
static gd_value take_text(gd_type type, text_handle text)
{
    gd_value value = gd_from_bytes(type, &text);
    godot.variant_get_ptr_destructor(type)(&text);
    return value;
}

gd_value gd_string(const char *utf8)
{
    text_handle text = NULL;
    godot.string_new_with_utf8_chars(&text, utf8);
    return take_text(GD_STRING, text);
}

gd_value gd_name(const char *utf8)
{
    text_handle text = NULL;
    godot.string_name_new_with_utf8_chars(&text, utf8);
    return take_text(GD_STRING_NAME, text);
}

static void point_at(const gd_value *arguments, int count, GDExtensionConstVariantPtr pointers[MAX_ARGUMENTS])
{
    for (int i = 0; i < count && i < MAX_ARGUMENTS; i++) pointers[i] = &arguments[i];
}

gd_value gd_construct(gd_type type, const gd_value *arguments, int count)
{
    GDExtensionConstVariantPtr pointers[MAX_ARGUMENTS] = {0};
    point_at(arguments, count, pointers);
    gd_value value = gd_nil();
    GDExtensionCallError error;
    godot.variant_construct(type, &value, pointers, count, &error);
    return gd_temporary(value);
}

gd_value gd_typed_array(gd_type element, const char *class_name)
{
    gd_value array = gd_empty(GD_ARRAY), name = gd_name(class_name), script = gd_nil();
    godot.array_set_typed(gd_contents(&array), element, gd_contents(&name), &script);
    return array;
}

gd_type gd_type_of(gd_value value) { return godot.variant_get_type(&value); }

const char *gd_type_name(gd_type type)
{
    text_handle text = NULL;
    godot.variant_get_type_name(type, &text);
    return gd_to_text(take_text(GD_STRING, text));
}

bool gd_is_nil(gd_value value)
{
    gd_type type = gd_type_of(value);
    return type == GD_NIL || (type == GD_OBJECT && !godot.object_get_instance_from_id(gd_id_of(value)));
}

void *gd_contents(gd_value *value) { return godot.variant_get_ptr_internal_getter(gd_type_of(*value))(value); }

void gd_to_bytes(gd_value value, gd_type type, void *bytes, size_t size)
{
    if (gd_type_of(value) == type)
        memcpy(bytes, gd_contents(&value), size);
    else
        memset(bytes, 0, size);
}

bool gd_to_bool(gd_value value) { return godot.variant_booleanize(&value); }

int64_t gd_to_int(gd_value value)
{
    int64_t number;
    gd_convert(&value, GD_INT);
    gd_to_bytes(value, GD_INT, &number, sizeof number);
    return number;
}

float gd_to_float(gd_value value)
{
    double number;
    gd_convert(&value, GD_FLOAT);
    gd_to_bytes(value, GD_FLOAT, &number, sizeof number);
    return (float)number;
}

const char *gd_to_text(gd_value value)
{
    text_handle text = NULL;
    godot.variant_stringify(&value, &text);
    GDExtensionInt length = godot.string_to_utf8_chars(&text, NULL, 0);
    char *utf8 = gd_scratch((size_t)length + 1, 1);
    godot.string_to_utf8_chars(&text, utf8, length);
    godot.variant_get_ptr_destructor(GD_STRING)(&text);
    return utf8;
}

gd_vec2 gd_to_vector2(gd_value value)
{
    gd_vec2 vector;
    gd_to_bytes(value, GD_VECTOR2, &vector, sizeof vector);
    return vector;
}

throng_vec3 gd_to_vector3(gd_value value)
{
    throng_vec3 vector;
    gd_to_bytes(value, GD_VECTOR3, &vector, sizeof vector);
    return vector;
}

bool gd_convert(gd_value *value, gd_type type)
{
    gd_type given = gd_type_of(*value);
    if (given == type) return true;
    if (given == GD_NIL || !godot.variant_can_convert_strict(given, type)) return false;
    gd_value converted = gd_construct(type, value, 1);
    if (gd_type_of(converted) != type) return false;
    *value = converted;
    return true;
}

void gd_store(gd_value *slot, gd_value value)
{
    gd_value previous = *slot;
    godot.variant_new_copy(slot, &value);
    gd_temporary(previous);
}

gd_value gd_hold(gd_value value)
{
    gd_value copy = gd_nil();
    godot.variant_new_copy(&copy, &value);
    return gd_temporary(copy);
}

static gd_value wrap_object(GDExtensionObjectPtr object)
{
    return object ? gd_from_bytes(GD_OBJECT, &object) : gd_nil();
}

gd_value gd_singleton(const char *name)
{
    gd_value key = gd_name(name);
    return wrap_object(godot.global_get_singleton(gd_contents(&key)));
}

gd_value gd_new(const char *class_name) { return gd_call(gd_singleton("ClassDB"), "instantiate", gd_name(class_name)); }
gd_value gd_object(uint64_t id) { return wrap_object(godot.object_get_instance_from_id(id)); }
uint64_t gd_id_of(gd_value value) { return godot.variant_get_object_instance_id(&value); }
bool gd_in_editor(void) { return gd_to_bool(gd_call(gd_singleton("Engine"), "is_editor_hint")); }

bool gd_is(gd_value value, const char *class_name)
{
    if (gd_type_of(value) != GD_OBJECT || gd_is_nil(value)) return false;
    return gd_to_bool(gd_call(value, "is_class", gd_string(class_name)));
}

gd_value gd_callable(gd_value object, const char *method)
{
    return gd_construct(GD_CALLABLE, (gd_value[]){object, gd_name(method)}, 2);
}

gd_value gd_call_with(gd_value value, const char *method, const gd_value *arguments, int count)
{
    if (gd_is_nil(value)) return gd_error("cannot call %s() on null.", method);
    GDExtensionConstVariantPtr pointers[MAX_ARGUMENTS] = {0};
    point_at(arguments, count, pointers);
    gd_value name = gd_name(method), result = gd_nil();
    GDExtensionCallError error = {GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, 0};
    if (count <= MAX_ARGUMENTS) godot.variant_call(&value, gd_contents(&name), pointers, count, &result, &error);
    if (error.error != GDEXTENSION_CALL_OK) gd_error("cannot call %s() on %s.", method, gd_to_text(value));
    return gd_temporary(result);
}

gd_value gd_get(gd_value object, const char *property)
{
    gd_value name = gd_name(property), result = gd_nil();
    GDExtensionBool is_valid = false;
    if (!gd_is_nil(object)) godot.variant_get_named(&object, gd_contents(&name), &result, &is_valid);
    return is_valid ? gd_temporary(result) : gd_error("cannot read %s of %s.", property, gd_to_text(object));
}

void gd_set(gd_value object, const char *property, gd_value value)
{
    gd_value name = gd_name(property);
    GDExtensionBool is_valid = false;
    if (gd_type_of(object) == GD_OBJECT) godot.variant_set_named(&object, gd_contents(&name), &value, &is_valid);
    if (!is_valid) gd_error("cannot set %s of %s.", property, gd_to_text(object));
}

int32_t gd_size(gd_value container)
{
    return gd_is_nil(container) ? 0 : (int32_t)gd_to_int(gd_call(container, "size"));
}

gd_value gd_lookup(gd_value dictionary, gd_value key)
{
    gd_value element = gd_nil();
    GDExtensionBool is_valid = false;
    godot.variant_get(&dictionary, &key, &element, &is_valid);
    gd_temporary(element);
    return is_valid ? element : gd_nil();
}

gd_value gd_at(gd_value array, int64_t index) { return gd_lookup(array, gd_int(index)); }
void gd_append(gd_value array, gd_value element) { gd_call(array, "append", element); }

void gd_put(gd_value dictionary, const char *key, gd_value value)
{
    gd_value name = gd_string(key);
    GDExtensionBool is_valid;
    godot.variant_set(&dictionary, &name, &value, &is_valid);
}

gd_value gd_packed(gd_type type, int64_t count)
{
    gd_value packed = gd_empty(type);
    gd_call(packed, "resize", gd_int(count));
    return packed;
}

// Each packed type, and the word for it in the interface's functions.
#define PACKED_TYPES(X)     \
    X(GD_BYTES, byte)       \
    X(GD_INT32S, int32)     \
    X(GD_INT64S, int64)     \
    X(GD_FLOATS, float32)   \
    X(GD_VECTOR2S, vector2) \
    X(GD_VECTOR3S, vector3) \
    X(GD_COLORS, color)

const void *gd_read(gd_value packed)
{
#define READ_PACKED(type, word) \
    if (gd_type_of(packed) == (type)) return godot.packed_##word##_array_operator_index_const(gd_contents(&packed), 0);
    PACKED_TYPES(READ_PACKED)
    return NULL;
}

void *gd_write(gd_value packed)
{
#define WRITE_PACKED(type, word) \
    if (gd_type_of(packed) == (type)) return godot.packed_##word##_array_operator_index(gd_contents(&packed), 0);
    PACKED_TYPES(WRITE_PACKED)
    return NULL;
}
