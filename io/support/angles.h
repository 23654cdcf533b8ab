// Constants for angles. C11 has no M_PI.
#ifndef THRONG_IO_SUPPORT_ANGLES_H
#define THRONG_IO_SUPPORT_ANGLES_H

#define PI 3.14159265358979323846
#define RADIANS_PER_DEGREE (PI / 180)

#endif
