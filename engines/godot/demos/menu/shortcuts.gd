extends Node
## The keys that work in every demo: Escape goes back to the menu, and R starts the demo again.


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel"):
		get_tree().paused = false
		get_tree().change_scene_to_file("res://menu/menu.tscn")
	elif event.is_action_pressed(&"restart"):
		get_tree().paused = false
		get_tree().reload_current_scene()
