// Declares classes to Godot: their methods, properties, signals, constants and help pages.
//
// Members are declared as in GDScript, such as "raycast(from: Vector#, to: Vector#) -> Dictionary". In any name,
// declaration or help text, `#` stands for the class's dimensions, so one definition gives both the 3D and the 2D form.
// Arguments arrive checked and converted to their declared types, with the defaults filled in.
#ifndef THRONG_GODOT_BINDING_CLASS_H
#define THRONG_GODOT_BINDING_CLASS_H

#include "binding/scope.h"
#include "binding/value.h"

// Values of Godot's enums, which are part of its stable API.
enum {
    GD_NOTIFICATION_ENTER_TREE = 10,
    GD_NOTIFICATION_EXIT_TREE = 11,
    GD_NOTIFICATION_READY = 13,
    GD_NOTIFICATION_INTERNAL_PROCESS = 25,
    GD_NOTIFICATION_INTERNAL_PHYSICS_PROCESS = 26,
};
enum {
    GD_HINT_NONE = 0,
    GD_HINT_RANGE = 1,
    GD_HINT_ENUM = 2,
    GD_HINT_LAYERS_2D_PHYSICS = 8,
    GD_HINT_LAYERS_3D_PHYSICS = 11,
    GD_HINT_RESOURCE_TYPE = 17,
    GD_HINT_TYPE_STRING = 23,
    GD_HINT_ARRAY_TYPE = 31,
    GD_HINT_NODE_TYPE = 34,
    GD_HINT_GROUP_ENABLE = 42,
};
enum {
    GD_USAGE_STORAGE = 2,
    GD_USAGE_EDITOR = 4,
    GD_USAGE_DEFAULT = 6,
    GD_USAGE_INTERNAL = 8,
    GD_USAGE_NIL_IS_VARIANT = 131072,
};

// A registered class.
typedef struct gd_class gd_class;
typedef struct gd_class_def gd_class_def;

// The first member of every instance's struct.
typedef struct gd_instance {
    const gd_class_def *def;
    uint64_t id;    // its object's instance id
    int dimensions; // 2 or 3, or 0 for a class that has only one form
    int open_calls; // calls from Godot that have not returned. Its memory lasts until they have.
    bool is_freed;
} gd_instance;

// How the inspector shows one property of one instance.
typedef struct gd_presentation {
    const char *name;
    const char *hint_text; // null keeps the declared one
    bool is_hidden;
} gd_presentation;

// A class. Any function may be null.
struct gd_class_def {
    const char *name, *parent;
    const char *brief, *help; // for its help page, in Godot's BBCode
    size_t size;              // of an instance's struct, which starts zeroed
    const void *data;         // for code that several classes share
    void (*bind)(gd_class *class);
    // Neither of these two may call the instance's own object, which is not whole then.
    void (*init)(void *self);
    void (*release)(void *self);
    void (*notify)(void *self, int notification);
    // Appends a node's configuration warnings to a PackedStringArray.
    void (*warn)(void *self, gd_value warnings);
    void (*present)(void *self, gd_presentation *property);
    // The value that the inspector reverts a property to, or nil for the class's default.
    gd_value (*revert)(void *self, const char *property);
};

// Registers a class. A name with `#` gives two.
void gd_register_class(const gd_class_def *def);
void gd_load_help_pages(void);
void gd_unregister_classes(void);

const gd_class_def *gd_class_def_of(const gd_class *class);
int gd_class_dimensions(const gd_class *class);
// Zeroed memory that lasts as long as a class is registered.
void *gd_class_memory(gd_class *class, size_t size);

// An instance's own object.
static inline gd_value gd_self(const void *self) { return gd_object(((const gd_instance *)self)->id); }
// The struct of an object of a class, or null for any other value. With `def` null, any of the addon's classes will do.
void *gd_instance_of(gd_value object, const gd_class_def *def);
// Replaces each `#` in a text with the dimensions.
const char *gd_with_dimensions(const char *text, int dimensions);

// A call of a method.
typedef struct gd_invocation {
    void *self;
    const gd_value *args;
    const void *data; // as given in the gd_method
} gd_invocation;

// The function behind a method. Returning nil gives the zero of the declared type.
typedef gd_value gd_function(gd_invocation call);

typedef struct gd_method {
    const char *declaration;
    gd_function *function;
    const char *help;
    const void *data;
    // Unless null, it runs first, and the function runs only if it returns true.
    bool (*guard)(void *self);
} gd_method;

void gd_bind_method(gd_class *class, gd_method method);

// A property, which has the methods get_NAME and set_NAME. An object's hint follows from its class.
typedef struct gd_property {
    const char *declaration; // such as "capacity: int = 10000"
    const char *help;
    uint32_t hint;
    const char *hint_text;
    uint32_t usage; // 0 stands for GD_USAGE_DEFAULT

    // Either the property is a gd_value at this offset in the instance's struct, which the layer initialises and
    // releases. `check` may refuse a new value, after an error, and `changed` runs once it is stored.
    size_t offset;
    bool (*check)(void *self, gd_value value);
    void (*changed)(void *self);

    // Or it has functions of its own.
    gd_function *get, *set;
    const void *data;
} gd_property;

void gd_bind_property(gd_class *class, gd_property property);

// Starts a group in the inspector, for the properties that follow. With a prefix it ends at the first that lacks it.
void gd_bind_group(gd_class *class, const char *title, const char *prefix);
void gd_bind_subgroup(gd_class *class, const char *title, const char *prefix);

// Declares a signal, such as "damaged(amount: float)".
void gd_bind_signal(gd_class *class, const char *declaration, const char *help);

// Declares the constant PREFIX_NAME, in capitals, of the enum whose name is the prefix in PascalCase.
void gd_bind_constant(gd_class *class, const char *prefix, const char *name, int64_t value, const char *help);

#endif
