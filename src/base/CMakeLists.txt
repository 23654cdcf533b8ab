target_sources(throng PRIVATE
    cpu.c error.c float_mode.c id_pool.c maths.c memory.c params.c platform_posix.c platform_windows.c sort.c roster.c envelope.c archive.c
    platform_wasm.c tasks.c units.c)
