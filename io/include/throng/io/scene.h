/// Scenes: JSON files that describe a world. To run one, see stage.h.
#ifndef THRONG_IO_SCENE_H
#define THRONG_IO_SCENE_H

#include "level_file.h"
#include "throng/settings.h"
#include "throng/surface.h"
#include "throng/world.h"

/// The newest version of the format that this library reads.
#define THRONG_SCENE_VERSION 1

/// A scene that has been read and checked, with its level. It never changes.
typedef struct throng_scene throng_scene;

/// What a path starts with to name a built-in scene, as in "builtin:city".
#define THRONG_BUILTIN_PREFIX "builtin:"

/// The name of each built-in scene in turn, from index 0; null past the last.
THRONG_API const char *throng_scene_builtin_name(int32_t index);

/// Reads a scene file or a built-in scene. A level file stands for a scene that holds that level and nothing else.
///
/// Each override has the form KEY.PATH=VALUE, and changes the scene before it is checked. An element of an array goes
/// by its index or its name. The value is JSON, or else taken as a string; `null` removes the key.
THRONG_API throng_status throng_scene_load(const char *path, const char *const *overrides, int32_t override_count,
                                           throng_scene **scene, throng_error *error);

/// As throng_scene_load, from `length` bytes in memory. `name` stands for the path, in messages and for finding the
/// files that the scene names.
THRONG_API throng_status throng_scene_parse(const char *name, const char *text, size_t length,
                                            const char *const *overrides, int32_t override_count, throng_scene **scene,
                                            throng_error *error);

/// Frees a scene, after its stages. Null is allowed.
THRONG_API void throng_scene_destroy(throng_scene *scene);

/// The file that the scene's level comes from, for its markers and its notes; or null. It lives as long as the scene.
THRONG_API const throng_level_file *throng_scene_level_file(const throng_scene *scene);

/// How many steps a run of the scene should take.
THRONG_API int32_t throng_scene_steps(const throng_scene *scene);

/// Reads the scene's seed, capacity, threads and instruction set into an initialised def.
THRONG_API throng_status throng_scene_get_world_def(const throng_scene *scene, throng_world_def *def,
                                                    throng_error *error);

/// Reads the settings that the scene starts with into an initialised struct.
THRONG_API throng_status throng_scene_get_settings(const throng_scene *scene, throng_settings *settings,
                                                   throng_error *error);

/// Reads how the scene bakes its level into an initialised def.
THRONG_API throng_status throng_scene_get_bake_def(const throng_scene *scene, throng_bake_def *def,
                                                   throng_error *error);

/// Whether the scene or an override gives the key at a dotted path of objects, such as "level.cell_size".
THRONG_API throng_bool throng_scene_gives(const throng_scene *scene, const char *path);

/// Bakes the scene's level without a world, on this many threads or THRONG_THREADS_AUTO. `def` is null for the scene's
/// own. The caller destroys the surface.
THRONG_API throng_status throng_scene_bake(const throng_scene *scene, const throng_bake_def *def, int32_t threads,
                                           throng_surface **surface, throng_error *error);

/// Receives a text piece by piece.
typedef void throng_write_fn(const char *text, size_t length, void *context);

/// Writes the JSON Schema of scenes.
THRONG_API throng_status throng_scene_write_schema(throng_write_fn *write, void *context, throng_error *error);

/// Writes every key of a scene, with its type, default, range and help, as a Markdown page.
THRONG_API throng_status throng_scene_write_reference(throng_write_fn *write, void *context, throng_error *error);

#endif
