// ThrongArchetype: a kind of agent.
#include "resources/archetype.h"

static const gd_class_def *const profile_classes[] = {&movement_profile_class, &behaviour_profile_class,
                                                      &attack_profile_class};

uint64_t archetype_stamp(gd_value archetype)
{
    const archetype_resource *self = gd_instance_of(archetype, &archetype_class);
    uint64_t stamp = tunables_stamp(0, archetype);
    for (int i = 0; i < COUNT_OF(self->profiles); i++) stamp = tunables_stamp(stamp, self->profiles[i]);
    return stamp;
}

bool archetype_read(gd_value archetype, const throng_world *world, int dimensions, throng_archetype_def *def)
{
    const archetype_resource *self = gd_instance_of(archetype, &archetype_class);
    bool is_read = tunables_read(archetype, world, dimensions, def);
    for (int i = 0; is_read && i < COUNT_OF(self->profiles); i++)
        is_read = tunables_read(self->profiles[i], world, dimensions, def);
    return is_read;
}

static gd_value resource_from_def(const gd_class_def *class, const throng_archetype_def *def, int dimensions)
{
    gd_value resource = gd_new(class->name);
    tunables *held = gd_instance_of(resource, class);
    held->def.archetype = *def;
    held->in_pixels = dimensions == 2;
    return resource;
}

gd_value archetype_from_def(const throng_archetype_def *def, int dimensions)
{
    gd_value archetype = resource_from_def(&archetype_class, def, dimensions);
    archetype_resource *self = gd_instance_of(archetype, &archetype_class);
    for (int i = 0; i < COUNT_OF(self->profiles); i++)
        gd_store(&self->profiles[i], resource_from_def(profile_classes[i], def, dimensions));
    return archetype;
}

static void on_profile_changed(void *self)
{
    archetype_resource *archetype = self;
    for (int i = 0; archetype->body.in_pixels && i < COUNT_OF(archetype->profiles); i++)
        tunables_adopt(archetype->profiles[i], 2);
    tunables_changed(self);
}

static void bind_archetype(gd_class *class)
{
    gd_bind_property(class, (gd_property){"look: Resource",
                                          "How its agents are drawn. With none, they are Throng's own figure.",
                                          .offset = offsetof(archetype_resource, look), .changed = tunables_changed});
    for (int i = 0; i < COUNT_OF(profile_classes); i++) {
        const gd_class_def *profile = profile_classes[i];
        gd_bind_property(
            class, (gd_property){gd_format("%s: %s", ((const def_properties *)profile->data)->path, profile->name),
                                 gd_format("%s With none, the defaults apply.", profile->brief),
                                 .offset = offsetof(archetype_resource, profiles) + (size_t)i * sizeof(gd_value),
                                 .changed = on_profile_changed});
    }
    tunables_bind(class);
}

const gd_class_def archetype_class = {
    .name = "ThrongArchetype",
    .parent = "Resource",
    .brief = "A kind of agent: its body, its profiles and its look.",
    .help =
        "A new one is a harmless person who runs at the nearest target. Edits apply to all its agents during play. The "
        "debugger calls it by its [member Resource.resource_name], or else by the name of its file.",
    .size = sizeof(archetype_resource),
    .data = &(const def_properties){"archetype_def", .left_out = "movement behaviour attack"},
    .bind = bind_archetype,
    TUNABLES_FUNCTIONS,
};
