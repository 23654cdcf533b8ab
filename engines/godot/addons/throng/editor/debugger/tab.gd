@tool
extends VBoxContainer
## The debugger's Throng tab: its toolbar, the "why" sentence, and the panels.
##
## While it is visible it asks the game for reports. [code]game/probe.gd[/code] lists the messages.

## A message for the game.
signal message_posted(message: String, data: Array)

const OverlayMenu := preload("overlay_menu.gd")
const Panels := preload("panels.gd")
const PanelTree := preload("panel_tree.gd")
const Row := preload("row.gd")

## Seconds between reports.
const REPORT_INTERVAL := 0.2
## The panels take as many columns of at least this width as fit.
const COLUMN_WIDTH := 310
const MAX_COLUMNS := 3

## The last report of the chosen world, or nothing.
var report := {}

# What each world's probe has said of it, by the probe's id.
var _worlds: Dictionary[int, Dictionary] = {}
var _chosen := 0
var _is_waiting := false

var _toolbar := HFlowContainer.new()
var _world_menu := OptionButton.new()
var _pick := _create_button("Pick", true, "Click an agent in the game to follow it. Shift-click to keep the others' overlays too.\n"
		+ "While this is on and the tab is open, the game does not get a click that hits an agent.")
var _browser := HSlider.new()
var _pause := _create_button("Pause", true, "Stop the crowd, and let the rest of the game run.")
var _step := _create_button("Step", false, "Advance the paused crowd by one step.")
var _isolation := OptionButton.new()
var _overlays := OverlayMenu.new()
var _warning := Label.new()
var _why := Label.new()
var _columns := HBoxContainer.new()
var _trees: Array[PanelTree] = []
var _timer := Timer.new()


func _init() -> void:
	name = "Throng"
	_build_toolbar()
	for label: Label in [_warning, _why]:
		label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		label.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
		add_child(label)
	_warning.name = "Warning"
	_warning.text = "Isolation is on. The whole world runs without some of its behaviours, so do not tune or time it now."
	_why.name = "Why"
	_why.theme_type_variation = &"HeaderSmall"
	_columns.size_flags_vertical = SIZE_EXPAND_FILL
	add_child(_columns)
	for i in MAX_COLUMNS:
		_trees.append(PanelTree.new())
		_trees[i].agent_chosen.connect(func(agent: int) -> void: _command("follow", [agent]))
		_columns.add_child(_trees[i])
	_timer.wait_time = REPORT_INTERVAL
	_timer.autostart = true
	_timer.timeout.connect(_request_report)
	add_child(_timer)
	visibility_changed.connect(_configure)
	forget_worlds()


func _notification(what: int) -> void:
	if what != NOTIFICATION_THEME_CHANGED:
		return
	_pick.icon = get_theme_icon(&"ToolSelect", &"EditorIcons")
	_pause.icon = get_theme_icon(&"Pause", &"EditorIcons")
	_step.icon = get_theme_icon(&"NextFrame", &"EditorIcons")
	_overlays.icon = get_theme_icon(&"GuiVisibilityVisible", &"EditorIcons")
	_warning.add_theme_color_override(&"font_color", get_theme_color(&"warning_color", &"Editor"))


func forget_worlds() -> void:
	_worlds.clear()
	_choose(0)


## Takes a message from a probe. Returns whether it is one that is known.
func receive(message: String, data: Array) -> bool:
	var id: int = data[0]
	match message:
		"added":
			_worlds[id] = data[1]
			_choose(_chosen if _chosen else id)
		"removed":
			_worlds.erase(id)
			_choose(_chosen if _worlds.has(_chosen) else _worlds.keys().back() if _worlds else 0)
		"picked":
			_choose(id)
		"report":
			_is_waiting = false
			if id == _chosen:
				_show_report(data[1])
		_:
			return false
	return true


func _build_toolbar() -> void:
	_world_menu.name = "World"
	_world_menu.tooltip_text = "The world to inspect."
	_world_menu.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_world_menu.item_selected.connect(func(index: int) -> void: _choose(_worlds.keys()[index]))
	_pick.button_pressed = true
	_pick.toggled.connect(_configure.unbind(1))
	_browser.name = "Browse"
	_browser.tooltip_text = "Go through all the agents."
	_browser.custom_minimum_size.x = 110 * EditorInterface.get_editor_scale()
	_browser.size_flags_vertical = SIZE_SHRINK_CENTER
	_browser.value_changed.connect(func(index: float) -> void: _command("follow_index", [int(index)]))
	_pause.toggled.connect(func(is_on: bool) -> void: _command("pause", [is_on]))
	_step.pressed.connect(_command.bind("step", []))
	_isolation.name = "Isolation"
	_isolation.tooltip_text = "Run the whole world with only some behaviours, to learn what each one does."
	_isolation.fit_to_longest_item = false
	for constant in ClassDB.class_get_enum_constants(&"ThrongWorld3D", &"Isolation"):
		_isolation.add_item(_title_of_isolation(constant.trim_prefix("ISOLATION_")))
	_isolation.item_selected.connect(func(isolation: int) -> void: _command("isolate", [isolation]))
	_overlays.options_changed.connect(_configure)
	for control: Control in [_world_menu, _pick, _browser, VSeparator.new(), _pause, _step, VSeparator.new(), _overlays, _isolation]:
		_toolbar.add_child(control)
	add_child(_toolbar)


func _choose(id: int) -> void:
	var has_changed := id != _chosen
	_chosen = id
	_world_menu.clear()
	for world: Dictionary in _worlds.values():
		_world_menu.add_item(world["path"])
	_world_menu.select(_worlds.keys().find(id))
	_world_menu.visible = id != 0
	if has_changed or not id:
		_is_waiting = false
		_show_report({})
	_configure()


# A world draws overlays only while the tab shows it.
func _configure() -> void:
	for id in _worlds:
		var options := _overlays.options if id == _chosen and is_visible_in_tree() else {}
		message_posted.emit("throng_%d:configure" % id, [is_visible_in_tree() and _pick.button_pressed, options])
	_request_report()


func _command(message: String, data: Array) -> void:
	if _chosen:
		message_posted.emit("throng_%d:%s" % [_chosen, message], data)


func _request_report() -> void:
	if _chosen and not _is_waiting and is_visible_in_tree():
		_is_waiting = true
		_command("report", [])


func _show_report(received: Dictionary) -> void:
	report = received
	var is_live := not report.is_empty()
	_columns.visible = is_live
	_pause.disabled = not is_live
	_pause.set_pressed_no_signal(report.get("is_paused", false))
	_step.disabled = not _pause.button_pressed
	_isolation.disabled = not is_live
	var isolation := "ISOLATION_%s" % report.get("isolation", "nothing")
	_isolation.select(ClassDB.class_get_integer_constant(&"ThrongWorld3D", isolation.to_upper()))
	_warning.visible = _isolation.selected != ThrongWorld3D.ISOLATION_NOTHING
	_why.text = _describe_agent()
	var count: int = report["statistics"]["agents"] if is_live else 0
	_browser.editable = count > 0
	# A smaller crowd moves the slider, which must not choose another agent.
	_browser.set_block_signals(true)
	_browser.max_value = maxi(count - 1, 1)
	_browser.set_block_signals(false)
	if is_live:
		_show_panels(Panels.new(_worlds[_chosen], report).build_groups())


func _show_panels(groups: Array[Array]) -> void:
	var count := clampi(floori(size.x / COLUMN_WIDTH / EditorInterface.get_editor_scale()), 1, MAX_COLUMNS)
	for column in MAX_COLUMNS:
		var rows: Array[Row] = []
		for i in groups.size():
			if mini(i, count - 1) == column:
				rows.append_array(groups[i])
		_trees[column].visible = column < count
		_trees[column].show_rows(rows)


func _describe_agent() -> String:
	if report.is_empty():
		return "Waiting for the game..." if _chosen else "Run a scene that has a Throng world, and then click an agent in it."
	if not report["followed"]:
		return "Click an agent in the game, or move the slider." if _pick.button_pressed else "Turn Pick on, or move the slider."
	var agent := Panels.name_agent(report["followed"])
	return "%s: %s" % [agent, report["why"]] if report["has_agent"] else agent + " has died or been despawned."


static func _title_of_isolation(isolation: String) -> String:
	if isolation == "NOTHING":
		return "All Behaviours"
	return isolation.capitalize() if isolation.begins_with("ALL_BUT") else isolation.capitalize() + " Only"


static func _create_button(text: String, toggles: bool, tooltip: String) -> Button:
	var button := Button.new()
	button.name = text
	button.text = text
	button.toggle_mode = toggles
	button.tooltip_text = tooltip
	button.theme_type_variation = &"FlatButton"
	return button
