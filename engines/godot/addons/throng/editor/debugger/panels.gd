@tool
extends RefCounted
## Lays a report out as the rows of the debugger's panels.
##
## A field gets its title, its unit and its help from the library's table. Only a field that reads better in another
## form, or that means nothing at times, is named here.

const Row := preload("row.gd")

const DASH := "–"
const COMPASS: Array[String] = ["E", "SE", "S", "SW", "W", "NW", "N", "NE"]

## The fields that hold an agent when they are not 0.
const AGENT_FIELDS: Array[String] = ["hostile", "victim", "blocker", "attacker"]
## The fields that are negative when there is nothing to measure.
const OPTIONAL_FIELDS: Array[String] = ["target_slot", "target_distance", "field_slot", "goal_cell", "cell"]
## The fields that mean something only while another is set.
const CONDITIONS: Dictionary[String, String] = {
	"standoff_distance": "has_standoff", "standoff_point": "has_standoff", "slot": "has_slot", "order_kind": "order",
	"post": "has_post", "post_distance": "has_post", "frozen_direction": "asleep",
}
## The fields that are the user's own text. Any other text is the name of a choice.
const NAME_FIELDS: Array[String] = [
	"archetype", "movement_profile", "behaviour_profile", "attack_profile", "target", "link", "victim", "attacker",
]
const TITLES: Dictionary[String, String] = {
	"tier": "Level of Detail", "control": "Hold and External", "result": "Final Steering", "blocker": "Body in Front",
	"slot": "Formation Slot", "links": "Neighbour Links",
	"active": "Chased", "max_active": "Most Chased",
}
const CONTROL_COLOR := Color("b5835a")
const RESULT_COLOR := Color("ffe119")
const WAKE_CAUSES: Array[String] = ["A push", "A clear way", "A neighbour", "A probe"]

var _world: Dictionary
var _report: Dictionary


## Takes what a probe sends of its world, and one of its reports.
func _init(world: Dictionary, report: Dictionary) -> void:
	_world = world
	_report = report


## An agent by the number that the "why" sentence knows it by, which is the low half of its id.
static func name_agent(agent: int) -> String:
	return "Agent %d" % (agent & 0xffffffff)


## The panels, in three groups that each suit a column.
func build_groups() -> Array[Array]:
	if not _report["has_agent"]:
		return [[_build_targets()], [_build_statistics()], [_build_passes()]]
	var intent := [_build_intent(), _build_panel("facing"), _build_panel("stance", ["has_post"])]
	if not _world["is_2d"]:
		intent.append(_build_panel("height"))
	return [
		intent,
		[_build_steering(), _build_dormancy(), _build_surrender()],
		[_build_flow(), _build_targets(), _build_statistics(), _build_passes()],
	]


func _build_intent() -> Row:
	var panel := _build_panel("intent", ["has_standoff", "has_slot"], ["state", "travel", "target", "target_slot", "target_distance",
			"standoff_distance", "awareness", "archetype", "behaviour_profile", "movement_profile", "attack_profile"])
	if not _report["traced"]:
		panel.text = "No step yet"
	elif _report["coasted"]:
		panel.text = "Skipped this step"
		panel.help += "\nIts level of detail or its sleep let it skip the last update. The panels show what one would have found."
	return panel


func _build_steering() -> Row:
	var panel := _build_panel("steering", ["behaviours", "control", "result"])
	var steering: Dictionary = _report["steering"]
	var rows: Dictionary = _world["rows"]["steering"]["rows"]
	var pulls: Array[Row] = []
	for behaviour: String in steering["behaviours"]:
		pulls.append(_build_pull(behaviour, steering["behaviours"], rows["behaviours"]["rows"], _world["colors"][behaviour]))
	pulls.append(_build_pull("control", steering, rows, CONTROL_COLOR))
	pulls.append(_build_pull("result", steering, rows, RESULT_COLOR))
	panel.children = pulls + panel.children
	return panel


func _build_pull(key: String, pulls: Dictionary, rows: Dictionary, color: Color) -> Row:
	var pull: Dictionary = pulls[key]
	var row := Row.new(_title_of(key), "%.2f  %s" % [pull["magnitude"], _format_direction(pull["direction"])], rows[key]["help"])
	row.swatch = color
	if pull["silence"] != "none":
		row.text = "0.00  " + _format_choice(pull["silence"])
		row.is_muted = true
	return row


func _build_dormancy() -> Row:
	var dormancy: Dictionary = _report["dormancy"]
	var panel := _build_panel("dormancy", ["steps_needed"])
	panel.text = "" if dormancy["settings"]["enabled"] else "Off"
	_find(panel, "window_steps").text = "%d of %d" % [dormancy["window_steps"], dormancy["steps_needed"]]
	_find(panel, "anchor_distance").text += " (threshold %s)" % _find(_find(panel, "settings"), "distance_threshold").text
	var causes := PackedStringArray()
	for bit in WAKE_CAUSES.size():
		if dormancy["woken_by"] >> bit & 1:
			causes.append(WAKE_CAUSES[bit])
	_find(panel, "woken_by").text = ", ".join(causes) if causes else DASH
	if _report["surrender"]["surrendered"]:
		_find(panel, "smoothed_steering").text += " (surrendered)"
		_find(panel, "wants_to_move").text += " (surrendered)"
	return panel


func _build_surrender() -> Row:
	var surrender: Dictionary = _report["surrender"]
	var panel := _build_panel("surrender", ["settings"])
	panel.text = "" if surrender["settings"]["enabled"] else "Off"
	var rows: Dictionary = _world["rows"]["surrender"]["rows"]["settings"]["rows"]
	panel.add("Enters Above", str(surrender["settings"]["enter_count"]), rows["enter_count"]["help"])
	panel.add("Leaves At or Below", str(surrender["settings"]["exit_count"]), rows["exit_count"]["help"])
	if surrender["surrendered"]:
		panel.add("Still Works", "Contacts, attacks, knockback", "The crowd carries it, and it does not steer. It is not stuck.")
	return panel


func _build_flow() -> Row:
	var flow: Dictionary = _report["flow"]
	var hidden: Array[String] = ["rows", "row"]
	if _world["is_2d"]:
		hidden.append_array(["surface_height", "height_above"])
	var panel := _build_panel("flow", hidden, ["status", "direction", "links", "length", "distance"])
	panel.title = "Surface Flow"
	var status := _find(panel, "status")
	status.is_warning = flow["status"] not in ["flow", "goal"]
	if flow["bake_version"] == 0:
		status.text = "No baked surface"
	elif flow["status"] == "invalid":
		status.text = "Its field is being built" if flow["building"] else "It follows no field"
	if flow["bake_version"] == 0 or flow["status"] == "off_grid":
		panel.children = [status]
		return panel
	var direction := _flatten(flow["direction"])
	if direction:
		_find(panel, "direction").text += "  " + COMPASS[posmod(roundi(direction.angle() / (PI / 4)), COMPASS.size())]
	var links := _find(panel, "links")
	links.links = flow["links"]
	links.text = ""
	links.help = "Green where the agent's cell is linked to its neighbour, and red where it is not. North, at the top, is %s." % (
			"-Y" if _world["is_2d"] else "-Z")
	_replace(_find(panel, "columns"), "Grid Size", "%d × %d" % [flow["columns"], flow["rows"]], "The columns and rows of the grid.")
	_replace(_find(panel, "column"), "Column and Row", "%d, %d" % [flow["column"], flow["row"]], "Where the agent is in the grid.")
	return panel


func _build_targets() -> Row:
	var panel := _build_panel("targets")
	for target: Dictionary in _report["target_list"]:
		var is_chased: bool = target["slot"] >= 0
		var row := panel.add(target["name"], "Chased in slot %d" % target["slot"] if is_chased else "Not chased", str(target["path"]))
		row.is_muted = not is_chased
	return panel


func _build_statistics() -> Row:
	var stats: Dictionary = _report["statistics"]
	var panel := Row.new("Statistics")
	panel.add("Agents", "%d of %d" % [stats["agents"], stats["capacity"]], "The live agents, and the world's capacity.")
	for tier: String in stats["agents_in_tier"]:
		panel.add("%s Detail" % tier.capitalize(), str(stats["agents_in_tier"][tier]), "The agents at this level of detail.")
	panel.add("Dormant", str(stats["dormant"]), "The agents that sleep in a jam.")
	panel.add("Surrendered", str(stats["surrendered"]), "The agents that a crush is carrying.")
	panel.add("Steps", str(_report["step"]), "The steps that have run.")
	panel.add("Threads", "%d, %s" % [stats["threads"], stats["simd"]], "The threads that share a step, and their instruction set.")
	panel.add("Memory", String.humanize_size(stats["memory_bytes"]), "All that the simulation holds.")
	if _report.has("recycler"):
		var recycler := panel.add("Recycler", "", "What it has done, and why it has rejected spots, over all its ticks.")
		for count: String in _report["recycler"]:
			recycler.add(count.capitalize(), str(_report["recycler"][count]))
	return panel


func _build_passes() -> Row:
	var times: Dictionary = _report["statistics"]["mean_pass_ms"]
	var panel := Row.new("Step Time", "", "The mean of about 60 steps. The Monitors tab has graphs of these.")
	var total := 0.0
	for step_pass: String in times:
		panel.add(step_pass.capitalize(), "%.3f ms" % times[step_pass], panel.help)
		total += times[step_pass]
	panel.text = "%.3f ms" % total
	return panel


# A panel of the report, without some of its fields, and with others moved to the top.
func _build_panel(key: String, hidden: Array[String] = [], first: Array[String] = []) -> Row:
	var panel := Row.new(_title_of(key), "", _world["rows"][key]["help"])
	var values: Dictionary = _report[key]
	var ordered := {}
	for field in first:
		ordered[field] = values[field]
	ordered.merge(values)
	_add_fields(panel, ordered, _world["rows"][key]["rows"], hidden)
	return panel


func _add_fields(parent: Row, values: Dictionary, rows: Dictionary, hidden: Array[String]) -> void:
	for key: String in values:
		if key in hidden:
			continue
		var value: Variant = values[key]
		var row := parent.add(_title_of(key), "", rows[key]["help"])
		if value is Dictionary:
			row.starts_folded = true
			_add_fields(row, value, rows[key]["rows"], [])
		elif (key in CONDITIONS and not values[CONDITIONS[key]]) or (key in OPTIONAL_FIELDS and value < 0):
			row.text = DASH
		elif key in AGENT_FIELDS and value is int and value:
			row.text = name_agent(value)
			row.agent = value
		else:
			row.text = _format(key, value, rows[key]["unit"])
		row.is_muted = row.text == DASH


func _format(key: String, value: Variant, unit: String) -> String:
	var text := str(value)
	match typeof(value):
		TYPE_NIL:
			return DASH
		TYPE_BOOL:
			return "Yes" if value else "No"
		TYPE_INT when not value and (key in AGENT_FIELDS or key == "order"):
			return DASH
		TYPE_STRING when key in NAME_FIELDS:
			return text if text else "Unnamed"
		TYPE_STRING:
			return _format_choice(text) if text else DASH
		TYPE_FLOAT:
			text = "%.2f" % value
		TYPE_VECTOR2, TYPE_VECTOR3:
			if not unit:
				return _format_direction(value)
			text = "%.1v" % value
	return "%s %s" % [text, unit] if unit else text


static func _format_choice(choice: String) -> String:
	var words := choice.replace("_", " ").replace("lod", "LOD")
	return words.left(1).to_upper() + words.substr(1)


static func _format_direction(direction: Variant) -> String:
	return "%.2v" % _flatten(direction) if _flatten(direction) else DASH


# A direction along the ground, as X and Z in 3D.
static func _flatten(direction: Variant) -> Vector2:
	return direction if direction is Vector2 else Vector2(direction[0], direction[2])


static func _title_of(key: String) -> String:
	return TITLES.get(key, key.capitalize())


static func _find(panel: Row, key: String) -> Row:
	return panel.children[panel.children.find_custom(func(row: Row) -> bool: return row.title == _title_of(key))]


static func _replace(row: Row, title: String, text: String, help: String) -> void:
	row.title = title
	row.text = text
	row.help = help
