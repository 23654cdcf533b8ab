@tool
extends HBoxContainer
## The viewport's toolbar for a selected world. It bakes the level to a file, and shows the surface.

const BakeProgress := preload("bake_progress.gd")
const SurfacePreview := preload("surface_preview.gd")

var _preview: SurfacePreview
var _bake := _add_button("Bake", "Bake the level and save the result, so that the game starts without baking.")
var _clear := _add_button("Clear", "Stop using the saved bake, so that the game bakes as it starts.")
var _show := _add_button("Surface", "")


func _init(preview: SurfacePreview) -> void:
	name = "ThrongBakeBar"
	visible = false
	_preview = preview
	_preview.changed.connect(_update_buttons)
	_bake.pressed.connect(_bake_level)
	_clear.pressed.connect(func() -> void: _set_saved_bake(_preview.world, null, "Clear Bake of %s"))
	_show.toggle_mode = true
	_show.toggled.connect(func(is_on: bool) -> void: _preview.is_shown = is_on)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_bake.icon = get_theme_icon(&"Bake", &"EditorIcons")
		_clear.icon = get_theme_icon(&"Reload", &"EditorIcons")
		_show.icon = get_theme_icon(&"GuiVisibilityVisible", &"EditorIcons")


func _add_button(text: String, tooltip: String) -> Button:
	var button := Button.new()
	button.name = text
	button.text = text
	button.tooltip_text = tooltip
	button.theme_type_variation = &"FlatButton"
	add_child(button)
	return button


func _update_buttons() -> void:
	var info := _preview.info
	_clear.disabled = not is_instance_valid(_preview.world) or not _preview.world.get(&"saved_bake")
	_show.set_pressed_no_signal(_preview.is_shown)
	_show.disabled = info.is_empty()
	if info.is_empty():
		_show.text = "No Surface"
		_show.tooltip_text = "The level has no colliders, so agents walk straight over an endless floor."
		return
	_show.text = "1 Island" if info["islands"] == 1 else "%d Islands" % info["islands"]
	if _preview.is_partial():
		_show.text += " (Drawn in Part)"
	_show.tooltip_text = "Show the walkable surface. Each island has a colour, and only links lead from one to another.\n"
	_show.tooltip_text += "%d cells of %.2f %s take %s." % [info["walkable_cells"], info["cell_size"],
			"px" if _preview.world is Node2D else "m", String.humanize_size(info["memory_bytes"])]


func _bake_level() -> void:
	var world := _preview.world
	var progress := BakeProgress.new(world)
	EditorInterface.popup_dialog_centered(progress)
	# The dialog needs a frame in which to lay itself out and draw.
	await get_tree().process_frame
	await get_tree().process_frame
	var is_baked: bool = world.call(&"bake", progress.report)
	progress.hide()
	progress.queue_free()
	if is_baked and world.call(&"get_surface_info"):
		_save_bake(world)
	elif is_baked:
		_warn("There is nothing to bake. The level needs static bodies, CSG shapes or maps that have collision.")
	_preview.refresh()


# The bake goes in a file beside the scene. A scene that has no file yet holds it itself.
func _save_bake(world: Node) -> void:
	var bake: ThrongBake = world.call(&"create_bake")
	var root := EditorInterface.get_edited_scene_root()
	if root.scene_file_path:
		var place := String(world.name if world == root else root.get_path_to(world).get_concatenated_names())
		var path := "%s.%s.res" % [root.scene_file_path.get_basename(), place.validate_filename()]
		var error := ResourceSaver.save(bake, path, ResourceSaver.FLAG_COMPRESS)
		if error != OK:
			_warn("The bake cannot be saved as %s: %s." % [path, error_string(error)])
			return
		bake.take_over_path(path)
	_set_saved_bake(world, bake, "Bake %s")


func _set_saved_bake(world: Node, bake: ThrongBake, action: String) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(action % world.name, UndoRedo.MERGE_DISABLE, world)
	history.add_do_property(world, &"saved_bake", bake)
	history.add_undo_property(world, &"saved_bake", world.get(&"saved_bake"))
	history.commit_action()


func _warn(message: String) -> void:
	EditorInterface.get_editor_toaster().push_toast(message, EditorToaster.SEVERITY_WARNING)
