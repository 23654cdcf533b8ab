// Play mode's player, weapons, pickups, difficulty and waves.
#include "session/play_mode.h"

// Play mode's tuning, in metres and seconds.
#define RUN_SPEED 6.5f
#define DASH_SPEED 20.0f
#define DASH_TIME 0.25f
#define ACCELERATION_RATE 14.0f
#define GRENADE_FLIGHT_TIME 0.6f
#define GRENADE_RANGE 18.0f
#define GRENADE_GRAVITY 36.0f
// After a hit, only a harder one hurts the player until the flinch is nearly over. A ring of attackers then leaves time
// to break out.
#define FLINCH_TIME 0.4f
#define FLINCH_LEFT_WHEN_VULNERABLE 0.1f
#define PICKUP_RADIUS 1.4f
#define PICKUP_LIFETIME 14.0f
#define PICKUP_HEALTH 25.0f
#define PICKUP_COOLDOWN 6.0f
#define DIFFICULTY_INTERVAL 30.0f
#define ANNOUNCEMENT_TIME 2.5f
#define TIME_BETWEEN_WAVES 4.0f
enum { MAX_ENTITIES = 64, WAVE_GROWTH_LIMIT = 20000 };

const loadout *loadout_for_rank(int32_t rank)
{
    static const loadout ranks[] = {
        {"Rifle", 0, 1, 0, 0.1f, 4, 0},
        {"Piercing rounds", 40, 1, 2, 0.1f, 4, 0},
        {"Twin barrels", 250, 2, 2, 0.11f, 4, 0},
        {"Heavy grenades", 900, 2, 2, 0.11f, 6, 0},
        {"Rapid fire", 2200, 2, 2, 0.07f, 6, 0},
        {"Burning rounds", 4500, 2, 3, 0.07f, 6, 12},
        {"Triple barrels", 8000, 3, 3, 0.07f, 7, 12},
        {"Bullet storm", 14000, 5, 3, 0.07f, 8, 12},
    };
    return rank >= 0 && (size_t)rank < COUNT_OF(ranks) ? &ranks[rank] : NULL;
}

static void announce(play_mode *self, const char *announcement)
{
    self->announcement = announcement;
    self->announcement_timer = ANNOUNCEMENT_TIME;
}

static bool is_prey(const throng_world *world, throng_target_id id, throng_target_def *def)
{
    return throng_target_get(world, id, def, NULL) == THRONG_OK && def->enabled && !def->destination;
}

throng_status play_mode_start(play_mode *self, throng_stage *stage, throng_error *error)
{
    throng_world *world = throng_stage_world(stage);
    throng_target_id player = {0}, ids[MAX_ENTITIES];
    throng_target_def def = throng_default_target_def();
    throng_stage_find_target(stage, "player", &player, NULL);
    int32_t count = throng_targets_list(world, ids, MAX_ENTITIES);
    for (int32_t i = 0; !is_prey(world, player, &def); player = ids[i++])
        if (i >= count || i >= MAX_ENTITIES)
            return FAIL(error, THRONG_ERROR_STATE,
                        "there is nobody to play: the scene needs a target that is not a destination");
    throng_event_settings events = world_settings(world).events;
    if (!events.damage || !events.deaths)
        return FAIL(error, THRONG_ERROR_STATE, "play mode needs settings.events.damage and settings.events.deaths");
    TRY(throng_stage_hold_target(stage, player, true, error));
    *self = (play_mode){.active = true,
                        .player = player,
                        .controls.aim = yaw_to_direction(def.yaw),
                        .position = def.position,
                        .previous = def.position,
                        .health = FULL_HEALTH};
    return THRONG_OK;
}

void play_mode_stop(play_mode *self, throng_stage *stage)
{
    throng_target_set_position(throng_stage_world(stage), self->player, self->position);
    throng_stage_hold_target(stage, self->player, false, NULL);
    self->active = false;
}

// Moves the player through the crowd and along walls, and keeps it on walkable ground.
static void move_player(play_mode *self, throng_world *world, const throng_target_def *body, float seconds)
{
    bool dashing = self->dash_timer > 0;
    vec3 wanted = self->health > 0 ? scaled(self->controls.move, RUN_SPEED) : v3(0, 0, 0);
    if (!dashing) self->velocity = lerp3(self->velocity, wanted, fminf(ACCELERATION_RATE * seconds, 1));
    throng_player_def def = throng_default_player_def();
    def.position = self->previous = body->position;
    def.move = scaled(self->velocity, seconds);
    def.seconds = seconds;
    def.radius = fmaxf(body->radius, 0.1f);
    def.obstacle_mask = def.ground_mask = UINT32_MAX;
    if (dashing) def.mask = 0;
    throng_player_move allowed = {.size = sizeof allowed};
    if (self->health > 0) throng_world_resolve_player_move(world, &def, &allowed, NULL);
    self->position = add(body->position, allowed.move);
    const throng_surface *surface = throng_world_surface(world);
    throng_cell cell = {.size = sizeof cell};
    vec3 nearest;
    if (surface && throng_surface_find_cell(surface, self->position, &cell, NULL) != THRONG_OK &&
        throng_surface_nearest_point(surface, self->position, 0, 1, &nearest, NULL) == THRONG_OK)
        self->position = nearest;
    vec3 displacement = sub(self->position, self->previous);
    self->distance_walked += vec3_length(displacement);
    throng_target_set_motion(world, self->player, self->position, scaled(displacement, 1 / seconds),
                             direction_to_yaw(self->controls.aim));
}

static throng_shot_def player_shot_def(const play_mode *self, vec3 direction, int32_t tag)
{
    throng_shot_def shot = throng_default_shot_def(offset_y(self->position, MUZZLE_HEIGHT), direction);
    shot.owner = throng_target_ref(self->player);
    shot.weapon.damage.tag = tag;
    shot.weapon.target_mask = 0;
    shot.weapon.hurts_props = false;
    return shot;
}

static void shoot(play_mode *self, throng_world *world, const loadout *weapons)
{
    for (int32_t barrel = 0; barrel < weapons->barrels; barrel++) {
        float spread = 0.09f * ((float)barrel - (float)(weapons->barrels - 1) / 2) +
                       0.05f * (random_float(&self->rng_state) - 0.5f);
        throng_shot_def shot =
            player_shot_def(self, yaw_to_direction(direction_to_yaw(self->controls.aim) + spread), TAG_BULLET);
        shot.weapon.range = 26;
        shot.weapon.radius = 0.12f;
        shot.weapon.pierce = weapons->pierce;
        shot.weapon.damage.amount = 16;
        shot.weapon.damage.knockback = 2;
        shot.weapon.damage.burn = weapons->burn;
        shot.weapon.damage.burn_time = weapons->burn > 0 ? 2 : 0;
        throng_world_fire(world, &shot, NULL);
    }
    self->shot_cooldown = weapons->shot_interval;
}

// Throws a grenade, which bursts at the point aimed at or on the first thing that it hits.
static void throw_grenade(play_mode *self, throng_world *world, const loadout *weapons)
{
    vec3 aim = horizontal(self->controls.aim);
    vec3 velocity = offset_y(scaled(normalized(aim), fminf(vec3_length(aim), GRENADE_RANGE) / GRENADE_FLIGHT_TIME),
                             GRENADE_GRAVITY * GRENADE_FLIGHT_TIME / 2);
    throng_shot_def shot = player_shot_def(self, velocity, TAG_GRENADE);
    shot.weapon.speed = vec3_length(velocity);
    shot.weapon.gravity = GRENADE_GRAVITY;
    shot.weapon.lifetime = GRENADE_FLIGHT_TIME;
    shot.weapon.radius = 0.2f;
    shot.weapon.blast_radius = weapons->grenade_radius;
    shot.weapon.blast_falloff = 0.8f;
    shot.weapon.damage.amount = 110;
    shot.weapon.damage.knockback = 16;
    throng_world_fire(world, &shot, NULL);
    self->grenade_cooldown = GRENADE_COOLDOWN;
}

// Starts a dash: a blast throws the crowd back, and the player passes through it unhurt.
static void dash(play_mode *self, throng_world *world)
{
    throng_blast_def blast = throng_default_blast_def(offset_y(self->position, 1), DASH_BLAST_RADIUS);
    blast.damage = (throng_damage){.amount = 12, .knockback = 14, .stun_time = 1.2f, .tag = TAG_DASH_BLAST};
    blast.falloff = 0.4f;
    blast.target_mask = 0;
    blast.hurts_props = false;
    blast.source = throng_target_ref(self->player);
    throng_world_blast(world, &blast);
    self->velocity = scaled(self->controls.move, DASH_SPEED);
    self->dash_timer = DASH_TIME;
    self->dash_cooldown = DASH_COOLDOWN;
    self->just_dashed = true;
}

void play_mode_before_step(play_mode *self, throng_world *world, float seconds)
{
    throng_target_def body = throng_default_target_def();
    self->active = self->active && throng_target_get(world, self->player, &body, NULL) == THRONG_OK;
    if (!self->active) return;
    float *const timers[] = {&self->shot_cooldown,     &self->grenade_cooldown, &self->dash_cooldown,
                             &self->pickup_cooldown,   &self->dash_timer,       &self->hurt_timer,
                             &self->announcement_timer};
    for (size_t i = 0; i < COUNT_OF(timers); i++) *timers[i] = fmaxf(*timers[i] - seconds, 0);
    self->just_dashed = self->just_healed = false;
    move_player(self, world, &body, seconds);
    if (self->health <= 0) return;
    self->seconds += seconds;
    uint32_t buttons = self->controls.buttons;
    if (buttons & BUTTON_FIRE && self->shot_cooldown <= 0) shoot(self, world, loadout_for_rank(self->rank));
    if (buttons & BUTTON_GRENADE && self->grenade_cooldown <= 0)
        throw_grenade(self, world, loadout_for_rank(self->rank));
    if (buttons & BUTTON_DASH && self->dash_cooldown <= 0) dash(self, world);
}

// Counts a kill, which may drop a pickup and raise the player's rank.
static void count_kill(play_mode *self, vec3 at)
{
    const loadout *next = loadout_for_rank(self->rank + 1);
    self->kills++;
    if (self->pickup_cooldown <= 0) {
        self->pickups[self->pickups_dropped++ % MAX_PICKUPS] = (pickup){at, PICKUP_LIFETIME};
        self->pickup_cooldown = PICKUP_COOLDOWN;
    }
    if (!next || self->kills < next->kills) return;
    self->rank++;
    announce(self, next->name);
}

// Once every encounter is over and a pause has passed, repairs the props and starts larger encounters.
static void update_waves(play_mode *self, throng_world *world, float seconds)
{
    throng_ref entities[MAX_ENTITIES];
    int32_t count = throng_world_list(world, THRONG_KIND_DIRECTOR, entities, MAX_ENTITIES);
    bool all_finished = count > 0 && count <= MAX_ENTITIES;
    for (int32_t i = 0; all_finished && i < count; i++) {
        throng_director_state state = {.size = sizeof state};
        all_finished =
            throng_director_get_state(world, ID_OF(director, entities[i]), &state, NULL) == THRONG_OK && state.finished;
    }
    if (all_finished && self->time_since_wave == 0) announce(self, "Wave beaten");
    self->time_since_wave = all_finished ? self->time_since_wave + seconds : 0;
    if (self->time_since_wave < TIME_BETWEEN_WAVES) return;
    int32_t capacity = throng_agent_count(world);
    for (int32_t i = 0; i < count; i++) {
        throng_director_def def = throng_default_director_def(THRONG_DIRECT_ENCOUNTER, (throng_archetype_id){0});
        throng_director_get(world, ID_OF(director, entities[i]), &def, NULL);
        if (def.total < WAVE_GROWTH_LIMIT) def.total += def.total / 2 + 1, def.rate *= 1.3f;
        capacity += def.total;
        throng_director_set(world, ID_OF(director, entities[i]), &def);
        throng_director_trigger(world, ID_OF(director, entities[i]));
    }
    throng_world_reserve(world, capacity);
    count = throng_world_list(world, THRONG_KIND_PROP, entities, MAX_ENTITIES);
    for (int32_t i = 0; i < count && i < MAX_ENTITIES; i++) throng_prop_repair(world, ID_OF(prop, entities[i]), 1e9f);
    announce(self, "A larger wave is coming");
}

// Gives every archetype more speed, health and damage. An archetype stops growing once the library refuses its values.
static void raise_difficulty(play_mode *self, throng_world *world)
{
    for (uint32_t i = 1; i <= (uint32_t)throng_archetype_count(world); i++) {
        throng_archetype_def def = throng_default_archetype_def();
        throng_archetype_get(world, (throng_archetype_id){i}, &def, NULL);
        def.movement.max_speed = (throng_range){1.05f * def.movement.max_speed.min, 1.05f * def.movement.max_speed.max};
        def.health *= 1.16f;
        def.attack.swing.damage.amount *= 1.1f;
        def.attack.contact.damage.amount *= 1.1f;
        throng_archetype_set(world, (throng_archetype_id){i}, &def);
    }
    self->difficulty_level++;
    announce(self, "The horde grows stronger");
}

void play_mode_after_step(play_mode *self, throng_world *world, float seconds)
{
    if (!self->active || self->health <= 0) return;
    const throng_events *events = throng_world_events(world);
    throng_ref player = throng_target_ref(self->player);
    for (int32_t i = 0; i < events->deaths.count; i++) {
        const throng_death_event *death = throng_event_at(events->deaths, i);
        if (refs_equal(death->owner, player)) count_kill(self, death->position);
    }
    for (pickup *each = self->pickups; each < self->pickups + MAX_PICKUPS; each++) {
        each->seconds_left = fmaxf(each->seconds_left - seconds, 0);
        if (each->seconds_left <= 0 || vec3_length(sub(each->position, self->position)) > PICKUP_RADIUS) continue;
        each->seconds_left = 0;
        self->health = fminf(self->health + PICKUP_HEALTH, FULL_HEALTH);
        self->just_healed = true;
    }
    for (int32_t i = 0; self->dash_timer <= 0 && i < events->damage.count; i++) {
        const throng_damage_event *hit = throng_event_at(events->damage, i);
        if (!refs_equal(hit->victim, player) ||
            (self->hurt_timer > FLINCH_LEFT_WHEN_VULNERABLE && hit->amount <= self->last_hit_damage))
            continue;
        self->last_hit_damage = hit->amount;
        self->health = fmaxf(self->health - hit->amount, 0);
        self->hurt_timer = self->health > 0 ? FLINCH_TIME : 2;
    }
    if (self->seconds >= DIFFICULTY_INTERVAL * (float)(self->difficulty_level + 1)) raise_difficulty(self, world);
    update_waves(self, world, seconds);
}
