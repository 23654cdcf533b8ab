#include "session/play_mode.h"

// In metres and seconds.
#define RUN_SPEED 6.5f
#define DASH_SPEED 20.0f
#define DASH_TIME 0.25f
#define RESPONSE 14.0f
#define GRENADE_FLIGHT 0.6f
#define GRENADE_REACH 18.0f
#define GRENADE_GRAVITY 36.0f
// After a blow the player is spared all but harder ones, until so much is left of its flinch. A ring of attackers then
// leaves time to break out.
#define FLINCH_TIME 0.4f
#define MERCY_ENDS 0.1f
#define PICKUP_REACH 1.4f
#define PICKUP_TIME 14.0f
#define PICKUP_HEALTH 25.0f
#define PICKUP_WAIT 6.0f
#define HARDENING_TIME 30.0f
#define NEWS_TIME 2.5f
#define LULL_TIME 4.0f
enum { MOST_DEVICES = 64, LARGEST_WAVE = 20000 };

const armoury *game_arms(int32_t rank)
{
    static const armoury ranks[] = {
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

static void announce(game *self, const char *news)
{
    self->news = news;
    self->news_left = NEWS_TIME;
}

static bool is_prey(const throng_world *world, throng_target_id id, throng_target_def *def)
{
    return throng_target_get(world, id, def, NULL) == THRONG_OK && def->enabled && !def->destination;
}

throng_status game_start(game *self, throng_stage *stage, throng_error *error)
{
    throng_world *world = throng_stage_world(stage);
    throng_target_id player = {0}, ids[MOST_DEVICES];
    throng_target_def def = throng_default_target_def();
    throng_stage_find_target(stage, "player", &player, NULL);
    int32_t count = throng_targets_list(world, ids, MOST_DEVICES);
    for (int32_t i = 0; !is_prey(world, player, &def); player = ids[i++])
        if (i >= count || i >= MOST_DEVICES)
            return FAIL(error, THRONG_ERROR_STATE,
                        "there is nobody to play: the scene needs a target that is not a destination");
    throng_event_settings events = settings_of(world).events;
    if (!events.damage || !events.deaths)
        return FAIL(error, THRONG_ERROR_STATE, "play mode needs settings.events.damage and settings.events.deaths");
    TRY(throng_stage_hold_target(stage, player, true, error));
    *self = (game){.on = true,
                   .player = player,
                   .controls.aim = way_of_yaw(def.yaw),
                   .position = def.position,
                   .previous = def.position,
                   .health = FULL_HEALTH};
    return THRONG_OK;
}

void game_stop(game *self, throng_stage *stage)
{
    throng_target_set_position(throng_stage_world(stage), self->player, self->position);
    throng_stage_hold_target(stage, self->player, false, NULL);
    self->on = false;
}

// Through the crowd and along walls, and never off the ground that agents can reach.
static void move(game *self, throng_world *world, const throng_target_def *body, float seconds)
{
    bool dashing = self->dash_left > 0;
    vec3 wanted = self->health > 0 ? scaled(self->controls.move, RUN_SPEED) : v3(0, 0, 0);
    if (!dashing) self->velocity = between(self->velocity, wanted, fminf(RESPONSE * seconds, 1));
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
    vec3 gone = sub(self->position, self->previous);
    self->walked += length_of(gone);
    throng_target_set_motion(world, self->player, self->position, scaled(gone, 1 / seconds),
                             yaw_of_way(self->controls.aim));
}

static throng_shot_def shot_of(const game *self, vec3 direction, int32_t tag)
{
    throng_shot_def shot = throng_default_shot_def(raised(self->position, MUZZLE_HEIGHT), direction);
    shot.owner = throng_target_ref(self->player);
    shot.weapon.damage.tag = tag;
    shot.weapon.target_mask = 0;
    shot.weapon.hurts_props = false;
    return shot;
}

static void shoot(game *self, throng_world *world, const armoury *arms)
{
    for (int32_t barrel = 0; barrel < arms->barrels; barrel++) {
        float spread = 0.09f * ((float)barrel - (float)(arms->barrels - 1) / 2) + 0.05f * (roll(&self->dice) - 0.5f);
        throng_shot_def shot = shot_of(self, way_of_yaw(yaw_of_way(self->controls.aim) + spread), TAG_BULLET);
        shot.weapon.range = 26;
        shot.weapon.radius = 0.12f;
        shot.weapon.pierce = arms->pierce;
        shot.weapon.damage.amount = 16;
        shot.weapon.damage.knockback = 2;
        shot.weapon.damage.burn = arms->burn;
        shot.weapon.damage.burn_time = arms->burn > 0 ? 2 : 0;
        throng_world_fire(world, &shot, NULL);
    }
    self->shot_wait = arms->interval;
}

// It bursts where it was aimed, or on the first thing that it meets.
static void lob(game *self, throng_world *world, const armoury *arms)
{
    vec3 aim = levelled(self->controls.aim);
    vec3 velocity = raised(scaled(unit(aim), fminf(length_of(aim), GRENADE_REACH) / GRENADE_FLIGHT),
                           GRENADE_GRAVITY * GRENADE_FLIGHT / 2);
    throng_shot_def shot = shot_of(self, velocity, TAG_GRENADE);
    shot.weapon.speed = length_of(velocity);
    shot.weapon.gravity = GRENADE_GRAVITY;
    shot.weapon.lifetime = GRENADE_FLIGHT;
    shot.weapon.radius = 0.2f;
    shot.weapon.blast_radius = arms->grenade_radius;
    shot.weapon.blast_falloff = 0.8f;
    shot.weapon.damage.amount = 110;
    shot.weapon.damage.knockback = 16;
    throng_world_fire(world, &shot, NULL);
    self->grenade_wait = GRENADE_WAIT;
}

// A shock throws the crowd back, and the player slips through it unhurt.
static void dash(game *self, throng_world *world)
{
    throng_blast_def blast = throng_default_blast_def(raised(self->position, 1), SHOCK_RADIUS);
    blast.damage = (throng_damage){.amount = 12, .knockback = 14, .stun_time = 1.2f, .tag = TAG_SHOCK};
    blast.falloff = 0.4f;
    blast.target_mask = 0;
    blast.hurts_props = false;
    blast.source = throng_target_ref(self->player);
    throng_world_blast(world, &blast);
    self->velocity = scaled(self->controls.move, DASH_SPEED);
    self->dash_left = DASH_TIME;
    self->dash_wait = DASH_WAIT;
    self->shocked = true;
}

void game_before_step(game *self, throng_world *world, float seconds)
{
    throng_target_def body = throng_default_target_def();
    self->on = self->on && throng_target_get(world, self->player, &body, NULL) == THRONG_OK;
    if (!self->on) return;
    float *const timers[] = {&self->shot_wait, &self->grenade_wait, &self->dash_wait, &self->pickup_wait,
                             &self->dash_left, &self->hurt_left,    &self->news_left};
    for (size_t i = 0; i < COUNT_OF(timers); i++) *timers[i] = fmaxf(*timers[i] - seconds, 0);
    self->shocked = self->healed = false;
    move(self, world, &body, seconds);
    if (self->health <= 0) return;
    self->seconds += seconds;
    uint32_t buttons = self->controls.buttons;
    if (buttons & BUTTON_FIRE && self->shot_wait <= 0) shoot(self, world, game_arms(self->rank));
    if (buttons & BUTTON_GRENADE && self->grenade_wait <= 0) lob(self, world, game_arms(self->rank));
    if (buttons & BUTTON_DASH && self->dash_wait <= 0) dash(self, world);
}

static void count_kill(game *self, vec3 at)
{
    const armoury *next = game_arms(self->rank + 1);
    self->kills++;
    if (self->pickup_wait <= 0) {
        self->pickups[self->drops++ % MOST_PICKUPS] = (pickup){at, PICKUP_TIME};
        self->pickup_wait = PICKUP_WAIT;
    }
    if (!next || self->kills < next->kills) return;
    self->rank++;
    announce(self, next->name);
}

// When every encounter is over, the barricades are mended and a larger one begins.
static void send_waves(game *self, throng_world *world, float seconds)
{
    throng_ref things[MOST_DEVICES];
    int32_t count = throng_world_list(world, THRONG_KIND_DIRECTOR, things, MOST_DEVICES);
    bool over = count > 0 && count <= MOST_DEVICES;
    for (int32_t i = 0; over && i < count; i++) {
        throng_director_state state = {.size = sizeof state};
        over =
            throng_director_get_state(world, ID_OF(director, things[i]), &state, NULL) == THRONG_OK && state.finished;
    }
    if (over && self->lull == 0) announce(self, "Wave beaten");
    self->lull = over ? self->lull + seconds : 0;
    if (self->lull < LULL_TIME) return;
    int32_t room = throng_agent_count(world);
    for (int32_t i = 0; i < count; i++) {
        throng_director_def def = throng_default_director_def(THRONG_DIRECT_ENCOUNTER, (throng_archetype_id){0});
        throng_director_get(world, ID_OF(director, things[i]), &def, NULL);
        if (def.total < LARGEST_WAVE) def.total += def.total / 2 + 1, def.rate *= 1.3f;
        room += def.total;
        throng_director_set(world, ID_OF(director, things[i]), &def);
        throng_director_trigger(world, ID_OF(director, things[i]));
    }
    throng_world_reserve(world, room);
    count = throng_world_list(world, THRONG_KIND_PROP, things, MOST_DEVICES);
    for (int32_t i = 0; i < count && i < MOST_DEVICES; i++) throng_prop_repair(world, ID_OF(prop, things[i]), 1e9f);
    announce(self, "A larger wave is coming");
}

// Every kind of agent grows faster, tougher and fiercer, until it is past what an archetype allows.
static void harden(game *self, throng_world *world)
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
    self->hardenings++;
    announce(self, "The horde grows stronger");
}

void game_after_step(game *self, throng_world *world, float seconds)
{
    if (!self->on || self->health <= 0) return;
    const throng_events *events = throng_world_events(world);
    throng_ref player = throng_target_ref(self->player);
    for (int32_t i = 0; i < events->deaths.count; i++) {
        const throng_death_event *death = throng_event_at(events->deaths, i);
        if (is_ref(death->owner, player)) count_kill(self, death->position);
    }
    for (pickup *each = self->pickups; each < self->pickups + MOST_PICKUPS; each++) {
        each->seconds_left = fmaxf(each->seconds_left - seconds, 0);
        if (each->seconds_left <= 0 || length_of(sub(each->position, self->position)) > PICKUP_REACH) continue;
        each->seconds_left = 0;
        self->health = fminf(self->health + PICKUP_HEALTH, FULL_HEALTH);
        self->healed = true;
    }
    for (int32_t i = 0; self->dash_left <= 0 && i < events->damage.count; i++) {
        const throng_damage_event *blow = throng_event_at(events->damage, i);
        if (!is_ref(blow->victim, player) || (self->hurt_left > MERCY_ENDS && blow->amount <= self->last_blow))
            continue;
        self->last_blow = blow->amount;
        self->health = fmaxf(self->health - blow->amount, 0);
        self->hurt_left = self->health > 0 ? FLINCH_TIME : 2;
    }
    if (self->seconds >= HARDENING_TIME * (float)(self->hardenings + 1)) harden(self, world);
    send_waves(self, world, seconds);
}
