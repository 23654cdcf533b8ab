foreach(topic calls combat drawing movement)
    throng_add_test(troubleshooting_${topic} ${topic}.c LIBRARIES test_support)
endforeach()
