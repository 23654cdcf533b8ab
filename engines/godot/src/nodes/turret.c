// ThrongTurret3D and ThrongTurret2D: a weapon that fires by itself.
#include "nodes/entity.h"
#include "resources/tunables.h"

typedef struct turret_node {
    entity_node entity;
    carrier_properties carrier;
    gd_value weapon;
    uint64_t weapon_stamp;
    bool has_weapon; // whether that could be read
} turret_node;

static bool complete_turret(entity_node *node, entity_def *def)
{
    turret_node *turret = (turret_node *)node;
    uint64_t stamp = tunables_stamp(0, turret->weapon);
    if (node->is_edited || stamp != turret->weapon_stamp) {
        throng_shot_def shot;
        WORLD_DEFAULTS(node->world, "shot_def", shot);
        turret->has_weapon = tunables_read(turret->weapon, node->world->sim, node->instance.dimensions, &shot);
        turret->weapon_stamp = stamp;
        node->def.turret.weapon = def->turret.weapon = shot.weapon;
    }
    return turret->has_weapon && place_rider(node, &turret->carrier, &def->turret.carrier, &def->turret.position, NULL);
}

static void on_weapon_changed(void *self)
{
    turret_node *turret = self;
    tunables_adopt(turret->weapon, turret->entity.instance.dimensions);
    entity_changed(self);
}

static void bind_turret(gd_class *class)
{
    gd_bind_property(class, (gd_property){"weapon: ThrongWeapon", "What it fires. With none, it fires the default.",
                                          .offset = offsetof(turret_node, weapon), .changed = on_weapon_changed});
    entity_bind(class);
    bind_carrier(class, offsetof(turret_node, carrier));
    gd_bind_signal(class, "fired(agent: int, to: Vector#)", "It has fired at an agent, which was at [param to].");
}

const gd_class_def turret_class = {
    .name = "ThrongTurret#D",
    .parent = "Node#D",
    .brief = "A weapon that fires by itself.",
    .help = "It fires from the node's position at the nearest agent in range and in sight that it can hurt, and leads "
            "one that moves.",
    .size = sizeof(turret_node),
    .data = &(const entity_kind){THRONG_KIND_TURRET,
                                 {"turret_def", .left_out = "position weapon user_data"},
                                 .complete = complete_turret},
    .bind = bind_turret,
    ENTITY_FUNCTIONS,
};
