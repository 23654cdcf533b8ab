// --report: what the window shows, as JSON, for a program that drives the viewer.
#ifndef THRONG_VIEWER_REPORT_H
#define THRONG_VIEWER_REPORT_H

#include "ui/ui.h"

throng_status report_write(const viewer *self, const ui *panels, const char *path, throng_error *error);

#endif
