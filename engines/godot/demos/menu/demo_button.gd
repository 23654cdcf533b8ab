extends Button
## A button that starts a demo.

@export_file("*.tscn") var scene := ""


func _pressed() -> void:
	get_tree().change_scene_to_file(scene)
