// A co-op shooter on a server. Four players hold a roof, and later flee it. Each aims by what its own replica shows.
#include "client.h"

enum { PLAYERS = 4, ZOMBIES = 150, SPITTERS = 6, HEAD = 1, SPIT = 7, ROOF = 3 };
// The script, in steps.
enum { FIRST_SHOT = STEPS_A_SECOND };
enum { ALARM = 2 * STEPS_A_SECOND, FLIGHT = 25 * STEPS_A_SECOND, END = 90 * STEPS_A_SECOND, RELOAD = 100 };
#define HEAD_HEIGHT 1.6f

typedef struct player {
    throng_target_id target;
    throng_vec3 at;
    client link;
    int32_t kills;
} player;

typedef struct game {
    throng_world *world;
    player players[PLAYERS];
    int32_t stirred_early, roused, noticed, climbs, drops, headshots, spits, misplaced;
} game;

static throng_error error;

// The server and each replica need the same archetypes and colliders.
static void furnish(throng_world *world)
{
    throng_archetype_def zombie = throng_default_archetype_def();
    zombie.health = 100;
    zombie.hitboxes[0] = (throng_hitbox){.tag = HEAD, .position.y = HEAD_HEIGHT, .radius = 0.2f, .damage_factor = 3};
    zombie.behaviour.awareness.sight_distance = 22;
    // They see only ahead, but one that is hit calls its neighbours, and the alarm spreads from those.
    zombie.behaviour.awareness.sight_cone_deg = 200;
    zombie.behaviour.awareness.spread_radius = 1.5f;
    zombie.behaviour.stance.call_radius = 3;
    zombie.attack.swing.enabled = true;
    throng_archetype_def spitter = zombie;
    spitter.attack.ranged.enabled = true;
    spitter.attack.ranged.weapon.speed = 15;
    spitter.attack.ranged.weapon.range = 12;
    spitter.attack.ranged.weapon.damage.tag = SPIT;
    MUST(world, throng_archetype_create(world, &zombie, NULL));
    MUST(world, throng_archetype_create(world, &spitter, NULL));

    throng_collider_def ground = throng_default_collider_def(THRONG_SHAPE_BOX), house = ground;
    ground.position.y = -0.5f;
    ground.half_extents = (throng_vec3){48, 0.5f, 16};
    house.position.y = ROOF / 2.0f;
    house.half_extents = (throng_vec3){5, ROOF / 2.0f, 5};
    MUST(world, throng_world_add_collider(world, &ground, NULL));
    MUST(world, throng_world_add_collider(world, &house, NULL));
}

static void start(game *self)
{
    throng_world_def def = throng_default_world_def();
    def.capacity = ZOMBIES + SPITTERS;
    must(throng_world_create(&def, &self->world, &error), &error);
    throng_world *world = self->world;
    throng_settings settings = settings_of(world);
    settings.events.attention = true;
    MUST(world, throng_world_set_settings(world, &settings));
    furnish(world);
    throng_bake_def bake = throng_default_bake_def();
    bake.max_drop_height = ROOF + 1;
    MUST(world, throng_world_bake(world, &bake));

    for (int i = 0; i < PLAYERS; i++) {
        player *own = &self->players[i];
        // In one group, so that one field leads to whichever is nearest.
        throng_target_def target = throng_default_target_def();
        target.position = own->at = (throng_vec3){2, ROOF, (float)(2 * i - 3)};
        target.group = 1;
        MUST(world, throng_target_create(world, &target, &own->target));
        client_connect(&own->link, world, &def, (uint32_t)i + 1);
        furnish(throng_replica_world(own->link.replica));
    }
    for (int side = -1; side <= 1; side += 2) {
        throng_link_def ladder = throng_default_link_def((throng_vec3){-5.7f, 0, 3.0f * (float)side},
                                                         (throng_vec3){-4.3f, ROOF, 3.0f * (float)side});
        MUST(world, throng_link_create(world, &ladder, NULL));
    }
    for (int i = 0; i < ZOMBIES + SPITTERS; i++) {
        throng_spawn_def spawn = throng_default_spawn_def((throng_archetype_id){i < ZOMBIES ? 1 : 2});
        int rank = i / 20, file = i % 20;
        MUST(world, throng_agent_spawn(world, &spawn,
                                       (throng_vec3){-32 - 1.3f * (float)rank, 0, 1.3f * (float)file - 12}, NULL));
    }
}

// The client picks the nearest head in its replica, and the server fires at that agent.
static void shoot(const game *self, const player *own)
{
    throng_query_def nearest = throng_default_query_def(THRONG_QUERY_NEAREST, own->at);
    nearest.radius = 9;
    throng_hit seen = {.size = sizeof seen};
    int32_t count;
    must(throng_world_query(throng_replica_world(own->link.replica), &nearest, &seen, 1, &count, &error), &error);
    throng_vec3 feet, eye = {own->at.x, own->at.y + HEAD_HEIGHT, own->at.z};
    // It may have died since.
    if (!count || throng_agent_get_position(self->world, throng_ref_agent(seen.what), &feet, NULL) != THRONG_OK) return;
    throng_shot_def shot =
        throng_default_shot_def(eye, (throng_vec3){feet.x - eye.x, feet.y + HEAD_HEIGHT - eye.y, feet.z - eye.z});
    shot.weapon.damage.amount = 40;
    shot.owner = throng_target_ref(own->target);
    MUST(self->world, throng_world_fire(self->world, &shot, NULL));
}

static void keep_score(game *self, int32_t step)
{
    const throng_events *events = throng_world_events(self->world);
    FOR_EVENTS(throng_attention_event, event, events->attention)
        *(step < FIRST_SHOT ? &self->stirred_early : step < ALARM ? &self->roused : &self->noticed) += event->acquired;
    FOR_EVENTS(throng_damage_event, blow, events->damage)
        self->spits +=
            blow->tag == SPIT && blow->victim.kind == THRONG_KIND_TARGET && blow->owner.kind == THRONG_KIND_AGENT;
    FOR_EVENTS(throng_link_event, event, events->links) {
        throng_link_def link = throng_default_link_def((throng_vec3){0}, (throng_vec3){0});
        must(throng_link_get(self->world, event->link, &link, &error), &error);
        if (!event->entered) ++*(link.baked ? &self->drops : &self->climbs);
    }
    FOR_EVENTS(throng_death_event, death, events->deaths) {
        self->headshots += death->hitbox == HEAD;
        for (player *own = self->players; own < self->players + PLAYERS; own++)
            own->kills += death->owner.kind == THRONG_KIND_TARGET && death->owner.index == own->target.index;
    }
}

// A replica shows the past, so it is behind by what an agent covers meanwhile.
static void compare_with_server(game *self, const player *own)
{
    const throng_world *replica = throng_replica_world(own->link.replica);
    throng_agent_id ids[ZOMBIES + SPITTERS];
    int32_t count = throng_agent_count(replica);
    must(throng_agents_read(replica, NULL, 0, count, THRONG_AGENT_ID, ids, sizeof *ids, &error), &error);
    for (int32_t i = 0; i < count; i++) {
        throng_vec3 shown, truth;
        must(throng_agent_get_position(replica, ids[i], &shown, &error), &error);
        if (throng_agent_get_position(self->world, ids[i], &truth, NULL) == THRONG_OK)
            self->misplaced += hypotf(shown.x - truth.x, shown.z - truth.z) > 2;
    }
}

static void play(game *self, int32_t step)
{
    throng_noise_def alarm = throng_default_noise_def((throng_vec3){-8, 0, 0}, 50);
    // The first shot only wounds, from far beyond the zombies' sight.
    throng_shot_def shot = throng_default_shot_def((throng_vec3){-6, 1, 0}, (throng_vec3){-1, 0, 0});
    shot.weapon.range = 50;
    shot.owner = throng_target_ref(self->players[0].target);
    if (step == FIRST_SHOT) MUST(self->world, throng_world_fire(self->world, &shot, NULL));
    if (step == ALARM) MUST(self->world, throng_world_make_noise(self->world, &alarm));
    for (int i = 0; i < PLAYERS; i++) {
        player *own = &self->players[i];
        if (step == FLIGHT) own->at = (throng_vec3){14, 0, own->at.z};
        MUST(self->world, throng_target_set_position(self->world, own->target, own->at));
        // They hold their fire for the last seconds on the roof, to let it fill.
        if (step % RELOAD == i * RELOAD / PLAYERS && (step > FLIGHT || step < FLIGHT - 5 * STEPS_A_SECOND))
            shoot(self, own);
    }
    MUST(self->world, throng_world_step(self->world));
    keep_score(self, step);
    for (player *own = self->players; own < self->players + PLAYERS; own++) client_run(&own->link, step, own->at);
    if (step % STEPS_A_SECOND == 0) compare_with_server(self, &self->players[step / STEPS_A_SECOND % PLAYERS]);
}

int main(void)
{
    static game self;
    start(&self);
    for (int32_t step = 0; step < END; step++) play(&self, step);
    int32_t left = throng_agent_count(self.world), credited = 0;
    bool won = expect("zombies that noticed a player before the first shot", self.stirred_early, 0, 0);
    won &= expect("that the shot roused before the alarm", self.roused, 10, ZOMBIES);
    won &= expect("that noticed one in the end", self.roused + self.noticed, ZOMBIES, INFINITY);
    won &= expect("climbs", self.climbs, 20, INFINITY);
    won &= expect("drops", self.drops, 5, self.climbs);
    won &= expect("players hit by spit", self.spits, 3, INFINITY);
    won &= expect("kills by headshot", self.headshots, 100, ZOMBIES + SPITTERS);
    won &= expect("agents shown more than 2 m from the truth", self.misplaced, 0, 0);
    for (player *own = self.players; own < self.players + PLAYERS; own++) {
        won &= expect("a player's kills", own->kills, 15, INFINITY);
        won &= expect("  the share of its packets that were lost", (double)own->link.lost / own->link.sent, 0.15, 0.25);
        won &= expect("  agents left in its replica", throng_agent_count(throng_replica_world(own->link.replica)), left,
                      left + 1);
        credited += own->kills;
        client_disconnect(&own->link);
    }
    won &= expect("kills credited to nobody", ZOMBIES + SPITTERS - left - credited, 0, 0);
    throng_world_destroy(self.world);
    return won ? EXIT_SUCCESS : EXIT_FAILURE;
}
