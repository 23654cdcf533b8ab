target_sources(throng PRIVATE
    bake.c blocks.c census.c contours.c field.c field_calls.c grid_floors.c guide.c hold.c layout.c measure.c
    navigator.c nearest.c route.c sheet_queue.c sheets.c slide.c stencil.c surface.c surface_calls.c tables.c
    tile_pool.c walls.c wave.c wave_tasks.c)
