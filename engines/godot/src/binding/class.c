// Registers classes with Godot, and runs the lives of their instances.
#include "binding/interface.h"
#include "binding/registry.h"

#include <stdio.h>
#include <stdlib.h>

// The hash of Object.notification in Godot's API dump. A new object cannot be called by name: wrapping a RefCounted
// one in a value, and dropping that, would free it.
#define NOTIFICATION_HASH 4023243586
#define NOTIFICATION_POSTINITIALIZE 0

// What lies before each instance's struct.
typedef struct instance_header {
    _Alignas(16) const gd_class *class;
} instance_header;

static gd_class *last_class;

static instance_header *header_of(void *instance) { return (instance_header *)instance - 1; }
static gd_value *slot_of(void *instance, const stored_property *stored)
{
    return (gd_value *)((char *)instance + stored->property.offset);
}

gd_scope gd_enter(gd_instance *instance, const char *subject)
{
    instance->open_calls++;
    return gd_open_scope(subject ? subject : header_of(instance)->class->name);
}

void gd_leave(gd_instance *instance, gd_scope scope)
{
    gd_close_scope(scope);
    if (--instance->open_calls > 0 || !instance->is_freed) return;
    const gd_class *class = header_of(instance)->class;
    scope = gd_open_scope(class->name);
    if (class->def->release) class->def->release(instance);
    for (size_t i = 0; i < class->stored.count; i++) gd_store(slot_of(instance, class->stored.items[i]), gd_nil());
    gd_close_scope(scope);
    free(header_of(instance));
}

static void post_initialize(GDExtensionObjectPtr object)
{
    GDExtensionMethodBindPtr method = godot.classdb_get_method_bind(
        gd_text_pointer(gd_name("Object")), gd_text_pointer(gd_name("notification")), NOTIFICATION_HASH);
    GDExtensionConstTypePtr arguments[] = {&(int64_t){NOTIFICATION_POSTINITIALIZE}, &(GDExtensionBool){false}};
    godot.object_method_bind_ptrcall(method, object, arguments, NULL);
}

static GDExtensionObjectPtr create_instance(void *class_data, GDExtensionBool notify)
{
    static const GDExtensionInstanceBindingCallbacks no_callbacks = {0};
    const gd_class *class = class_data;
    gd_scope scope = gd_open_scope(class->name);
    size_t size = sizeof(instance_header) + class->def->size;
    instance_header *header = memset(gd_reallocate(NULL, 1, size), 0, size);
    header->class = class;
    gd_instance *instance = (gd_instance *)(header + 1);
    GDExtensionObjectPtr object = godot.classdb_construct_object2(gd_text_pointer(gd_name(class->parent)));
    *instance =
        (gd_instance){.def = class->def, .id = godot.object_get_instance_id(object), .dimensions = class->dimensions};
    for (size_t i = 0; i < class->stored.count; i++)
        gd_store(slot_of(instance, class->stored.items[i]), gd_default_of(&class->stored.items[i]->variable));
    if (class->def->init) class->def->init(instance);
    godot.object_set_instance(object, gd_text_pointer(gd_name(class->name)), instance);
    godot.object_set_instance_binding(object, godot.library, instance, &no_callbacks);
    if (notify) post_initialize(object);
    gd_close_scope(scope);
    return object;
}

static void free_instance(void *class_data, GDExtensionClassInstancePtr self)
{
    (void)class_data;
    gd_instance *instance = self;
    instance->is_freed = true;
    gd_leave(instance, gd_enter(instance, NULL));
}

static void notify_instance(GDExtensionClassInstancePtr self, int32_t notification, GDExtensionBool reversed)
{
    (void)reversed;
    gd_instance *instance = self;
    gd_scope scope = gd_enter(instance, NULL);
    instance->def->notify(instance, notification);
    gd_leave(instance, scope);
}

static const char *name_to_text(GDExtensionConstStringNamePtr name)
{
    return gd_to_text(gd_from_bytes(GD_STRING_NAME, name));
}

// Replaces what an initialised value of a type holds.
static void overwrite(gd_type type, void *destination, gd_value value)
{
    godot.variant_get_ptr_destructor(type)(destination);
    godot.get_variant_to_type_constructor(type)(destination, &value);
}

static GDExtensionBool validate_property(GDExtensionClassInstancePtr self, GDExtensionPropertyInfo *info)
{
    gd_instance *instance = self;
    gd_scope scope = gd_enter(instance, NULL);
    gd_presentation property = {.name = name_to_text(info->name)};
    instance->def->present(instance, &property);
    if (property.is_hidden) info->usage &= ~(uint32_t)GD_USAGE_EDITOR;
    if (property.hint_text) overwrite(GD_STRING, info->hint_string, gd_string(property.hint_text));
    gd_leave(instance, scope);
    return property.is_hidden || property.hint_text;
}

static GDExtensionBool get_revert(GDExtensionClassInstancePtr self, GDExtensionConstStringNamePtr name,
                                  GDExtensionVariantPtr result)
{
    gd_instance *instance = self;
    gd_scope scope = gd_enter(instance, NULL);
    gd_value value = instance->def->revert(instance, name_to_text(name));
    bool has_value = !gd_is_nil(value);
    if (has_value && result) gd_store(result, value);
    gd_leave(instance, scope);
    return has_value;
}

static GDExtensionBool can_revert(GDExtensionClassInstancePtr self, GDExtensionConstStringNamePtr name)
{
    return get_revert(self, name, NULL);
}

static void get_warnings(GDExtensionClassInstancePtr self, const GDExtensionConstTypePtr *arguments,
                         GDExtensionTypePtr result)
{
    (void)arguments;
    gd_instance *instance = self;
    gd_scope scope = gd_enter(instance, NULL);
    gd_value warnings = gd_empty(GD_STRINGS);
    instance->def->warn(instance, warnings);
    overwrite(GD_STRINGS, result, warnings);
    gd_leave(instance, scope);
}

static GDExtensionClassCallVirtual find_virtual(void *class_data, GDExtensionConstStringNamePtr name, uint32_t hash)
{
    (void)hash;
    const gd_class *class = class_data;
    gd_scope scope = gd_open_scope(class->name);
    bool is_warnings = class->def->warn && strcmp(name_to_text(name), "_get_configuration_warnings") == 0;
    gd_close_scope(scope);
    return is_warnings ? get_warnings : NULL;
}

static void register_form(const gd_class_def *def, int dimensions)
{
    gd_class *class = gd_reallocate(NULL, 1, sizeof *class);
    *class = (gd_class){.def = def, .dimensions = dimensions, .previous = last_class};
    last_class = class;
    gd_scope scope = gd_open_scope(class->name);
    snprintf(class->name, sizeof class->name, "%s", gd_with_dimensions(def->name, dimensions));
    snprintf(class->parent, sizeof class->parent, "%s", gd_with_dimensions(def->parent, dimensions));
    GDExtensionClassCreationInfo5 info = {
        .is_exposed = true,
        .property_can_revert_func = def->revert ? can_revert : NULL,
        .property_get_revert_func = def->revert ? get_revert : NULL,
        .validate_property_func = def->present ? validate_property : NULL,
        .notification_func = def->notify ? notify_instance : NULL,
        .create_instance_func = create_instance,
        .free_instance_func = free_instance,
        .get_virtual_func = find_virtual,
        .class_userdata = class,
    };
    godot.classdb_register_extension_class5(godot.library, gd_text_pointer(gd_name(class->name)),
                                            gd_text_pointer(gd_name(class->parent)), &info);
    if (def->bind) def->bind(class);
    gd_close_scope(scope);
}

void gd_register_class(const gd_class_def *def)
{
    bool has_two_forms = strchr(def->name, '#');
    register_form(def, has_two_forms ? 3 : 0);
    if (has_two_forms) register_form(def, 2);
}

void gd_load_help_pages(void)
{
    GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars load =
        (GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars)(void (*)(void))godot.find(
            "editor_help_load_xml_from_utf8_chars");
    gd_scope scope = gd_open_scope(NULL);
    for (const gd_class *class = last_class; load && class; class = class->previous) load(gd_help_page(class));
    gd_close_scope(scope);
}

void gd_unregister_classes(void)
{
    gd_scope scope = gd_open_scope(NULL);
    while (last_class) {
        gd_class *class = last_class;
        last_class = class->previous;
        godot.classdb_unregister_extension_class(godot.library, gd_text_pointer(gd_name(class->name)));
        for (size_t i = 0; i < class->memory.count; i++) free(class->memory.items[i]);
        for (int i = 0; i < HELP_SECTIONS; i++) free(class->help[i].items);
        free(class->memory.items);
        free(class->stored.items);
        free(class);
    }
    gd_close_scope(scope);
}

const gd_class_def *gd_class_def_of(const gd_class *class) { return class->def; }
int gd_class_dimensions(const gd_class *class) { return class->dimensions; }

void *gd_class_memory(gd_class *class, size_t size)
{
    void *memory = memset(gd_reallocate(NULL, 1, size), 0, size);
    GD_APPEND(class->memory, memory);
    return memory;
}

void *gd_instance_of(gd_value object, const gd_class_def *def)
{
    GDExtensionObjectPtr pointer = godot.object_get_instance_from_id(gd_id_of(object));
    gd_instance *instance = pointer ? godot.object_get_instance_binding(pointer, godot.library, NULL) : NULL;
    return instance && (!def || instance->def == def) ? instance : NULL;
}

const char *gd_with_dimensions(const char *text, int dimensions)
{
    size_t size = strlen(text) + 1;
    char *copy = memcpy(gd_scratch(size, 1), text, size);
    for (char *mark = copy; (mark = strchr(mark, '#'));) *mark = dimensions == 2 ? '2' : '3';
    return copy;
}
