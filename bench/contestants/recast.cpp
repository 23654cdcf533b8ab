// Recast's bake of the storeys, as its solo-mesh sample does it, for Throng's body and at Throng's cell size.
#include "contestant.h"
#include "ring.h"
#include "scenes.h"
#include "support.h"

#include <Recast.h>

#include <cmath>
#include <cstdlib>
#include <memory>
#include <vector>

namespace
{

constexpr float cell_height = 0.2f;

struct soup {
    std::vector<float> vertices;
    std::vector<int> indices;
    float cell_size;
};

void require(bool done)
{
    if (!done) quit(EXIT_FAILURE, "Recast could not bake the level");
}

void *create(const entry *entry, const conditions *conditions)
{
    auto *source = static_cast<stage *>(allocate(1, sizeof(stage)));
    build_storeys(source, entry, conditions);
    throng_ref id;
    throng_collider_def mesh = throng_default_collider_def(THRONG_SHAPE_MESH);
    throng_surface_info info = {};
    info.size = sizeof info;
    require(throng_world_list(source->world, THRONG_KIND_COLLIDER, &id, 1) == 1);
    stage_check(source, throng_world_get_collider(source->world, {id.index, id.generation}, &mesh, &source->error));
    stage_check(source, throng_surface_get_info(throng_world_surface(source->world), &info, &source->error));
    auto *level =
        new soup{{}, {mesh.indices, mesh.indices + 3 * static_cast<size_t>(mesh.triangle_count)}, info.cell_size};
    for (int i = 0; i < mesh.vertex_count; i++)
        level->vertices.insert(level->vertices.end(), {mesh.vertices[i].x, mesh.vertices[i].y, mesh.vertices[i].z});
    stage_close(source);
    return level;
}

void bake(void *state)
{
    const soup &level = *static_cast<soup *>(state);
    const throng_bake_def def = stage_bake_def();
    const int vertices = static_cast<int>(level.vertices.size() / 3),
              triangles = static_cast<int>(level.indices.size() / 3);
    const int height = static_cast<int>(std::ceil(throng_default_archetype_def().height / cell_height));
    const int climb = static_cast<int>(def.max_step_height / cell_height);
    const float side = level.cell_size;
    rcContext context(false);
    float low[3], high[3];
    int columns, rows;
    rcCalcBounds(level.vertices.data(), vertices, low, high);
    rcCalcGridSize(low, high, side, &columns, &rows);

    const std::unique_ptr<rcHeightfield, void (*)(rcHeightfield *)> solid(rcAllocHeightfield(), rcFreeHeightField);
    std::vector<unsigned char> areas(level.indices.size() / 3);
    require(rcCreateHeightfield(&context, *solid, columns, rows, low, high, side, cell_height));
    rcMarkWalkableTriangles(&context, def.max_slope_deg, level.vertices.data(), vertices, level.indices.data(),
                            triangles, areas.data());
    require(rcRasterizeTriangles(&context, level.vertices.data(), vertices, level.indices.data(), areas.data(),
                                 triangles, *solid, climb));
    rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
    rcFilterLedgeSpans(&context, height, climb, *solid);
    rcFilterWalkableLowHeightSpans(&context, height, *solid);

    const std::unique_ptr<rcCompactHeightfield, void (*)(rcCompactHeightfield *)> open(rcAllocCompactHeightfield(),
                                                                                       rcFreeCompactHeightfield);
    const std::unique_ptr<rcContourSet, void (*)(rcContourSet *)> contours(rcAllocContourSet(), rcFreeContourSet);
    const std::unique_ptr<rcPolyMesh, void (*)(rcPolyMesh *)> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    const std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail *)> detail(rcAllocPolyMeshDetail(),
                                                                                 rcFreePolyMeshDetail);
    require(rcBuildCompactHeightfield(&context, height, climb, *solid, *open) &&
            rcErodeWalkableArea(&context, static_cast<int>(std::ceil(RING_RADIUS / side)), *open) &&
            rcBuildDistanceField(&context, *open) && rcBuildRegions(&context, *open, 0, 8 * 8, 20 * 20) &&
            rcBuildContours(&context, *open, 1.3f, static_cast<int>(12 / side), *contours) &&
            rcBuildPolyMesh(&context, *contours, 6, *polygons) &&
            rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * side, cell_height, *detail) && polygons->npolys > 0);
}

void destroy(void *state) { delete static_cast<soup *>(state); }

} // namespace

const contestant recast_contestant = {"recast", "Recast's bake", THRONG_MAX_AGENTS, create,    bake,    nullptr,
                                      destroy,  nullptr,         "storeys",         BAKE_REST, nullptr, nullptr,
                                      nullptr,  nullptr,         nullptr,           false};
