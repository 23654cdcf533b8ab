target_sources(throng PRIVATE
    attacks.c blows.c camera.c conditions.c directors.c events.c near.c play.c player.c population_tables.c props.c
    pushing.c query.c recycler.c scenery.c soundness.c spots.c tables.c triggers.c weapons.c)
