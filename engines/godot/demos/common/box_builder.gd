@tool
class_name BoxBuilder
extends RefCounted
## Builds a static body out of boxes: one mesh, with a surface for each material, and a shape for each solid box.

var _body: StaticBody3D
var _surfaces: Dictionary[Material, SurfaceTool] = {}


## Starts afresh, and frees what was built for the body before.
func _init(body: StaticBody3D) -> void:
	_body = body
	for child in body.get_children():
		if child.has_meta(&"built"):
			child.free()


## Adds a box that is only seen.
func draw(box: AABB, material: Material, color: Color) -> void:
	if material not in _surfaces:
		_surfaces[material] = SurfaceTool.new()
		_surfaces[material].begin(Mesh.PRIMITIVE_TRIANGLES)
	var surface := _surfaces[material]
	surface.set_color(color)
	for axis in 3:
		for side: float in [-1.0, 1.0]:
			var normal := Basis.IDENTITY[axis] * side
			var across := Basis.IDENTITY[(axis + 1) % 3] * side
			var along := Basis.IDENTITY[(axis + 2) % 3]
			surface.set_normal(normal)
			for corner: Vector3 in [-across - along, along - across, across + along, -across - along, across + along, across - along]:
				surface.add_vertex(box.get_center() + (normal + corner) * box.size / 2.0)


## Adds a box that only blocks. [param turn] is about its centre.
func block(box: AABB, turn := Basis.IDENTITY) -> void:
	var shape := BoxShape3D.new()
	shape.size = box.size
	var node := CollisionShape3D.new()
	node.shape = shape
	node.transform = Transform3D(turn, box.get_center())
	attach(node)


## Adds a box that is seen and blocks.
func solid(box: AABB, material: Material, color: Color) -> void:
	draw(box, material, color)
	block(box)


## Adds any other node. Like all that is built, it is not saved with the scene.
func attach(node: Node) -> void:
	node.set_meta(&"built", true)
	_body.add_child(node)


## Adds the mesh.
func finish() -> void:
	var mesh := ArrayMesh.new()
	for material in _surfaces:
		_surfaces[material].set_material(material)
		_surfaces[material].commit(mesh)
	var node := MeshInstance3D.new()
	node.mesh = mesh
	attach(node)
