extends SceneTree
## Compiles every script of the project, and of the folders named after "--", so that Godot reports their mistakes.


func _initialize() -> void:
	_compile("res://")
	for folder in OS.get_cmdline_user_args():
		_compile(folder)
	quit()


func _compile(folder: String) -> void:
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			load(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		_compile(folder.path_join(inner))
