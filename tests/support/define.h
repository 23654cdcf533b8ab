#ifndef THRONG_TESTS_SUPPORT_DEFINE_H
#define THRONG_TESTS_SUPPORT_DEFINE_H

// Defines a test for cmocka that takes no state.
#define TEST(name)                 \
    static void name##_body(void); \
    static void name(void **state) \
    {                              \
        (void)state;               \
        name##_body();             \
    }                              \
    static void name##_body(void)

#endif
