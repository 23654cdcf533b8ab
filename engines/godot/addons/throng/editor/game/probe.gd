extends Node
## The debugger's end in the running game. A world adds one to itself when the editor has started the game.
##
## It sends the editor these messages, each of which begins with its own instance id:
## [br]- [code]throng:added[/code], with a Dictionary that describes the world;
## [br]- [code]throng:removed[/code];
## [br]- [code]throng:picked[/code], after a click on an agent;
## [br]- [code]throng:report[/code], with a Dictionary for the panels, in answer to each request.
## [br]The editor's messages begin with [code]throng_ID:[/code], and are those of [method _on_message].

const Monitors := preload("monitors.gd")
const Overlays := preload("overlays.gd")
const Report := preload("report.gd")

const PLUGIN := "res://addons/throng/plugin.cfg"
## Metres from a click in 2D, or along a ray in 3D, within which an agent is picked.
const PICK_DISTANCE_2D := 1.5
const PICK_DISTANCE_3D := 1000.0

var _world: Node
var _monitors: Monitors
var _overlays: Overlays
var _capture := StringName("throng_%d" % get_instance_id())
# The selected agents. The panels show the first.
var _agents := PackedInt64Array()
var _is_paused := false
var _had_auto_step := false


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS


func _enter_tree() -> void:
	_world = get_parent()
	_monitors = Monitors.new(_world)
	if PLUGIN not in ProjectSettings.get_setting("editor_plugins/enabled", []):
		return
	EngineDebugger.register_message_capture(_capture, _on_message)
	_send("added", [Report.describe_world(_world)])


func _ready() -> void:
	set_process_input(false)


func _exit_tree() -> void:
	_monitors.remove()
	_monitors = null
	_set_paused(false)
	_configure(false, {})
	if EngineDebugger.has_capture(_capture):
		EngineDebugger.unregister_message_capture(_capture)
		_send("removed", [])


func _input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if not click or not click.pressed or click.button_index != MOUSE_BUTTON_LEFT:
		return
	var agent := _find_agent_at(click.position)
	if agent:
		get_viewport().set_input_as_handled()
		_follow(agent, click.shift_pressed)
		_send("picked", [])


func _on_message(message: String, data: Array) -> bool:
	match message:
		"report":
			_send("report", [Report.create(_world, _agents[0] if _agents else 0).merged({"is_paused": _is_paused})])
		"configure":
			_configure(data[0], data[1])
		"follow":
			_follow(data[0], false)
		"follow_index":
			var agents: PackedInt64Array = _world.call(&"get_agents")
			agents.sort()
			_follow(agents[clampi(data[0], 0, agents.size() - 1)] if agents else 0, false)
		"isolate":
			_world.call(&"isolate", data[0])
		"pause":
			_set_paused(data[0])
		"step":
			_world.call(&"step")
		_:
			return false
	return true


func _send(message: String, data: Array) -> void:
	EngineDebugger.send_message("throng:" + message, [get_instance_id()] + data)


# With no options, there are no overlays.
func _configure(picks: bool, options: Dictionary) -> void:
	set_process_input(picks)
	if options and not _overlays:
		_overlays = Overlays.new(_world)
		add_child(_overlays)
	if options:
		_overlays.agents = _agents
		_overlays.options = options
	elif _overlays:
		_overlays.queue_free()
		_overlays = null


func _follow(agent: int, keeps_others: bool) -> void:
	_agents = _agents.duplicate() if keeps_others else PackedInt64Array()
	_agents.erase(agent)
	if agent:
		_agents.insert(0, agent)
	if _overlays:
		_overlays.agents = _agents


func _set_paused(is_paused: bool) -> void:
	if is_paused == _is_paused:
		return
	_is_paused = is_paused
	if is_paused:
		_had_auto_step = _world.get(&"auto_step")
	_world.set(&"auto_step", _had_auto_step and not is_paused)


# The agent that is drawn at a point of the viewport, or 0.
func _find_agent_at(pointer: Vector2) -> int:
	var options := {"positions": "drawn"}
	var flat := _world as ThrongWorld2D
	if flat:
		var point := flat.get_canvas_transform().affine_inverse() * pointer
		var nearest := flat.find_nearest(point, PICK_DISTANCE_2D * flat.pixels_per_metre, 1, options)
		return nearest[0] if nearest else 0
	var camera := get_viewport().get_camera_3d()
	if not camera:
		return 0
	var from := camera.project_ray_origin(pointer)
	var to := from + camera.project_ray_normal(pointer) * minf(camera.far, PICK_DISTANCE_3D)
	return (_world as ThrongWorld3D).raycast(from, to, options).get("agent", 0)
