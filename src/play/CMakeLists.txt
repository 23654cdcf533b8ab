target_sources(throng PRIVATE
    attacks.c attention.c bare_surface.c blows.c camera.c conditions.c corpses.c directors.c drops.c events.c fights.c
    links.c near.c play.c player.c population_tables.c props.c pushing.c query.c recycler.c scenery.c sliding.c
    soundness.c spots.c tables.c triggers.c turrets.c unloading.c weapons.c)

foreach(simd scalar sse2 avx2 avx512 neon wasm)
    if(TARGET throng_kernels_${simd})
        target_sources(throng_kernels_${simd} PRIVATE posing_kernel.c)
    endif()
endforeach()
