extends RefCounted
## Draws one archetype: its MultiMesh, and the pool of scenes for its nearest agents.

const ScenePool := preload("scene_pool.gd")

## A MultiMeshInstance3D or a MultiMeshInstance2D.
var node: Node
var multimesh := MultiMesh.new()
var pool: ScenePool
var look: ThrongLook
## How far the look reaches from the feet of the largest agent that has been drawn.
var reach := 0.0

# The archetype's look as it was given, and the body that the mesh was made for. An empty body means that it is stale.
var _given: Resource
var _body := {}
var _unscaled_reach := 0.0


func _init(drawer: Node) -> void:
	pool = ScenePool.new(drawer)
	if drawer is Node3D:
		node = MultiMeshInstance3D.new()
		multimesh.transform_format = MultiMesh.TRANSFORM_3D
	else:
		node = MultiMeshInstance2D.new()
	multimesh.use_custom_data = true
	node.set(&"multimesh", multimesh)
	drawer.add_child(node, false, Node.INTERNAL_MODE_FRONT)


## Takes one element of [method ThrongInstanceWriter.write].
func update(instances: Dictionary) -> void:
	var archetype: ThrongArchetype = instances.archetype
	if archetype.look != _given or not look:
		_adopt(archetype.look)
	if _body != instances.body:
		_body = instances.body
		_rebuild()
	var buffer: PackedFloat32Array = instances.buffer
	var capacity := roundi(buffer.size() / (16.0 if node is Node3D else 12.0))
	# With bounds given, Godot does not measure every instance again.
	var bounds: AABB = instances.bounds
	var max_scale: float = instances.max_scale
	reach = maxf(reach, _unscaled_reach * max_scale)
	multimesh.custom_aabb = bounds.grow(reach)
	if multimesh.instance_count != capacity:
		multimesh.instance_count = capacity
	if instances.count:
		multimesh.buffer = buffer
	multimesh.visible_instance_count = instances.count
	if node is Node2D:
		var box := multimesh.custom_aabb
		RenderingServer.canvas_item_set_custom_rect((node as Node2D).get_canvas_item(), true,
			Rect2(box.position.x, box.position.y, box.size.x, box.size.y))
	if pool.scene != look.near_scene:
		pool.clear()
		pool.scene = look.near_scene
	if pool.scene:
		var near_agents: PackedInt64Array = instances.near_agents
		var near_buffer: PackedFloat32Array = instances.near_buffer
		pool.update(near_agents, near_buffer)


## The pool's entry in [member ThrongInstanceWriter.near].
func near_request() -> Dictionary:
	return {"count": look.near_count, "distance": look.near_distance, "held": PackedInt64Array(pool.nodes.keys())}


func release() -> void:
	pool.clear()
	node.queue_free()


func _adopt(given: Resource) -> void:
	if _given:
		_given.changed.disconnect(_mark_stale)
	_given = given
	if given:
		given.changed.connect(_mark_stale)
	look = given as ThrongLook
	if given is SpriteFrames:
		look = ThrongSpriteLook.new()
		look.set(&"frames", given)
	var misfits := look is ThrongSpriteLook if node is Node3D else look is ThrongMeshLook
	if given and (misfits or not look):
		push_error("An archetype's look must be a ThrongLook, or %s. The figure is drawn instead." %
			("a ThrongMeshLook in 3D" if node is Node3D else "a ThrongSpriteLook or SpriteFrames in 2D"))
	if misfits or not look:
		look = ThrongLook.new()
	_mark_stale()


func _mark_stale() -> void:
	_body = {}


func _rebuild() -> void:
	reach = 0.0
	var geometry := node as MultiMeshInstance3D
	if geometry:
		multimesh.mesh = look.make_mesh_3d(_body)
		geometry.cast_shadow = (GeometryInstance3D.SHADOW_CASTING_SETTING_ON if look.cast_shadows
			else GeometryInstance3D.SHADOW_CASTING_SETTING_OFF)
		var box := multimesh.mesh.get_aabb()
		if multimesh.mesh is ArrayMesh:
			box = box.merge((multimesh.mesh as ArrayMesh).custom_aabb)
		_unscaled_reach = box.position.abs().max(box.end.abs()).length()
		return
	var canvas := node as MultiMeshInstance2D
	var material := look.make_material_2d(_body)
	var quad := QuadMesh.new()
	quad.center_offset = Vector3(0.5, 0.5, 0)
	multimesh.mesh = quad
	canvas.material = material
	canvas.z_index = (look as ThrongSpriteLook).z_index if look is ThrongSpriteLook else 0
	canvas.texture = material.get_shader_parameter(&"atlas")
	var rect: Vector4 = material.get_shader_parameter(&"rect")
	_unscaled_reach = Vector2(rect.z, rect.w).length()
