@tool
extends Button
## The toolbar's button that opens the choice of overlays.

signal options_changed

## The option, the title, the default and the help of each check box, under its heading.
const GROUPS: Dictionary[String, Array] = {
	"Agents": [
		["steering", "Steering", true, "An arrow for each behaviour, the final steering in yellow, and the desired facing in violet."],
		["flow_cell", "Flow Cell", true, "The agent's cell, its open links in green and its closed ones in red, and the flow in cyan."],
		["standoff", "Standoff Point", true, "A dotted line to the point by its target that it steers for."],
		["velocity", "Velocity", false, "An arrow along its velocity."],
		["personal_space", "Personal Space", false, "The ring that it keeps others out of, and its place in the neighbour grid."],
		["dormancy", "Dormancy", false, "A tint on sleepers, and a ring that closes as an agent nears sleep."],
		["stance", "Stance", false, "Its sight, its leash, its attacker and its calls for help."],
		["heights", "Heights", false, "The course of a flyer or a climber, and the columns of the piles."],
		["all_agents", "For All Agents", false, "Draw these for every agent near the view. That is slow for a large crowd."],
	],
	"Level": [
		["surface", "Surface", false, "The walkable cells, coloured by island, and the walls."],
		["colliders", "Colliders", false, "The level as Throng has read it."],
		["modifiers", "Flow Modifiers", false, "Red when blocked, orange when costly, and green when free."],
		["field_distances", "Route Distances", false, "The followed agent's flow field, as bands of colour. Red has no route."],
		["field_directions", "Route Directions", false, "The followed agent's flow field, as an arrow in each cell."],
		["play", "Nodes and Orders", false, "Props, triggers, turrets, projectiles, spawners, links and orders."],
		["recycler", "Recycler", false, "Its rings, the arc that it places agents in, and the forward direction."],
		["labels", "Labels", true, "The names of arrows and rings."],
	],
}

## The options of [method ThrongWorld3D.get_overlays].
var options := {}

var _popup := PopupPanel.new()
var _grid := GridContainer.new()


func _init() -> void:
	name = "Overlays"
	text = "Overlays"
	tooltip_text = "What to draw in the game while this tab is open."
	theme_type_variation = &"FlatButton"
	_grid.columns = GROUPS.size()
	for heading in GROUPS:
		_add_group(heading)
	_add_slider("steering_scale", "Steering Scale", 3, "")
	var velocity_length := _add_slider("velocity_length", "Velocity Length", 5, "m")
	velocity_length.read_only = true
	options_changed.connect(func() -> void: velocity_length.read_only = not options["velocity"])
	_popup.add_child(_grid)
	add_child(_popup)


func _pressed() -> void:
	_popup.popup(Rect2i(get_screen_position() + Vector2(0, size.y), Vector2.ZERO))


func _add_group(heading: String) -> void:
	var column := VBoxContainer.new()
	column.custom_minimum_size.x = 190 * EditorInterface.get_editor_scale()
	var label := Label.new()
	label.text = heading
	label.theme_type_variation = &"HeaderSmall"
	column.add_child(label)
	for row: Array in GROUPS[heading]:
		var box := CheckBox.new()
		box.name = row[0]
		box.text = row[1]
		box.button_pressed = row[2]
		box.tooltip_text = row[3]
		box.toggled.connect(_set_option.bind(row[0]))
		options[row[0]] = row[2]
		column.add_child(box)
	_grid.add_child(column)


func _add_slider(option: String, title: String, most: float, unit: String) -> EditorSpinSlider:
	var slider := EditorSpinSlider.new()
	slider.name = option
	slider.label = title
	slider.suffix = unit
	slider.min_value = 0.25
	slider.max_value = most
	slider.step = 0.05
	slider.value = 1
	slider.value_changed.connect(_set_option.bind(option))
	options[option] = slider.value
	_grid.add_child(slider)
	return slider


func _set_option(value: Variant, option: String) -> void:
	options[option] = value
	options_changed.emit()
