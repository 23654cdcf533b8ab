extends "res://suite.gd"
## Mistakes give an error that names the cause, and change nothing.

var _world: ThrongWorld3D
var _person := ThrongArchetype.new()
var _agent: int


func _ready() -> void:
	add_floor()
	_world = add(ThrongWorld3D.new(), {auto_step = false, capacity = 8})
	_agent = _world.spawn(_person, [Vector3.ZERO])[0]


# Calls the world as an untyped script would, and checks the error and that the world is unchanged.
func _refuses(words: String, method: StringName, arguments: Array) -> void:
	var before := _world.get_hash()
	await check_error(words, _world.callv.bind(method, arguments))
	check_equal(_world.get_hash(), before, "the hash after " + method)


func test_wrong_types() -> void:
	await _refuses("archetype must be ThrongArchetype, not Resource", &"spawn", [Resource.new(), []])
	await _refuses("positions must be PackedVector3Array, not int", &"spawn", [_person, 3])
	await _refuses("positions[1] must be Vector3, not String", &"spawn", [_person, [Vector3.ZERO, "here"]])
	await _refuses("agent must be int, not String", &"damage", ["him", 1])
	await _refuses("from must be Vector3, not Vector2", &"raycast", [Vector2.ZERO, Vector3.ONE])
	await _refuses("body must be CharacterBody3D, not Node", &"resolve_character", [self])
	await _refuses("neither an agent nor", &"order_attack", [[_agent], self])
	await _refuses("2 values for 1 agents", &"write_field", [ThrongWorld3D.FIELD_HEALTH, [_agent], [1, 2]])
	await _refuses("agents[0] must be int", &"read_field", [ThrongWorld3D.FIELD_HEALTH, ["him"]])
	await check_error("settings must be ThrongSettings", _world.set.bind(&"settings", _person))


func test_wrong_values() -> void:
	await _refuses('no option "formation"', &"order_move", [[_agent], Vector3.ONE, {formation = 1}])
	await _refuses("line, box", &"order_move", [[_agent], Vector3.ONE, {formation_shape = "ring"}])
	await _refuses("position", &"order_move", [[_agent], Vector3(NAN, 0, 0)])
	await _refuses("amount", &"damage", [_agent, -1])
	await _refuses("32 bits", &"set_agent_clip", [_agent, 1 << 40])
	await _refuses("FIELD_", &"read_field", [999])
	await _refuses('no kind of event "death"', &"get_events", ["death"])
	await check_error("radius cannot be -1", _person.set.bind(&"radius", -1))
	check(is_equal_approx(_person.radius, 0.4), "a refused value is not kept")


func test_stale_agents() -> void:
	_world.despawn(_agent)
	_world.spawn(_person, [Vector3.ZERO])
	for agent: int in [_agent, 0, -1]:
		for method: StringName in [&"despawn", &"get_agent_position", &"get_agent_health"]:
			await _refuses("agent", method, [agent])
		await _refuses("agent", &"damage", [agent, 1])
		await _refuses("agent", &"order_move", [[agent], Vector3.ONE])
	await _refuses("stale", &"explain", [_agent])


func test_missing_archetype() -> void:
	await _refuses("must be a ThrongArchetype", &"spawn", [null, [Vector3.ZERO]])
	await _refuses("must be a ThrongArchetype", &"set_agent_archetype", [_agent, null])
	await _refuses("is in pixels", &"spawn", [configure(ThrongArchetype.new(), {in_pixels = true}), [Vector3.ZERO]])


func test_missing_world() -> void:
	var target := ThrongTarget2D.new()
	await check_error("no world", target.get_slot)
	add_child(target)
	await check_error("There is no ThrongWorld2D", frames.bind(1))


func test_full_world_and_bad_ground() -> void:
	add_box(Vector3(-12, 0, 0), Vector3(10, 20, 10)).collision_layer = 2
	_world.bake_unwalkable_mask = 2
	await check_error("no walkable ground", _world.spawn.bind(_person, [Vector3(5, 0, 0), Vector3(-12, 0, 0)]))
	await check_error("capacity is 8", _world.spawn.bind(_person, grid(Vector3.ZERO, 3)))
	_world.capacity = 20
	check_equal(_world.spawn(_person, grid(Vector3(9, 0, 0), 3)).count(0), 0, "the count left out with more room")
	await check_error("reset()", _world.set.bind(&"capacity", 4))
	await check_error("reset()", _world.set.bind(&"seed", 2))


func test_failed_bakes() -> void:
	add_floor(2000)
	configure(_world, {bake_bounded = true, bake_min = Vector3.ONE * -1000, bake_max = Vector3.ONE * 1000})
	_world.bake_cell_size = 0.05
	await check_error("the bake failed", _world.bake)
	get_child(-1).free()
	configure(_world, {bake_bounded = false, bake_cell_size = 0.5})
	_world.saved_bake = configure(ThrongBake.new(), {data = "not a bake".to_utf8_buffer()})
	await check_error("the saved bake cannot be loaded", _world.step)
	check_equal(_world.get_island(Vector3.ZERO), 0, "the island of the bake that replaced it")
	var meddle := func(_share: float) -> bool: return _world.get_hash() != 0
	await check_error("while it bakes", _world.bake.bind(meddle))


func test_bad_saves_and_snapshots() -> void:
	var bytes := _world.save_state()
	await _refuses("cut short", &"load_state", [bytes.slice(0, -9)])
	await _refuses("cut short", &"load_state", [PackedByteArray()])
	bytes[100] ^= 1
	await _refuses("load_state", &"load_state", [bytes])
	var snapshot := _world.take_snapshot()
	_world.reset()
	await _refuses("last reset", &"restore_snapshot", [snapshot])


func test_refused_node_reports_once() -> void:
	var target: Node3D = add(ThrongTarget3D.new(), {position = Vector3(1e9, 0, 0)})
	await check_error("position", step.bind(_world, 5))
	target.position = Vector3.ZERO
	_world.step()
	check_equal(_world.get_stats().targets, 1, "the count once it is put right")


func test_no_method_crashes_on_odd_arguments() -> void:
	var freed := Node.new()
	var odd: Array = [null, 0, -1, 1 << 62, NAN, "", Vector3.INF, Vector2.ONE, [], [null], {1: 2}, self, _person, freed]
	freed.free()
	var random := RandomNumberGenerator.new()
	random.seed = 1
	Engine.print_error_messages = false
	for kind in ClassDB.get_class_list():
		if not kind.begins_with("Throng"):
			continue
		for method in ClassDB.class_get_method_list(kind, true):
			var object: Object = ClassDB.instantiate(kind)
			if object is Node:
				add_child(object as Node)
			for attempt in 6:
				var arguments := []
				for parameter: Dictionary in method.args:
					var value: Variant = odd[random.randi() % odd.size()]
					var is_converted: bool = attempt % 2 and parameter.type not in [TYPE_NIL, TYPE_OBJECT]
					arguments.append(type_convert(value, parameter.type) if is_converted else value)
				object.callv(method.name, arguments)
			if object is Node:
				object.free()
	Engine.print_error_messages = true
	_world.step()
	check(_world.is_alive(_agent), "the world is still whole")
