extends Node3D
## A horde that runs round a wall. Attach this script to the root of an empty 3D scene, and press Play.

var world := ThrongWorld3D.new()


func _ready() -> void:
	place(CSGBox3D.new(), Vector3(0, -0.5, 0), {size = Vector3(50, 1, 50), use_collision = true})
	place(CSGBox3D.new(), Vector3(0, 1, 0), {size = Vector3(1, 2, 24), use_collision = true})
	place(Camera3D.new(), Vector3(0, 24, 18), {rotation_degrees = Vector3(-55, 0, 0)})
	place(DirectionalLight3D.new(), Vector3.ZERO, {rotation = Vector3(-1, 0.5, 0), shadow_enabled = true})
	place(ThrongTarget3D.new(), Vector3(14, 0, 0))
	add_child(world)
	await world.baked

	var zombie := ThrongArchetype.new()
	zombie.movement = ThrongMovementProfile.new()
	zombie.movement.max_speed_max = 5.0
	var positions := PackedVector3Array()
	for x in range(-20, -10):
		for z in range(-10, 10):
			positions.append(Vector3(x, 0, z))
	world.spawn(zombie, positions)


func place(node: Node3D, at: Vector3, properties := {}) -> void:
	node.position = at
	for property: String in properties:
		node.set(property, properties[property])
	add_child(node)
