extends Node
## What the suites extend. Each test gets a new one, in the tree, whose children are its scene. Any error or warning
## that Godot reports fails the test, unless it is expected.

const ErrorLog := preload("error_log.gd")

var errors: ErrorLog
var checks := 0


func check(holds: bool, claim: String) -> void:
	checks += 1
	if not holds:
		push_error("It is not true that " + claim)


func check_equal(found: Variant, wanted: Variant, what: String) -> void:
	check(found == wanted, "%s is %s: it is %s" % [what, wanted, found])


func check_between(found: float, least: float, most: float, what: String) -> void:
	check(found >= least and found <= most, "%s is from %s to %s: it is %s" % [what, least, most, found])


## Runs an action, which must report one error that holds some words, and no other. It may be a coroutine.
func check_error(words: String, action: Callable) -> void:
	var before := errors.messages.size()
	# The script that reads the output passes over what lies between these two lines.
	printerr("Expected errors begin")
	await action.call()
	printerr("Expected errors end")
	var found := errors.messages.slice(before)
	errors.messages.resize(before)
	check(found.size() == 1 and words in found[0], 'there is one error with "%s": there are %s' % [words, found])


## Waits for some physics frames to be done.
func frames(count: int) -> void:
	for i in count:
		await get_tree().physics_frame
	await get_tree().process_frame


## Sets the properties of a node or a resource, in order, and returns it.
func configure(object: Object, properties: Dictionary) -> Variant:
	for property: String in properties:
		assert(property in object, "%s has no %s" % [object, property])
		object.set(property, properties[property])
	return object


## Sets a node's properties, adds it to a parent or else to the test's scene, and returns it.
func add(node: Node, properties := {}, parent: Node = self) -> Variant:
	configure(node, properties)
	parent.add_child(node)
	return node


## Adds a physics body with one shape, in 3D or in 2D.
func add_body(body: Node, shape: Resource, properties := {}, parent: Node = self) -> Variant:
	if body is Node3D:
		add(CollisionShape3D.new(), {shape = shape}, body)
	else:
		add(CollisionShape2D.new(), {shape = shape}, body)
	return add(body, properties, parent)


func add_box(at: Vector3, size: Vector3, parent: Node = self) -> StaticBody3D:
	return add_body(StaticBody3D.new(), configure(BoxShape3D.new(), {size = size}), {position = at}, parent)


## Adds a square floor whose top is at a height of 0.
func add_floor(side := 40.0, parent: Node = self) -> StaticBody3D:
	return add_box(Vector3(0, -0.5, 0), Vector3(side, 1, side), parent)


func add_rectangle(at: Vector2, size: Vector2, parent: Node = self) -> StaticBody2D:
	return add_body(StaticBody2D.new(), configure(RectangleShape2D.new(), {size = size}), {position = at}, parent)


## The points of a square of agents round a centre, on the ground.
func grid(centre: Vector3, side: int, spacing := 1.0) -> PackedVector3Array:
	var points := PackedVector3Array()
	for row in side:
		for column in side:
			points.append(centre + Vector3(column - (side - 1) / 2.0, 0, row - (side - 1) / 2.0) * spacing)
	return points


## Steps a world of either kind, without waiting for frames.
func step(world: Node, count: int) -> void:
	for i in count:
		world.call(&"step")


## Returns a list that gains the arguments of each emission of a signal.
func watch(object: Object, signal_name: StringName) -> Array[Array]:
	var emissions: Array[Array] = []
	object.connect(signal_name, func(...arguments: Array) -> void: emissions.append(arguments))
	return emissions
