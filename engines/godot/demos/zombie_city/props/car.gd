@tool
extends StaticBody3D
## An abandoned car.

@export var paint := Color(0.6, 0.15, 0.12):
	set(value):
		paint = value
		if is_node_ready():
			_ready()


func _ready() -> void:
	var material := StandardMaterial3D.new()
	material.albedo_color = paint
	material.roughness = 0.35
	for part: MeshInstance3D in $Painted.get_children():
		part.material_override = material
