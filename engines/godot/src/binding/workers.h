// Runs Throng's tasks on Godot's WorkerThreadPool.
#ifndef THRONG_GODOT_BINDING_WORKERS_H
#define THRONG_GODOT_BINDING_WORKERS_H

#include <throng/types.h>

throng_task_hooks gd_worker_hooks(void);

#endif
