@tool
extends Tree
## One column of panels. It changes its items in place, so that a report keeps the scrolling and the folds.

## The button beside an agent's name was pressed.
signal agent_chosen(agent: int)

const Row := preload("row.gd")

# The neighbour that each bit of a cell's links stands for, on a compass with -Z, or in 2D -Y, at the top.
const NEIGHBOURS: Array[Vector2i] = [
	Vector2i(1, 0), Vector2i(1, 1), Vector2i(0, 1), Vector2i(-1, 1), Vector2i(-1, 0), Vector2i(-1, -1), Vector2i(0, -1), Vector2i(1, -1),
]

var _folds: Dictionary[String, bool] = {}
var _compasses: Dictionary[int, Texture2D] = {}
var _swatch := GradientTexture2D.new()


func _init() -> void:
	columns = 2
	hide_root = true
	select_mode = SELECT_ROW
	scroll_horizontal_enabled = false
	size_flags_horizontal = SIZE_EXPAND_FILL
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	theme_type_variation = &"TreeSecondary"
	add_theme_constant_override(&"v_separation", 0)
	add_theme_constant_override(&"item_margin", roundi(8 * EditorInterface.get_editor_scale()))
	add_theme_constant_override(&"draw_relationship_lines", 0)
	for column in columns:
		set_column_clip_content(column, true)
	create_item()
	_swatch.gradient = Gradient.new()
	_swatch.gradient.colors = [Color.WHITE, Color.WHITE]
	_swatch.width = roundi(10 * EditorInterface.get_editor_scale())
	_swatch.height = _swatch.width
	item_collapsed.connect(func(item: TreeItem) -> void: _folds[item.get_text(0)] = item.collapsed)
	button_clicked.connect(func(item: TreeItem, _column: int, _id: int, _button: int) -> void: agent_chosen.emit(item.get_metadata(1)))


func show_rows(rows: Array[Row]) -> void:
	_show_children(get_root(), rows)


func _show_children(parent: TreeItem, rows: Array[Row]) -> void:
	while parent.get_child_count() > rows.size():
		parent.get_child(-1).free()
	for i in rows.size():
		var item := parent.get_child(i) if i < parent.get_child_count() else parent.create_child()
		_show_row(item, rows[i], parent == get_root())
		_show_children(item, rows[i].children)


func _show_row(item: TreeItem, row: Row, is_heading: bool) -> void:
	item.set_text(0, row.title)
	item.set_text(1, row.text)
	item.collapsed = _folds.get(row.title, row.starts_folded)
	item.set_icon(0, _swatch if row.swatch.a > 0 else null)
	item.set_icon_modulate(0, row.swatch)
	item.set_icon(1, _get_compass(row.links) if row.links >= 0 else null)
	item.set_custom_color(1, get_theme_color(
			&"warning_color" if row.is_warning else &"font_disabled_color" if row.is_muted else &"font_color", &"Editor"))
	item.set_metadata(1, row.agent)
	if row.agent and item.get_button_count(1) == 0:
		item.add_button(1, get_theme_icon(&"ArrowRight", &"EditorIcons"), -1, false, "Follow this agent.")
	elif not row.agent and item.get_button_count(1) > 0:
		item.erase_button(1, 0)
	for column in columns:
		item.set_tooltip_text(column, ("%s: %s\n%s" % [row.title, row.text, row.help]).strip_edges() if row.text else row.help)
		if is_heading:
			item.set_custom_bg_color(column, get_theme_color(&"prop_subsection", &"Editor"))
	if is_heading:
		item.set_custom_font(0, get_theme_font(&"bold", &"EditorFonts"))


func _get_compass(links: int) -> Texture2D:
	if not _compasses.has(links):
		var side := roundi(10 * EditorInterface.get_editor_scale())
		var image := Image.create_empty(3 * side, 3 * side, false, Image.FORMAT_RGBA8)
		for bit in NEIGHBOURS.size():
			var color := get_theme_color(&"success_color" if links >> bit & 1 else &"error_color", &"Editor")
			image.fill_rect(Rect2i((NEIGHBOURS[bit] + Vector2i.ONE) * side, Vector2i.ONE * (side - 1)), color)
		_compasses[links] = ImageTexture.create_from_image(image)
	return _compasses[links]
