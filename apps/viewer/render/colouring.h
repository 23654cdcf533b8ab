// The colours of agents. A colouring sorts them into classes, such as their states, and each class has a colour.
#ifndef THRONG_VIEWER_RENDER_COLOURING_H
#define THRONG_VIEWER_RENDER_COLOURING_H

#include "render/appearance.h"

// The class of each agent, by the index of its id.
typedef LIST(uint8_t) class_list;

uint32_t colouring_class_colour(const appearance *appearance, throng_picture_colouring colouring, int32_t index);

// Names a class, for a legend. Returns false past the last class.
bool colouring_class_name(const throng_world *world, throng_picture_colouring colouring, int32_t index,
                          char name[THRONG_NAME_SIZE]);

// Finds the class of every agent, for any colouring except that by archetype.
void colouring_classify(const throng_world *world, throng_picture_colouring colouring, class_list *classes);

#endif
