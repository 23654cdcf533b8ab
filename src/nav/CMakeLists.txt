target_sources(throng PRIVATE
    bake.c blocks.c census.c classes.c congestion.c contours.c crossings.c demands.c describe.c field.c field_archive.c
    field_calls.c grid_floors.c guide.c hold.c layout.c measure.c mesh_floors.c mesh_plan.c modifiers.c
    modifiers_archive.c navigator.c navigator_archive.c nearest.c rebake.c route.c scan.c sheet_queue.c sheets.c
    slide.c stamps.c stencil.c stops.c surface.c surface_calls.c surface_file.c tables.c tile_pool.c walls.c wave.c
    wave_tasks.c)
