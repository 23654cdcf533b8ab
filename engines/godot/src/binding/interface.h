// The functions of Godot's extension interface that the addon uses. Only the binding layer calls them.
#ifndef THRONG_GODOT_BINDING_INTERFACE_H
#define THRONG_GODOT_BINDING_INTERFACE_H

#include <gdextension_interface.h>
#include <stdbool.h>

// Each function's type, without its prefix, and its name.
#define GODOT_FUNCTIONS(X)                                                                               \
    X(ArraySetTyped, array_set_typed)                                                                    \
    X(ClassdbConstructObject2, classdb_construct_object2)                                                \
    X(ClassdbRegisterExtensionClass5, classdb_register_extension_class5)                                 \
    X(ClassdbRegisterExtensionClassIntegerConstant, classdb_register_extension_class_integer_constant)   \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                      \
    X(ClassdbRegisterExtensionClassProperty, classdb_register_extension_class_property)                  \
    X(ClassdbRegisterExtensionClassPropertyGroup, classdb_register_extension_class_property_group)       \
    X(ClassdbRegisterExtensionClassPropertySubgroup, classdb_register_extension_class_property_subgroup) \
    X(ClassdbRegisterExtensionClassSignal, classdb_register_extension_class_signal)                      \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                               \
    X(ClassdbGetMethodBind, classdb_get_method_bind)                                                     \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                                  \
    X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                                     \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor)                                      \
    X(GlobalGetSingleton, global_get_singleton)                                                          \
    X(ObjectGetInstanceBinding, object_get_instance_binding)                                             \
    X(ObjectGetInstanceFromId, object_get_instance_from_id)                                              \
    X(ObjectGetInstanceId, object_get_instance_id)                                                       \
    X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                                               \
    X(ObjectSetInstance, object_set_instance)                                                            \
    X(ObjectSetInstanceBinding, object_set_instance_binding)                                             \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)                                    \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)                         \
    X(PackedColorArrayOperatorIndex, packed_color_array_operator_index)                                  \
    X(PackedColorArrayOperatorIndexConst, packed_color_array_operator_index_const)                       \
    X(PackedFloat32ArrayOperatorIndex, packed_float32_array_operator_index)                              \
    X(PackedFloat32ArrayOperatorIndexConst, packed_float32_array_operator_index_const)                   \
    X(PackedInt32ArrayOperatorIndex, packed_int32_array_operator_index)                                  \
    X(PackedInt32ArrayOperatorIndexConst, packed_int32_array_operator_index_const)                       \
    X(PackedInt64ArrayOperatorIndex, packed_int64_array_operator_index)                                  \
    X(PackedInt64ArrayOperatorIndexConst, packed_int64_array_operator_index_const)                       \
    X(PackedVector2ArrayOperatorIndex, packed_vector2_array_operator_index)                              \
    X(PackedVector2ArrayOperatorIndexConst, packed_vector2_array_operator_index_const)                   \
    X(PackedVector3ArrayOperatorIndex, packed_vector3_array_operator_index)                              \
    X(PackedVector3ArrayOperatorIndexConst, packed_vector3_array_operator_index_const)                   \
    X(PrintError, print_error)                                                                           \
    X(PrintWarning, print_warning)                                                                       \
    X(RefSetObject, ref_set_object)                                                                      \
    X(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                                       \
    X(StringNewWithUtf8Chars, string_new_with_utf8_chars)                                                \
    X(StringToUtf8Chars, string_to_utf8_chars)                                                           \
    X(VariantBooleanize, variant_booleanize)                                                             \
    X(VariantCall, variant_call)                                                                         \
    X(VariantCanConvertStrict, variant_can_convert_strict)                                               \
    X(VariantConstruct, variant_construct)                                                               \
    X(VariantDestroy, variant_destroy)                                                                   \
    X(VariantGet, variant_get)                                                                           \
    X(VariantGetNamed, variant_get_named)                                                                \
    X(VariantGetObjectInstanceId, variant_get_object_instance_id)                                        \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                                               \
    X(VariantGetType, variant_get_type)                                                                  \
    X(VariantGetTypeName, variant_get_type_name)                                                         \
    X(VariantNewCopy, variant_new_copy)                                                                  \
    X(VariantSet, variant_set)                                                                           \
    X(VariantSetNamed, variant_set_named)                                                                \
    X(VariantStringify, variant_stringify)                                                               \
    X(WorkerThreadPoolAddNativeGroupTask, worker_thread_pool_add_native_group_task)

typedef struct godot_interface {
    GDExtensionClassLibraryPtr library;
#define DECLARE_FUNCTION(type, name) GDExtensionInterface##type name;
    GODOT_FUNCTIONS(DECLARE_FUNCTION)
#undef DECLARE_FUNCTION
    GDExtensionInterfaceGetProcAddress find; // looks up the functions that only the editor has
} godot_interface;

extern godot_interface godot;

// Fills `godot`. Returns false, after an error that names the function, when this Godot lacks one.
bool gd_load_interface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

#endif
