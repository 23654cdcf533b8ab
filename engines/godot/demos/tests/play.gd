@abstract
extends SceneTree
## The base of the scripts that play a demo. Run one with --fixed-fps 60, so that it plays the same at any speed.
##
## Given a path after --, a script stops at the moment of its picture and saves that. It draws nothing until then.

# The world is a ThrongWorld2D or a ThrongWorld3D, which have the same methods but no common class.
@warning_ignore_start("unsafe_method_access")

const SECONDS := 120.0
## An agent that stays within its own width for this many seconds is still. Unless it has a reason to be, it is stuck.
const STILL_SECONDS := 15.0
## The share of the agents that may be stuck at once.
const STUCK_SHARE := 0.01

var _world: Node
var _has_failed := false
# Where each agent was at the last look for stuck ones, and the time of the next.
var _places: Dictionary[int, Variant] = {}
var _next_look := 0.0


func _initialize() -> void:
	seed(1)
	RenderingServer.render_loop_enabled = false
	change_scene_to_file(_scene_path())
	await scene_changed
	_world = current_scene.get(&"world")
	await physics_frame
	_world.connect(&"stepped", _look_for_stuck_agents)
	await _play()
	quit(1 if _has_failed else 0)


@abstract func _scene_path() -> String

@abstract func _play() -> void

## Whether an agent that is still has a reason to be.
@abstract func _may_be_still(agent: int) -> bool


## The seconds of game time that have been played.
func now() -> float:
	return float(_world.get_step_count()) / Engine.physics_ticks_per_second


func wait_until(seconds: float) -> void:
	while now() < seconds:
		await physics_frame


## Prints a value, and fails the play if that is out of its range.
func expect(what: String, value: float, least: float, most := INF) -> void:
	print("%s: %s" % [what, String.num(value, 1).trim_suffix(".0")])
	if not (value >= least and value <= most):
		printerr("FAILED: it should be from %s to %s." % [least, most])
		_has_failed = true


func wants_picture() -> bool:
	return not OS.get_cmdline_user_args().is_empty()


## Draws the next frames, and saves the last.
func save_picture() -> void:
	RenderingServer.render_loop_enabled = true
	for frame in 3:
		await RenderingServer.frame_post_draw
	var error := root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0])
	expect("Error in saving the picture", error, OK, OK)


func _look_for_stuck_agents() -> void:
	if now() < _next_look:
		return
	_next_look += STILL_SECONDS
	var before := _places
	var stuck := PackedInt64Array()
	_places = {}
	for agent: int in _world.get_agents():
		_places[agent] = _world.get_agent_position(agent)
		if agent in before and before[agent].distance_to(_places[agent]) < 2.0 * _world.get_agent_radius(agent):
			if not _may_be_still(agent):
				stuck.append(agent)
	if before:
		expect("Stuck at %d s" % now(), stuck.size(), 0, STUCK_SHARE * _places.size())
	if stuck:
		print("  One is at %s: %s" % [_places[stuck[0]], _world.explain(stuck[0])])
