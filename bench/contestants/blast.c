// The frame of a blast that kills every agent: the call, the step that reports the deaths, and any feeds' updates.
#include "contestant.h"
#include "ring.h"
#include "scenes.h"
#include "support.h"

#include <stdlib.h>

enum { FEEDS = 4, UPDATE_BYTES = 1 << 20, PERIOD = 200, STEPS_BEFORE = 3 };

typedef struct massacre {
    entry entry;
    conditions conditions;
    stage *stage; // null before the first blast
    int feed_count;
    throng_feed *feeds[FEEDS];
    uint8_t update[UPDATE_BYTES];
} massacre;

static void *create(const entry *entry, const conditions *conditions)
{
    massacre *self = allocate(1, sizeof *self);
    self->entry = *entry;
    self->conditions = *conditions;
    return self;
}

static void *create_with_feeds(const entry *entry, const conditions *conditions)
{
    massacre *self = create(entry, conditions);
    self->feed_count = FEEDS;
    return self;
}

static void close_world(massacre *self)
{
    if (!self->stage) return;
    if (throng_agent_count(self->stage->world) > 0) quit(EXIT_FAILURE, "some agents survived the blast");
    for (int i = 0; i < self->feed_count; i++) throng_feed_destroy(self->feeds[i]);
    stage_close(self->stage);
}

// The viewers stand in a row from the middle of the ring.
static void write_updates(massacre *self)
{
    for (int i = 0; i < self->feed_count; i++) {
        throng_vec3 viewer = {ring_extent(self->entry.agents) * (float)i / (2 * FEEDS), 0, 0};
        size_t size;
        stage_check(self->stage, throng_feed_write(self->feeds[i], viewer, self->update, sizeof self->update, &size,
                                                   &self->stage->error));
    }
}

// Each blast has a new ring, whose dead leave corpses, and whose feeds have had their first update acknowledged.
static void open_world(void *state)
{
    massacre *self = state;
    close_world(self);
    stage *stage = self->stage = allocate(1, sizeof *stage);
    stage_open(stage, &self->entry, &self->conditions, self->entry.agents);
    throng_archetype_def walker = throng_default_archetype_def();
    walker.animation.corpse_time = 2;
    throng_vec3 *points = ring_points(self->entry.agents);
    stage_spawn(stage, &walker, points, self->entry.agents);
    free(points);
    for (int i = 0; i < STEPS_BEFORE; i++) full_contestant.step(stage);
    throng_feed_def feed = throng_default_feed_def();
    for (int i = 0; i < self->feed_count; i++)
        stage_check(stage, throng_feed_create(stage->world, &feed, &self->feeds[i], &stage->error));
    write_updates(self);
    for (int i = 0; i < self->feed_count; i++) throng_feed_acknowledge(self->feeds[i], 1);
}

static void kill_all(void *state)
{
    massacre *self = state;
    throng_blast_def blast = throng_default_blast_def((throng_vec3){0, 1, 0}, 2 * ring_extent(self->entry.agents));
    blast.damage.amount = 1000;
    stage_check(self->stage, throng_world_blast(self->stage->world, &blast));
    full_contestant.step(self->stage);
    write_updates(self);
}

static void destroy(void *state)
{
    close_world(state);
    free(state);
}

const contestant blast_contestant = {"blast",  "Throng, a blast",  THRONG_MAX_AGENTS,  create,
                                     kill_all, .destroy = destroy, .rest = PERIOD - 1, .prepare = open_world};
const contestant blast_feeds_contestant = {
    "blast-feeds", "Throng, a blast and feeds", THRONG_MAX_AGENTS,  create_with_feeds,
    kill_all,      .destroy = destroy,          .rest = PERIOD - 1, .prepare = open_world};
