// Registers methods, properties, signals and constants, and carries calls from Godot to their functions.
#include "binding/interface.h"
#include "binding/registry.h"

#include <stdio.h>

typedef struct bound_method {
    gd_method method;
    gd_signature signature;
    bool returns_reference; // whether its result is a RefCounted
    char subject[136];      // of its errors
} bound_method;

// Checks the arguments, and runs a method. The result has the declared type, whatever went wrong.
static gd_value invoke(const bound_method *bound, void *self, gd_value *args, int count)
{
    const gd_signature *signature = &bound->signature;
    bool is_ready = true;
    for (int i = count; i < signature->count; i++) args[i] = gd_default_of(&signature->parameters[i]);
    for (int i = 0; i < count && is_ready; i++) is_ready = gd_check_value(&signature->parameters[i], &args[i]);
    gd_value result = gd_nil();
    if (is_ready && (!bound->method.guard || bound->method.guard(self)))
        result = bound->method.function((gd_invocation){self, args, bound->method.data});
    return gd_is_nil(result) ? gd_default_of(&signature->result) : result;
}

// The way in for untyped calls.
static void call_with_variants(void *data, GDExtensionClassInstancePtr self, const GDExtensionConstVariantPtr *given,
                               GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError *error)
{
    const bound_method *bound = data;
    const gd_signature *signature = &bound->signature;
    *error = (GDExtensionCallError){GDEXTENSION_CALL_OK, 0, 0};
    if (count < signature->required)
        *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, signature->required};
    if (count > signature->count)
        *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, signature->count};
    if (error->error != GDEXTENSION_CALL_OK) return;
    gd_scope scope = gd_enter(self, bound->subject);
    gd_value args[GD_MAX_PARAMETERS];
    for (int i = 0; i < count; i++) args[i] = *(const gd_value *)given[i];
    gd_store(result, invoke(bound, self, args, (int)count));
    gd_leave(self, scope);
}

static void write_result(const bound_method *bound, gd_value value, GDExtensionTypePtr result)
{
    gd_type type = bound->signature.result.type;
    GDExtensionObjectPtr object = godot.object_get_instance_from_id(gd_id_of(value));
    if (type == GD_NIL) {
        gd_store(result, value);
    } else if (bound->returns_reference) {
        godot.ref_set_object(result, object);
    } else if (type == GD_OBJECT) {
        *(GDExtensionObjectPtr *)result = object;
    } else {
        GDExtensionPtrDestructor destroy = godot.variant_get_ptr_destructor(type);
        if (destroy) destroy(result);
        godot.get_variant_to_type_constructor(type)(result, &value);
    }
}

// The way in for typed calls, whose arguments and result are the bytes of their types.
static void call_with_pointers(void *data, GDExtensionClassInstancePtr self, const GDExtensionConstTypePtr *given,
                               GDExtensionTypePtr result)
{
    const bound_method *bound = data;
    const gd_signature *signature = &bound->signature;
    gd_scope scope = gd_enter(self, bound->subject);
    gd_value args[GD_MAX_PARAMETERS] = {0};
    for (int i = 0; i < signature->count; i++) {
        gd_type type = signature->parameters[i].type;
        if (given[i]) args[i] = type == GD_NIL ? *(const gd_value *)given[i] : gd_from_bytes(type, given[i]);
    }
    gd_value value = invoke(bound, self, args, signature->count);
    if (result && !gd_is_void(&signature->result)) write_result(bound, value, result);
    gd_leave(self, scope);
}

static void *class_name_of(const gd_class *class) { return gd_text_pointer(gd_name(class->name)); }

void gd_bind_method(gd_class *class, gd_method method)
{
    gd_scope scope = gd_open_scope(NULL);
    bound_method *bound = gd_class_memory(class, sizeof *bound);
    const gd_signature *signature = &bound->signature;
    bound->method = method;
    bound->signature = gd_parse_signature(gd_with_dimensions(method.declaration, class->dimensions));
    bound->returns_reference =
        signature->result.type == GD_OBJECT && gd_class_inherits(&signature->result, "RefCounted");
    snprintf(bound->subject, sizeof bound->subject, "%s.%s", class->name, signature->result.name);

    GDExtensionPropertyInfo result = gd_describe(&signature->result, GD_HINT_NONE, NULL, GD_USAGE_DEFAULT);
    GDExtensionPropertyInfo parameters[GD_MAX_PARAMETERS];
    GDExtensionClassMethodArgumentMetadata metadata[GD_MAX_PARAMETERS] = {0};
    gd_value defaults[GD_MAX_PARAMETERS];
    GDExtensionVariantPtr default_pointers[GD_MAX_PARAMETERS];
    for (int i = 0; i < signature->count; i++) {
        parameters[i] = gd_describe(&signature->parameters[i], GD_HINT_NONE, NULL, GD_USAGE_DEFAULT);
        defaults[i] = gd_default_of(&signature->parameters[i]);
        default_pointers[i] = &defaults[i];
    }
    GDExtensionClassMethodInfo info = {
        .name = result.name,
        .method_userdata = bound,
        .call_func = call_with_variants,
        .ptrcall_func = call_with_pointers,
        .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
        .has_return_value = !gd_is_void(&signature->result),
        .return_value_info = &result,
        .argument_count = (uint32_t)signature->count,
        .arguments_info = parameters,
        .arguments_metadata = metadata,
        .default_argument_count = (uint32_t)(signature->count - signature->required),
        .default_arguments = default_pointers + signature->required,
    };
    godot.classdb_register_extension_class_method(godot.library, class_name_of(class), &info);
    if (method.help) gd_document_function(class, HELP_METHODS, signature, method.help);
    gd_close_scope(scope);
}

static gd_value get_stored(gd_invocation call)
{
    const gd_property *property = call.data;
    return *(gd_value *)((char *)call.self + property->offset);
}

static gd_value set_stored(gd_invocation call)
{
    const gd_property *property = call.data;
    if (property->check && !property->check(call.self, call.args[0])) return gd_nil();
    gd_store((gd_value *)((char *)call.self + property->offset), call.args[0]);
    if (property->changed) property->changed(call.self);
    return gd_nil();
}

// Gives a property that holds objects the hint by which the inspector picks them, and scenes store them.
static void hint_objects(const gd_variable *variable, gd_property *property)
{
    property->hint = gd_class_inherits(variable, "Node") ? GD_HINT_NODE_TYPE : GD_HINT_RESOURCE_TYPE;
    property->hint_text = variable->class_name;
    if (variable->type == GD_OBJECT) return;
    property->hint_text = gd_format("%d/%u:%s", GD_OBJECT, property->hint, variable->class_name);
    property->hint = GD_HINT_TYPE_STRING;
}

void gd_bind_property(gd_class *class, gd_property property)
{
    gd_variable variable = gd_parse_variable(gd_with_dimensions(property.declaration, class->dimensions));
    if (!property.get) {
        stored_property *stored = gd_class_memory(class, sizeof *stored);
        *stored = (stored_property){variable, property};
        GD_APPEND(class->stored, stored);
        property.get = get_stored;
        property.set = set_stored;
        property.data = &stored->property;
    }
    // The methods of an internal property begin with an underscore, as it does, which hides them from the editor.
    const char *hidden = *variable.name == '_' ? "_" : "", *name = variable.name + strlen(hidden);
    const char *getter = gd_format("%sget_%s", hidden, name), *setter = gd_format("%sset_%s", hidden, name);
    gd_bind_method(class, (gd_method){.declaration = gd_format("%s() -> %s", getter, variable.type_name),
                                      .function = property.get,
                                      .data = property.data});
    gd_bind_method(class, (gd_method){.declaration = gd_format("%s(%s: %s)", setter, name, variable.type_name),
                                      .function = property.set,
                                      .data = property.data});
    if (*variable.class_name) hint_objects(&variable, &property);
    GDExtensionPropertyInfo info =
        gd_describe(&variable, property.hint, property.hint_text, property.usage ? property.usage : GD_USAGE_DEFAULT);
    godot.classdb_register_extension_class_property(godot.library, class_name_of(class), &info,
                                                    gd_text_pointer(gd_name(setter)), gd_text_pointer(gd_name(getter)));
    if (property.help) gd_document_property(class, &variable, property.help);
}

void gd_bind_group(gd_class *class, const char *title, const char *prefix)
{
    godot.classdb_register_extension_class_property_group(
        godot.library, class_name_of(class), gd_text_pointer(gd_string(title)), gd_text_pointer(gd_string(prefix)));
}

void gd_bind_subgroup(gd_class *class, const char *title, const char *prefix)
{
    godot.classdb_register_extension_class_property_subgroup(
        godot.library, class_name_of(class), gd_text_pointer(gd_string(title)), gd_text_pointer(gd_string(prefix)));
}

void gd_bind_signal(gd_class *class, const char *declaration, const char *help)
{
    gd_signature signature = gd_parse_signature(gd_with_dimensions(declaration, class->dimensions));
    GDExtensionPropertyInfo parameters[GD_MAX_PARAMETERS];
    for (int i = 0; i < signature.count; i++)
        parameters[i] = gd_describe(&signature.parameters[i], GD_HINT_NONE, NULL, GD_USAGE_DEFAULT);
    godot.classdb_register_extension_class_signal(godot.library, class_name_of(class),
                                                  gd_text_pointer(gd_name(signature.result.name)), parameters,
                                                  signature.count);
    gd_document_function(class, HELP_SIGNALS, &signature, help);
}

void gd_bind_constant(gd_class *class, const char *prefix, const char *name, int64_t value, const char *help)
{
    const char *enum_name = gd_to_text(gd_call(gd_string(prefix), "to_pascal_case"));
    gd_value words = gd_call(gd_string(gd_format("%s_%s", prefix, name)), "to_upper");
    const char *constant = gd_to_text(gd_call(words, "replace", gd_string(" "), gd_string("_")));
    godot.classdb_register_extension_class_integer_constant(godot.library, class_name_of(class),
                                                            gd_text_pointer(gd_name(enum_name)),
                                                            gd_text_pointer(gd_name(constant)), value, false);
    gd_document_constant(class, enum_name, constant, value, help);
}
