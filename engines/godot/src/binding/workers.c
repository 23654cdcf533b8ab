// Throng's task hooks, as group tasks of Godot's WorkerThreadPool.
#include "binding/workers.h"

#include "binding/declaration.h"
#include "binding/interface.h"
#include "binding/scope.h"

typedef struct task_group {
    throng_task_fn *task;
    void *context;
    gd_value pool;
    int64_t id;
} task_group;

static void run_task(void *data, uint32_t index)
{
    const task_group *group = data;
    group->task((int32_t)index, group->context);
}

static void *enqueue(throng_task_fn *task, int32_t count, void *task_context, void *context)
{
    (void)context;
    task_group *group = gd_scratch(1, sizeof *group);
    *group = (task_group){task, task_context, gd_singleton("WorkerThreadPool"), 0};
    group->id = godot.worker_thread_pool_add_native_group_task(godot.object_get_instance_from_id(gd_id_of(group->pool)),
                                                               run_task, group, count, count, true,
                                                               gd_text_pointer(gd_string("Throng")));
    return group;
}

static void finish(void *handle, void *context)
{
    (void)context;
    const task_group *group = handle;
    gd_call(group->pool, "wait_for_group_task_completion", gd_int(group->id));
}

throng_task_hooks gd_worker_hooks(void) { return (throng_task_hooks){enqueue, finish, NULL}; }
