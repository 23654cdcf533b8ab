@tool
extends EditorContextMenuPlugin
## The editor's "Bake Throng Look" command, in the menu of a scene in the FileSystem dock.

const BakeDialog := preload("bake_dialog.gd")


func _popup_menu(paths: PackedStringArray) -> void:
	if paths.size() == 1 and EditorInterface.get_resource_filesystem().get_file_type(paths[0]) == "PackedScene":
		add_context_menu_item("Bake Throng Look...", _open_dialog)


func _open_dialog(paths: PackedStringArray) -> void:
	var dialog := BakeDialog.new(paths[0])
	dialog.baked.connect(_show_look)
	EditorInterface.popup_dialog_centered(dialog)


func _show_look(look: ThrongMeshLook) -> void:
	EditorInterface.get_resource_filesystem().update_file(look.resource_path)
	EditorInterface.edit_resource(look)
