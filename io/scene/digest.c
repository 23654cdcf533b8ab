// The digest by which a saved script recognises its scene.
//
// Saves hold the digest for ever, so this algorithm is part of their format and must never change. It reads only the
// JSON that the user wrote, with the overrides applied. It therefore does not depend on the fields or defaults of any
// def, on which keys exist, or on the simulation's rules.
#include "scene/scene.h"
#include "support/byte_order.h"

#include <string.h>
#include <zlib.h>

static uint32_t crc_of(uint32_t crc, const void *bytes, size_t size) { return (uint32_t)crc32_z(crc, bytes, size); }

static uint32_t crc_of_uint64(uint64_t value)
{
    uint8_t bytes[sizeof value];
    store_le64(bytes, value);
    return crc_of(0, bytes, sizeof bytes);
}

static uint32_t combine(uint32_t first, uint32_t second) { return crc_of_uint64(first | (uint64_t)second << 32); }

// Whether a top-level key is left out of the digest, because it has no effect on the world at the start. A key that
// scenes could already have in a release must not be added to this list, or removed from it.
static bool is_ignored_key(const char *key)
{
    static const char *const keys[] = {"timeline", "steps", "threads", "simd", "description", "$schema", "version"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(keys[i], key) == 0) return true;
    return false;
}

// Numbers are hashed as doubles, and an object's members are summed, so that neither the spelling of numbers nor the
// order of keys matters.
static uint32_t digest_value(json_t *value, bool is_root)
{
    double number = json_is_number(value) ? json_number_value(value) : json_is_true(value);
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    uint32_t digest =
        json_is_string(value) ? crc_of(0, json_string_value(value), json_string_length(value)) : crc_of_uint64(bits);
    for (size_t i = 0; i < json_array_size(value); i++)
        digest = combine(digest, digest_value(json_array_get(value, i), false));
    for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member)) {
        const char *key = json_object_iter_key(member);
        if (is_root && is_ignored_key(key)) continue;
        digest += combine(crc_of(0, key, strlen(key)), digest_value(json_object_iter_value(member), false));
    }
    return digest;
}

uint32_t thg_io_scene_digest(json_t *root)
{
    uint32_t digest = digest_value(root, true);
    // The order of the archetypes does matter, because it decides their ids.
    json_t *archetypes = json_object_get(root, "archetypes");
    for (void *member = json_object_iter(archetypes); member; member = json_object_iter_next(archetypes, member)) {
        const char *name = json_object_iter_key(member);
        digest = crc_of(digest, name, strlen(name) + 1);
    }
    return digest;
}
