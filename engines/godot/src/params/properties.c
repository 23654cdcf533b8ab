// Turns the rows of a parameter table into properties.
#include "params/properties.h"

typedef struct def_property {
    def_field field; // with its offset in the instance's struct
    void (*refresh)(void *self);
    void (*changed)(void *self);
} def_property;

typedef struct property_binder {
    gd_class *class;
    def_properties properties;
} property_binder;

static gd_value get_def_property(gd_invocation call)
{
    const def_property *property = call.data;
    if (property->refresh) property->refresh(call.self);
    return field_get(&property->field, ((gd_instance *)call.self)->dimensions, call.self);
}

static gd_value set_def_property(gd_invocation call)
{
    const def_property *property = call.data;
    if (property->refresh) property->refresh(call.self);
    bool in_metres = ((gd_instance *)call.self)->dimensions == 3;
    if (field_set(&property->field, call.self, call.args[0], in_metres) && property->changed)
        property->changed(call.self);
    return gd_nil();
}

static const char *title_of(const char *name)
{
    return strcmp(name, "lod") == 0 ? "Level of Detail" : gd_to_text(gd_call(gd_string(name), "capitalize"));
}

const char *unit_of(const def_field *field, bool in_pixels)
{
    const char *unit = field->row->unit;
    if (!in_pixels || !field_is_length(field)) return unit;
    return strcmp(unit, "N") == 0 ? "kg px/s^2"
                                  : gd_to_text(gd_call(gd_string(unit), "replace", gd_string("m"), gd_string("px")));
}

const char *range_hint(const def_field *field, bool in_pixels)
{
    const throng_param *row = field->row;
    throng_slider slider = {.size = sizeof slider};
    throng_param_get_slider(row, &slider, NULL);
    bool is_scaled = in_pixels && field_is_length(field);
    double scale = is_scaled && strcmp(row->unit, "s/m") != 0 ? DEFAULT_PIXELS_PER_METRE : 1, bias = field_bias(field);
    double step = is_scaled && scale == 1 ? slider.step / 100 : slider.step;
    const char *unit = unit_of(field, in_pixels);
    return gd_format("%.10g,%.10g,%.10g%s%s%s%s", slider.min * scale + bias, slider.max * scale + bias, step,
                     slider.max < row->max ? ",or_greater" : "", slider.min > row->min ? ",or_less" : "",
                     *unit ? ",suffix:" : "", unit);
}

static const char *help_of(const def_field *field, int dimensions)
{
    const throng_param *row = field->row;
    const char *help = row->help;
    if (row->type == THRONG_PARAM_RANGE)
        help = gd_format("%s This is the %s end of its range.", help, field->end ? "upper" : "lower");
    if (field_bias(field)) help = gd_format("%s Layers count from 1.", help);
    if (!*row->unit) return help;
    if (dimensions == 0 && field_is_length(field))
        return gd_format("%s Unit: %s, or %s in a 2D world.", help, row->unit, unit_of(field, true));
    return gd_format("%s Unit: %s.", help, unit_of(field, dimensions == 2));
}

// Declares an enum's constants, and returns the hint that lists them.
static const char *bind_choices(gd_class *class, const def_field *field)
{
    const char *hint = "";
    const char *const *choices = field->row->choices;
    for (int i = 0; choices[i]; i++) {
        gd_bind_constant(class, field->name, choices[i], i, gd_format("A choice for [code]%s[/code].", field->name));
        hint = gd_format("%s%s%s", hint, i ? "," : "", title_of(choices[i]));
    }
    return hint;
}

static void bind_field(const def_field *field, void *context)
{
    property_binder *binder = context;
    const throng_param *row = field->row;
    int dimensions = gd_class_dimensions(binder->class);
    if (row->type == THRONG_PARAM_GROUP) {
        // The inspector has two levels of groups. Deeper names keep their prefixes.
        if (field->depth < 2)
            (field->depth ? gd_bind_subgroup : gd_bind_group)(binder->class, title_of(row->name),
                                                              gd_format("%s_", field->name));
        return;
    }
    def_property *data = gd_class_memory(binder->class, sizeof *data);
    *data = (def_property){*field, binder->properties.refresh, binder->properties.changed};
    data->field.offset += (uint32_t)binder->properties.offset;
    gd_property property = {
        .declaration = gd_format("%s: %s", field->name, gd_type_name(field_type(field, dimensions))),
        .help = help_of(field, dimensions),
        .get = get_def_property,
        .set = set_def_property,
        .data = data,
    };
    if (row->type == THRONG_PARAM_ENUM) {
        if (binder->properties.choice_changed) data->changed = binder->properties.choice_changed;
        property.hint = GD_HINT_ENUM;
        property.hint_text = bind_choices(binder->class, field);
    } else if (row->type == THRONG_PARAM_MASK) {
        property.hint = dimensions == 2 ? GD_HINT_LAYERS_2D_PHYSICS : GD_HINT_LAYERS_3D_PHYSICS;
    } else if (row->type == THRONG_PARAM_BOOL) {
        if ((field->depth == 1 || field->depth == 2) && strcmp(row->name, "enabled") == 0)
            property.hint = GD_HINT_GROUP_ENABLE;
    } else if (row->type != THRONG_PARAM_UINT64) {
        property.hint = GD_HINT_RANGE;
        property.hint_text = range_hint(field, dimensions == 2);
    }
    gd_bind_property(binder->class, property);
}

const throng_param_table *shown_table(const def_properties *properties, uint32_t *offset)
{
    const throng_param_table *table = throng_param_table_find(properties->table);
    *offset = 0;
    return properties->path ? throng_param_find(table, properties->path, offset)->table : table;
}

void bind_def_properties(gd_class *class, def_properties properties)
{
    uint32_t offset;
    const throng_param_table *table = shown_table(&properties, &offset);
    properties.offset += offset;
    property_binder binder = {class, properties};
    visit_fields(table, properties.prefix ? properties.prefix : "", properties.left_out, bind_field, &binder);
}

static void bind_field_constants(const def_field *field, void *class)
{
    if (field->row->type == THRONG_PARAM_ENUM) bind_choices(class, field);
}

void bind_def_constants(gd_class *class, const char *table, const char *left_out)
{
    visit_fields(throng_param_table_find(table), "", left_out, bind_field_constants, class);
}

static void describe_option(const def_field *field, void *context)
{
    const char **text = context;
    if (field->row->type != THRONG_PARAM_GROUP)
        *text = gd_format("%s\n- [code]%s[/code]: %s", *text, field->name, help_of(field, 0));
}

const char *describe_options(const char *table, const char *left_out)
{
    const char *text = "\nThe keys of [param options] are:";
    visit_fields(throng_param_table_find(table), "", left_out, describe_option, &text);
    return text;
}
