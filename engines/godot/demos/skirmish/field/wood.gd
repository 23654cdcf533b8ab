@tool
extends StaticBody3D
## Trees or rocks, scattered over an ellipse of the terrain.

@export var terrain: Terrain
## A scene whose MeshInstance3D children are the parts of one tree.
@export var tree: PackedScene
@export var count := 40
@export var radii := Vector2(15, 15)
## The share of the ellipse's radii that is left clear in its middle.
@export_range(0, 1) var clearing := 0.0
## The radius of a trunk's collider, or 0 for trees that are out of everyone's way.
@export_range(0, 3, 0.01, "suffix:m") var trunk_radius := 0.35


func _ready() -> void:
	if not terrain or not tree:
		return
	var places := _scatter()
	var model := tree.instantiate()
	for part: MeshInstance3D in model.get_children():
		_draw_part(part, places)
	model.free()
	if trunk_radius == 0.0:
		return
	var trunk := CylinderShape3D.new()
	trunk.radius = trunk_radius
	trunk.height = 6.0
	for place in places:
		var collider := CollisionShape3D.new()
		collider.shape = trunk
		collider.position = place.origin
		add_child(collider)


func _scatter() -> Array[Transform3D]:
	var random := RandomNumberGenerator.new()
	random.seed = hash(String(name))
	var places: Array[Transform3D] = []
	for i in count:
		var offset := Vector2.from_angle(random.randf() * TAU) * radii * sqrt(random.randf_range(clearing * clearing, 1.0))
		var height := terrain.height_at(position.x + offset.x, position.z + offset.y)
		var turned := Basis(Vector3.UP, random.randf() * TAU) * random.randf_range(0.7, 1.3)
		if height >= 0.0:
			places.append(Transform3D(turned, Vector3(offset.x, height, offset.y)))
	return places


func _draw_part(part: MeshInstance3D, places: Array[Transform3D]) -> void:
	var multimesh := MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.mesh = part.mesh
	multimesh.instance_count = places.size()
	for i in places.size():
		multimesh.set_instance_transform(i, places[i] * part.transform)
	var node := MultiMeshInstance3D.new()
	node.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	node.multimesh = multimesh
	add_child(node)
