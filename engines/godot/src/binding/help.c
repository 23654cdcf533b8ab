// Writes help pages in the XML of Godot's class reference, from what each class binds.
#include "binding/registry.h"

static void add(gd_class *class, help_section section, const char *xml)
{
    for (; *xml; xml++) GD_APPEND(class->help[section], *xml);
}

static const char *escape(const gd_class *class, const char *help)
{
    return gd_to_text(gd_call(gd_string(gd_with_dimensions(help, class->dimensions)), "xml_escape"));
}

// The reference writes a typed array as "Type[]".
static const char *type_of(const gd_variable *variable)
{
    bool is_typed_array = variable->type == GD_ARRAY && *variable->class_name;
    return is_typed_array ? gd_format("%s[]", variable->class_name) : variable->type_name;
}

void gd_document_function(gd_class *class, help_section section, const gd_signature *signature, const char *help)
{
    const char *tag = section == HELP_SIGNALS ? "signal" : "method";
    add(class, section, gd_format("<%s name=\"%s\">", tag, signature->result.name));
    if (section == HELP_METHODS) add(class, section, gd_format("<return type=\"%s\"/>", type_of(&signature->result)));
    for (int i = 0; i < signature->count; i++) {
        const gd_variable *parameter = &signature->parameters[i];
        add(class, section,
            gd_format("<param index=\"%d\" name=\"%s\" type=\"%s\"/>", i, parameter->name, type_of(parameter)));
    }
    add(class, section, gd_format("<description>%s</description></%s>\n", escape(class, help), tag));
}

void gd_document_property(gd_class *class, const gd_variable *variable, const char *help)
{
    add(class, HELP_MEMBERS,
        gd_format("<member name=\"%s\" type=\"%s\" setter=\"set_%s\" getter=\"get_%s\">%s</member>\n", variable->name,
                  type_of(variable), variable->name, variable->name, escape(class, help)));
}

void gd_document_constant(gd_class *class, const char *enum_name, const char *name, int64_t value, const char *help)
{
    add(class, HELP_CONSTANTS,
        gd_format("<constant name=\"%s\" value=\"%lld\" enum=\"%s\">%s</constant>\n", name, (long long)value, enum_name,
                  escape(class, help)));
}

const char *gd_help_page(const gd_class *class)
{
    static const char *const tags[HELP_SECTIONS] = {"methods", "members", "signals", "constants"};
    const char *page =
        gd_format("<?xml version=\"1.0\" encoding=\"UTF-8\" ?>\n<class name=\"%s\" inherits=\"%s\">\n"
                  "<brief_description>%s</brief_description>\n<description>%s</description>\n",
                  class->name, class->parent, escape(class, class->def->brief), escape(class, class->def->help));
    for (int i = 0; i < HELP_SECTIONS; i++)
        if (class->help[i].count > 0)
            page = gd_format("%s<%s>\n%.*s</%s>\n", page, tags[i], (int)class->help[i].count, class->help[i].items,
                             tags[i]);
    return gd_format("%s</class>\n", page);
}
