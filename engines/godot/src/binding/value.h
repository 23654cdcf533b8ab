// Godot's values, and calls on them by name, as a script would make them:
//
//     float radius = gd_to_float(gd_get(gd_call(node, "get_shape"), "radius"));
//
// A gd_value is a borrowed Variant, and is copied and dropped freely. Every value that a function here returns lasts
// until the current scope closes (see scope.h). gd_store keeps one for longer.
#ifndef THRONG_GODOT_BINDING_VALUE_H
#define THRONG_GODOT_BINDING_VALUE_H

#include <gdextension_interface.h>
#include <stdbool.h>
#include <string.h>
#include <throng/types.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// A Variant of a single-precision build of Godot. All zero is nil.
typedef struct gd_value {
    uint64_t opaque[3];
} gd_value;

typedef GDExtensionVariantType gd_type;
#define GD_NIL GDEXTENSION_VARIANT_TYPE_NIL
#define GD_BOOL GDEXTENSION_VARIANT_TYPE_BOOL
#define GD_INT GDEXTENSION_VARIANT_TYPE_INT
#define GD_FLOAT GDEXTENSION_VARIANT_TYPE_FLOAT
#define GD_STRING GDEXTENSION_VARIANT_TYPE_STRING
#define GD_VECTOR2 GDEXTENSION_VARIANT_TYPE_VECTOR2
#define GD_VECTOR2I GDEXTENSION_VARIANT_TYPE_VECTOR2I
#define GD_RECT2 GDEXTENSION_VARIANT_TYPE_RECT2
#define GD_VECTOR3 GDEXTENSION_VARIANT_TYPE_VECTOR3
#define GD_TRANSFORM2D GDEXTENSION_VARIANT_TYPE_TRANSFORM2D
#define GD_PLANE GDEXTENSION_VARIANT_TYPE_PLANE
#define GD_QUATERNION GDEXTENSION_VARIANT_TYPE_QUATERNION
#define GD_AABB GDEXTENSION_VARIANT_TYPE_AABB
#define GD_BASIS GDEXTENSION_VARIANT_TYPE_BASIS
#define GD_TRANSFORM3D GDEXTENSION_VARIANT_TYPE_TRANSFORM3D
#define GD_PROJECTION GDEXTENSION_VARIANT_TYPE_PROJECTION
#define GD_COLOR GDEXTENSION_VARIANT_TYPE_COLOR
#define GD_STRING_NAME GDEXTENSION_VARIANT_TYPE_STRING_NAME
#define GD_OBJECT GDEXTENSION_VARIANT_TYPE_OBJECT
#define GD_CALLABLE GDEXTENSION_VARIANT_TYPE_CALLABLE
#define GD_DICTIONARY GDEXTENSION_VARIANT_TYPE_DICTIONARY
#define GD_ARRAY GDEXTENSION_VARIANT_TYPE_ARRAY
#define GD_BYTES GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY
#define GD_INT32S GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY
#define GD_INT64S GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY
#define GD_FLOATS GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY
#define GD_STRINGS GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY
#define GD_VECTOR2S GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY
#define GD_VECTOR3S GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY
#define GD_COLORS GDEXTENSION_VARIANT_TYPE_PACKED_COLOR_ARRAY

// The layouts of Godot's own types. A Vector3 is a throng_vec3.
typedef struct gd_vec2 {
    float x, y;
} gd_vec2;
typedef struct gd_color {
    float r, g, b, a;
} gd_color;
typedef struct gd_transform2d {
    gd_vec2 x, y, origin;
} gd_transform2d;
typedef struct gd_transform3d {
    float rows[3][3];
    throng_vec3 origin;
} gd_transform3d;

// Making values.

static inline gd_value gd_nil(void) { return (gd_value){{0}}; }
gd_value gd_bool(bool value);
gd_value gd_int(int64_t value);
gd_value gd_float(double value);
gd_value gd_string(const char *utf8);
gd_value gd_name(const char *utf8); // a StringName
gd_value gd_vector2(float x, float y);
gd_value gd_vector3(throng_vec3 value);
// A value of any type, from its bytes in Godot's layout.
gd_value gd_from_bytes(gd_type type, const void *bytes);
// As the type's constructor in a script. With no arguments it gives zero, or an empty container.
gd_value gd_construct(gd_type type, const gd_value *arguments, int count);
static inline gd_value gd_empty(gd_type type) { return gd_construct(type, NULL, 0); }
// An empty Array[element]. `class_name` is "" unless the elements are objects.
gd_value gd_typed_array(gd_type element, const char *class_name);

// Reading values. One of another type reads as zero, except that ints and floats stand for each other.

gd_type gd_type_of(gd_value value);
const char *gd_type_name(gd_type type);
// Whether a value is nil, or an object that is null or has been freed.
bool gd_is_nil(gd_value value);
bool gd_to_bool(gd_value value);
int64_t gd_to_int(gd_value value);
float gd_to_float(gd_value value);
// Any value, as str() gives it.
const char *gd_to_text(gd_value value);
gd_vec2 gd_to_vector2(gd_value value);
throng_vec3 gd_to_vector3(gd_value value);
// Copies the bytes of a value whose type has no destructor, such as a transform.
void gd_to_bytes(gd_value value, gd_type type, void *bytes, size_t size);
// Where a value holds its type's own bytes, for the interface's functions that take those.
void *gd_contents(gd_value *value);
// Converts a value as a typed parameter would. Returns false when it cannot stand for that type.
bool gd_convert(gd_value *value, gd_type type);

// Keeping values.

// Replaces the value in a slot that outlives the scope. Storing nil releases it.
void gd_store(gd_value *slot, gd_value value);
// A copy that lasts until the current scope closes, whatever becomes of the original.
gd_value gd_hold(gd_value value);

// Objects.

// A new object of any class. A node is the caller's to add to the tree or to free.
gd_value gd_new(const char *class_name);
gd_value gd_singleton(const char *name);
// The object with an instance id, or nil once it has been freed.
gd_value gd_object(uint64_t id);
// An object's instance id, or 0 for any other value.
uint64_t gd_id_of(gd_value value);
// Whether a value is a live object of a class, or of one derived from it.
bool gd_is(gd_value value, const char *class_name);
bool gd_in_editor(void);
// A Callable for an object's method.
gd_value gd_callable(gd_value object, const char *method);

// gd_call(value, "method", arguments...) calls a method of an object or of a built-in type. A call that cannot be made
// reports an error, and gives nil.
#define gd_call(value, ...) GD_WITH_ARGUMENTS(gd_call_with, value, __VA_ARGS__, gd_nil())
#define GD_WITH_ARGUMENTS(function, value, name, ...) \
    function(value, name, (gd_value[]){__VA_ARGS__}, (int)(sizeof((gd_value[]){__VA_ARGS__}) / sizeof(gd_value)) - 1)
gd_value gd_call_with(gd_value value, const char *method, const gd_value *arguments, int count);

// A property of an object.
gd_value gd_get(gd_value object, const char *property);
void gd_set(gd_value object, const char *property, gd_value value);

// Containers.

int32_t gd_size(gd_value container);
// The element at an index or a key, or nil when there is none.
gd_value gd_at(gd_value array, int64_t index);
gd_value gd_lookup(gd_value dictionary, gd_value key);
void gd_append(gd_value array, gd_value element);
void gd_put(gd_value dictionary, const char *key, gd_value value);
// A packed array of numbers, vectors or colours, whose elements the caller then writes.
gd_value gd_packed(gd_type type, int64_t count);
// The elements of such an array, or null when it is empty. Writing first separates it from any copies that Godot holds.
const void *gd_read(gd_value packed);
void *gd_write(gd_value packed);

#endif
