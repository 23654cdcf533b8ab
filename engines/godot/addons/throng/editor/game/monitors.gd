extends RefCounted
## Lists a world's counts and the times of its passes among Godot's performance monitors.

const COUNTS: Array[String] = ["agents", "dormant", "surrendered"]

var _world: Node
var _category := "Throng"
var _ids: Array[StringName] = []
var _stats := {}
var _stats_frame := -1


func _init(world: Node) -> void:
	_world = world
	world.call(&"time_passes", true)
	# Reading the passes' names starts the simulation, which must wait until the game has set the world up.
	world.connect(&"stepped", _add_all, CONNECT_ONE_SHOT)


func remove() -> void:
	for id in _ids:
		Performance.remove_custom_monitor(id)
	_ids.clear()


func _add_all() -> void:
	var number := 1
	while Performance.has_custom_monitor(_category + "/Agents"):
		number += 1
		_category = "Throng %d" % number
	for count in COUNTS:
		_add(count.capitalize(), _read.bind(count), Performance.MONITOR_TYPE_QUANTITY)
	_add("Memory", _read.bind("memory_bytes"), Performance.MONITOR_TYPE_MEMORY)
	_add("Step", _read_step_time, Performance.MONITOR_TYPE_TIME)
	for step_pass: String in _read("mean_pass_ms"):
		_add(step_pass.capitalize() + " Pass", _read_pass_time.bind(step_pass), Performance.MONITOR_TYPE_TIME)


func _add(title: String, read: Callable, type: Performance.MonitorType) -> void:
	_ids.append("%s/%s" % [_category, title])
	Performance.add_custom_monitor(_ids[-1], read, [], type)


# The statistics count through all the agents, so the monitors of one frame share them.
func _read(key: String) -> Variant:
	if _stats_frame != Engine.get_process_frames():
		_stats_frame = Engine.get_process_frames()
		_stats = _world.call(&"get_stats")
	return _stats[key]


# Times are in seconds.
func _read_pass_time(step_pass: String) -> float:
	return _read("mean_pass_ms")[step_pass] / 1000


func _read_step_time() -> float:
	var total := 0.0
	for step_pass: String in _read("mean_pass_ms"):
		total += _read_pass_time(step_pass)
	return total
