foreach(topic awareness blocking detail dormancy facing movement passing steering targeting)
    throng_add_test(behaviour_${topic} ${topic}.c LIBRARIES throng_rig)
endforeach()
throng_add_test(behaviour_tunables tunables.c tunable_fights.c tunable_scenes.c LIBRARIES throng_rig)
