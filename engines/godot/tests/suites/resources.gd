extends "res://suite.gd"
## Resources, and the properties that are generated from the parameter tables.


func _classes() -> Array:
	return Array(ClassDB.get_class_list()).filter(func(name_: String) -> bool: return name_.begins_with("Throng"))


func _speed_of(world: Node, agent: int) -> float:
	step(world, 40)
	var velocity: Variant = world.call(&"get_agent_velocity", agent)
	return Vector2(velocity.x, velocity.y).length()


func test_edits_apply_during_play() -> void:
	var world: ThrongWorld3D = add(ThrongWorld3D.new(), {settings = ThrongSettings.new()})
	add(ThrongTarget3D.new(), {position = Vector3(28, 0, 0)})
	var shared := ThrongMovementProfile.new()
	var first := world.spawn(configure(ThrongArchetype.new(), {movement = shared}), [Vector3(0, 0, 1)])[0]
	var second := world.spawn(configure(ThrongArchetype.new(), {movement = shared}), [Vector3(0, 0, -1)])[0]
	check_between(_speed_of(world, first), 3.4, 3.6, "the default speed")
	var changes := watch(shared, &"changed")
	shared.max_speed_max = 1
	check(shared.max_speed_min == 1 and changes.size() == 1, "an end takes the other along")
	check_between(_speed_of(world, first), 0.9, 1.1, "the edited speed")
	check_between(_speed_of(world, second), 0.9, 1.1, "that of another archetype with the profile")
	world.get_agent_archetype(first).radius = 0.25
	check_equal(world.get_agent_radius(first), 0.25, "the edited radius")
	world.settings.time_scale = 0
	var steps := world.get_step_count()
	await frames(5)
	check_equal(world.get_step_count(), steps, "the step count at a time scale of 0")


func test_lengths_are_pixels_in_2d() -> void:
	var world: ThrongWorld2D = add(ThrongWorld2D.new(), {pixels_per_metre = 100})
	add(ThrongTarget2D.new(), {position = Vector2(2500, 0)})
	var kind := ThrongArchetype.new()
	var agent := world.spawn(kind, [Vector2.ZERO])[0]
	check(is_equal_approx(world.get_agent_radius(agent), 40), "a default follows the world's scale")
	check_between(_speed_of(world, agent), 340, 360, "the default speed")
	kind.radius = 25
	check(is_equal_approx(world.get_agent_radius(agent), 25), "a length that is set is in pixels")
	kind.in_pixels = true
	check(kind.radius == 25 and is_equal_approx(kind.height, 1.8 * 32), "in_pixels converts only the defaults")


# Gives each stored number and flag another value, and returns those that the object has then.
func _edit_all(object: Object) -> Dictionary:
	var names: Array[String] = []
	for property in ClassDB.class_get_property_list(object.get_class(), true):
		var value: Variant = object.get(property.name)
		if not property.usage & PROPERTY_USAGE_STORAGE or property.usage & PROPERTY_USAGE_INTERNAL:
			continue
		if value is bool:
			object.set(property.name, not value)
		elif property.hint == PROPERTY_HINT_RANGE and (value is float or value is int):
			var limits := str(property.hint_string).split_floats(",")
			object.set(property.name, type_convert(lerpf(limits[0], limits[1], 0.6), property.type))
		elif property.hint == PROPERTY_HINT_ENUM:
			object.set(property.name, 1)
		names.append(property.name)
	var values := {}
	for property in names:
		values[property] = object.get(property)
	return values


func test_every_property_survives_a_file() -> void:
	for kind: String in _classes():
		if not ClassDB.is_parent_class(kind, &"Node") and not ClassDB.is_parent_class(kind, &"Resource"):
			continue
		var object: Object = ClassDB.instantiate(kind)
		var values := _edit_all(object)
		var holder: Node = object if object is Node else Node.new()
		holder.set_meta(&"resource", object as Resource)
		var scene := PackedScene.new()
		scene.pack(holder)
		holder.free()
		var file := FileAccess.create_temp(FileAccess.WRITE, kind, "tscn")
		ResourceSaver.save(scene, file.get_path())
		scene = load(file.get_path())
		holder = scene.instantiate()
		object = holder.get_meta(&"resource", holder)
		for property: String in values:
			var loaded: Variant = object.get(property)
			var is_near := loaded is float and is_equal_approx(loaded, values[property])
			check(is_near or loaded == values[property], "%s.%s is kept" % [kind, property])
		holder.free()


func test_names_are_identifiers() -> void:
	for kind: String in _classes():
		for constant in ClassDB.class_get_integer_constant_list(kind, true):
			check(constant.is_valid_ascii_identifier(), constant + " can be written in a script")


func test_unused_archetypes_make_room() -> void:
	var world: ThrongWorld3D = add(ThrongWorld3D.new())
	for i in 1100:
		world.despawn_agents(world.spawn(ThrongArchetype.new(), [Vector3.ZERO]))
	check_equal(world.spawn(ThrongArchetype.new(), [Vector3.ZERO]).size(), 1, "the count past the archetypes' limit")
