@tool
extends ConfirmationDialog
## Asks which of a character's animations play each action, then bakes it and saves the look beside it.

signal baked(look: ThrongMeshLook)

var _scene: PackedScene
var _look_path: String
var _grid := GridContainer.new()
var _actions: Array[OptionButton] = []
var _clips := LineEdit.new()
var _frame_rate: SpinBox
var _triangles: SpinBox
var _turn: SpinBox
var _message := Label.new()


func _init(scene_path: String) -> void:
	_scene = load(scene_path)
	_look_path = scene_path.get_basename() + "_look.res"
	title = "Bake Throng Look"
	ok_button_text = "Bake"
	dialog_hide_on_ok = false
	confirmed.connect(_bake)
	canceled.connect(queue_free)
	_grid.columns = 2
	var names := ThrongCharacterBaker.list_animations(_scene)
	for action: ThrongLook.Action in ThrongLook.Action.values():
		var choice := OptionButton.new()
		choice.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
		choice.add_item("(none)")
		for animation in names:
			choice.add_item(animation)
		choice.select(names.find(ThrongLook.find_animation(names, action)) + 1)
		_actions.append(choice)
		_add_row(str(ThrongLook.Action.keys()[action]).capitalize(), choice)
	_clips.placeholder_text = "Names, with commas between"
	_add_row("Further Clips", _clips)
	var defaults := ThrongCharacterBaker.new()
	_frame_rate = _add_number("Frames per Second", defaults.frames_per_second, 1, 120)
	_triangles = _add_number("Max Triangles (0 for all)", defaults.max_triangles, 0, 1000000)
	_turn = _add_number("Turn to Face +Z (degrees)", defaults.turn_degrees, -180, 180)
	_message.text = ("Replaces the character in %s" if ResourceLoader.exists(_look_path) else "Saves %s") % _look_path
	var column := VBoxContainer.new()
	column.add_child(_grid)
	column.add_child(_message)
	add_child(column)


func _add_row(text: String, control: Control) -> void:
	var label := Label.new()
	label.text = text
	control.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_grid.add_child(label)
	_grid.add_child(control)


func _add_number(text: String, value: float, least: float, most: float) -> SpinBox:
	var box := SpinBox.new()
	box.min_value = least
	box.max_value = most
	box.value = value
	_add_row(text, box)
	return box


func _bake() -> void:
	var baker := ThrongCharacterBaker.new()
	for choice in _actions:
		baker.animations.append(choice.get_item_text(choice.selected) if choice.selected > 0 else "")
	for clip in _clips.text.split(",", false):
		baker.animations.append(clip.strip_edges())
	baker.frames_per_second = _frame_rate.value
	baker.max_triangles = int(_triangles.value)
	baker.turn_degrees = _turn.value
	var look := baker.bake(_scene)
	if not look:
		_message.text = baker.error
		return
	# A look that was baked before keeps its settings, and the archetypes that use it.
	var old := load(_look_path) as ThrongMeshLook if ResourceLoader.exists(_look_path) else null
	if old:
		for property: StringName in [&"mesh", &"positions", &"normals", &"tangents", &"clips", &"materials"]:
			old.set(property, look.get(property))
		look = old
	var status := ResourceSaver.save(look, _look_path, ResourceSaver.FLAG_COMPRESS)
	if status != OK:
		_message.text = "Cannot save %s: %s." % [_look_path, error_string(status)]
		return
	look.take_over_path(_look_path)
	baked.emit(look)
	queue_free()
