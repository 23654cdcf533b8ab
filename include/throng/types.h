/// Types that every other header shares: statuses, vectors, ids, limits and the hooks into an engine.
///
/// Units are metres, seconds, kilograms and radians; a name that ends in `_deg` is in degrees. Y is up and agents move
/// in XZ. A yaw of 0 faces +Z, and a quarter turn faces +X. A world can take a game's own lengths and plane instead;
/// see throng_world_def.
#ifndef THRONG_TYPES_H
#define THRONG_TYPES_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(THRONG_BUILDING_SHARED)
#define THRONG_VISIBLE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define THRONG_VISIBLE __attribute__((visibility("default")))
#else
#define THRONG_VISIBLE
#endif

/// Marks a function of the library.
#ifdef __cplusplus
#define THRONG_API extern "C" THRONG_VISIBLE
#else
#define THRONG_API THRONG_VISIBLE
#endif

/// The version of these headers.
#define THRONG_VERSION "0.2.0"

/// The most agents that a world can hold.
#define THRONG_MAX_AGENTS 4194304
/// How far from the origin a point may lie along each axis, in metres.
#define THRONG_MAX_COORDINATE 16000.0f
/// The size of a name in bytes, with its terminating zero.
#define THRONG_NAME_SIZE 64
/// The size of an error's message in bytes, with its terminating zero.
#define THRONG_MESSAGE_SIZE 508

/// 0 or 1. Four bytes wide, so that structs have one layout in every language.
typedef int32_t throng_bool;

/// The result of a call. After any of the errors, nothing has changed.
typedef int32_t throng_status;
enum {
    THRONG_OK = 0,                ///< The call succeeded.
    THRONG_PARTIAL = 1,           ///< The call did part of its work, and reports how much.
    THRONG_ERROR_ARGUMENT = 2,    ///< A value is missing or out of range, or a def was never initialised.
    THRONG_ERROR_STALE_ID = 3,    ///< The id is null, or what it named is gone.
    THRONG_ERROR_LIMIT = 4,       ///< A capacity or a stated limit would be passed.
    THRONG_ERROR_MEMORY = 5,      ///< The allocator or the system refused.
    THRONG_ERROR_STATE = 6,       ///< The call does not apply now, such as a route query before a bake.
    THRONG_ERROR_NOT_FOUND = 7,   ///< There is no such point, route or name.
    THRONG_ERROR_UNSUPPORTED = 8, ///< This build or processor cannot do it.
    THRONG_ERROR_CANCELLED = 9,   ///< The caller asked to stop.
    THRONG_ERROR_FILE = 10,       ///< A file cannot be read or written, or stored bytes are damaged.
    THRONG_ERROR_DIVERGED = 11,   ///< A replay has reached a different state from the recorded one.
};

/// Why a call failed. Wherever a call takes one, it may be null.
typedef struct throng_error {
    /// The status that the call returned.
    throng_status status;
    /// One sentence that names the field and what is allowed.
    char message[THRONG_MESSAGE_SIZE];
} throng_error;

/// A point or direction on the ground plane.
typedef struct throng_vec2 {
    float x, z;
} throng_vec2;

/// A point or direction in space.
typedef struct throng_vec3 {
    float x, y, z;
} throng_vec3;

/// A rotation, as a quaternion. It need not have length 1.
typedef struct throng_quat {
    float x, y, z, w;
} throng_quat;

/// An interval from which each agent gets its own random value. Equal ends give every agent that value.
typedef struct throng_range {
    float min, max;
} throng_range;

/// The id of an agent. It is stale once the agent is gone. All zero is null.
typedef struct throng_agent_id {
    uint32_t index, generation;
} throng_agent_id;

/// The id of a target. It is stale once the target is gone. All zero is null.
typedef struct throng_target_id {
    uint32_t index, generation;
} throng_target_id;

/// An archetype's id. Ids count from 1 in order of creation, but a new archetype reuses the lowest destroyed id, if
/// there is one. Zero is null.
typedef struct throng_archetype_id {
    uint32_t index;
} throng_archetype_id;

/// A kind of object in a world.
typedef int32_t throng_kind;
enum {
    THRONG_KIND_NONE = 0,       ///< Nothing; in an impact, maybe the endless floor.
    THRONG_KIND_AGENT = 1,      ///< An agent.
    THRONG_KIND_TARGET = 2,     ///< A target.
    THRONG_KIND_COLLIDER = 3,   ///< A collider.
    THRONG_KIND_MODIFIER = 4,   ///< A flow modifier.
    THRONG_KIND_PROP = 5,       ///< A prop.
    THRONG_KIND_PROJECTILE = 6, ///< A projectile.
    THRONG_KIND_TRIGGER = 7,    ///< A trigger volume.
    THRONG_KIND_TURRET = 8,     ///< A turret.
    THRONG_KIND_SPAWNER = 9,    ///< A spawner.
    THRONG_KIND_DIRECTOR = 10,  ///< A director.
    THRONG_KIND_LINK = 11,      ///< A link.
    THRONG_KIND_ORDER = 12,     ///< An order, or a noise.
};

/// A reference to an object of any kind: its kind and its id. All zero is none.
typedef struct throng_ref {
    throng_kind kind;           ///< The kind of object.
    uint32_t index, generation; ///< The object's id.
} throng_ref;

/// The lower-case name of a kind, or null past the last.
THRONG_API const char *throng_kind_name(throng_kind kind);

/// An agent, as a reference.
static inline throng_ref throng_agent_ref(throng_agent_id agent)
{
    throng_ref ref = {THRONG_KIND_AGENT, agent.index, agent.generation};
    return ref;
}

/// A target, as a reference.
static inline throng_ref throng_target_ref(throng_target_id target)
{
    throng_ref ref = {THRONG_KIND_TARGET, target.index, target.generation};
    return ref;
}

/// The agent that a reference names, or null if it names something else.
static inline throng_agent_id throng_ref_agent(throng_ref ref)
{
    throng_agent_id agent = {ref.index, ref.generation}, none = {0, 0};
    return ref.kind == THRONG_KIND_AGENT ? agent : none;
}

/// What a camera sees: its view-projection matrix, perspective or orthographic, column by column, so that clip space
/// is the matrix times a point. Any depth convention will do.
typedef struct throng_view {
    float matrix[16];
} throng_view;

/// A simulation. Worlds share nothing. Calls that take a `const` world may run on many threads at once, as long as no
/// other call on that world does.
typedef struct throng_world throng_world;

/// Where memory comes from. Set both functions, or neither for the C library's. They are called only on the thread that
/// called Throng.
typedef struct throng_allocator {
    /// Returns `size` bytes aligned as by malloc, or null.
    void *(*allocate)(size_t size, void *context);
    /// Frees a block. `size` is the size that was allocated.
    void (*release)(void *block, size_t size, void *context);
    /// Passed to `allocate` and `release`.
    void *context;
} throng_allocator;

/// One of a set of tasks. Tasks do not wait for each other, and each needs at most 64 KiB of stack.
typedef void throng_task_fn(int32_t index, void *task_context);

/// Lets an engine's job system run Throng's work. Set both functions, or neither for the built-in pool.
typedef struct throng_task_hooks {
    /// Arranges for `task(i, task_context)` to run once for each i below `count`, in any order and on any threads.
    /// Returns a handle for `finish`.
    void *(*enqueue)(throng_task_fn *task, int32_t count, void *task_context, void *context);
    /// Returns once all the tasks behind `handle` have finished.
    void (*finish)(void *handle, void *context);
    /// Passed to `enqueue` and `finish`.
    void *context;
} throng_task_hooks;

/// As a thread count: one for each processor.
#define THRONG_THREADS_AUTO (-1)

/// An instruction set for the kernels. All give the same bits.
typedef int32_t throng_simd;
enum {
    THRONG_SIMD_AUTO = 0,   ///< The widest that the processor has.
    THRONG_SIMD_SCALAR = 1, ///< Plain C: the reference.
    THRONG_SIMD_SSE2 = 2,   ///< 4 lanes on x86.
    THRONG_SIMD_AVX2 = 3,   ///< 8 lanes on x86.
    THRONG_SIMD_AVX512 = 4, ///< 16 lanes on x86.
    THRONG_SIMD_NEON = 5,   ///< 4 lanes on 64-bit Arm.
    THRONG_SIMD_WASM = 6,   ///< 4 lanes in WebAssembly.
};

/// The version of the library that is running, in the form of THRONG_VERSION.
THRONG_API const char *throng_version(void);

/// The version of the simulation's rules, from 1. Libraries with the same number turn the same calls into the same
/// bits, so lockstep peers should compare it. Saves and recordings carry it.
THRONG_API uint32_t throng_rules_version(void);

/// Whether this build and this processor can run an instruction set.
THRONG_API throng_bool throng_simd_supported(throng_simd simd);

/// The lower-case name of an instruction set, or null when there is no such set.
THRONG_API const char *throng_simd_name(throng_simd simd);

#endif
