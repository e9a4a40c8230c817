# What trials.gd needs of Godot 3.
extends Reference


func read(path):
	var file = File.new()
	file.open(path, File.READ)
	return parse_json(file.get_as_text())


func write(path, value):
	var file = File.new()
	file.open(path, File.WRITE)
	file.store_string(to_json(value))
	file.close()


func each_frame(tree, before_physics, after_physics):
	tree.connect("physics_frame", tree, before_physics)
	tree.connect("idle_frame", tree, after_physics)


func points(corners):
	var result = PoolVector2Array()
	for corner in corners:
		result.append(Vector2(corner[0], corner[1]))
	return result


func rectangle(size):
	var shape = RectangleShape2D.new()
	shape.extents = size / 2
	return shape


func platform():
	var body = KinematicBody2D.new()
	body.set_sync_to_physics(true)
	return body


# Each cell has a tile of its own.
func tile_map(size, corner, cells):
	var map = TileMap.new()
	map.position = Vector2(corner[0], corner[1])
	map.cell_size = Vector2(size, size)
	map.tile_set = TileSet.new()
	var texture = ImageTexture.new()
	texture.create(size, size, Image.FORMAT_L8)
	for id in cells.size():
		var shape = ConvexPolygonShape2D.new()
		shape.set_point_cloud(points(cells[id].outline))
		map.tile_set.create_tile(id)
		map.tile_set.tile_set_texture(id, texture)
		map.tile_set.tile_add_shape(id, shape, Transform2D.IDENTITY, cells[id].one_way)
		map.set_cell(cells[id].x, cells[id].y, id)
	return map
