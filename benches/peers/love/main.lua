-- LÖVE with its JIT on: a SpriteBatch refilled on each frame for sprites, and retained ones for maps.
local ffi = require "ffi"
assert(jit.status(), "LuaJIT's compiler is off")
-- Room for the traces of a loop with many branches.
jit.opt.start("maxtrace=8000", "maxmcode=16384", "sizemcode=4096")

local header = assert(io.open(love.filesystem.getSource() .. "/../scenes.h")):read "*a"
ffi.cdef((header:gsub("#include[^\n]*", "")))
local C, g = ffi.load "scenes", love.graphics
local scene = C.open_scene(arg[2], arg[3])

local SHADOWED, ROTATED, RECTANGLE, LABEL = C.SHADOWED, C.ROTATED, C.RECTANGLE, C.LABEL
local MIDDLE, SHADOW_OFFSET, SHADOW_ALPHA = C.FRAME_SIDE / 2, C.SHADOW_OFFSET, C.SHADOW_ALPHA / 255
local DIGIT_ADVANCE, DIGIT_DROP = C.DIGIT_ADVANCE, C.DIGIT_DROP
local FIELD_WIDTH, FIELD_HEIGHT = C.WIDTH - C.DISC_SIDE, C.HEIGHT - C.DISC_SIDE

-- Sorted, actors are read in a random order, and then a packed array is twice as fast as tables.
-- `quad` is a key of `frame_quads`, and a flip is a negative `scale_x`.
ffi.cdef "typedef struct { int look, quad; float x, y, scale_x, scale_y, angle, red, green, blue, alpha; } LoveActor;"

g.setDefaultFilter "nearest"
local pixels = love.image.newImageData(C.ATLAS_SIDE, C.ATLAS_SIDE)
ffi.copy(pixels:getFFIPointer(), scene.atlas, pixels:getSize())
local atlas = g.newImage(pixels)

---@type table<integer, love.Quad>
local frame_quads = {}
---@type table<integer, string>, love.Image[], love.Quad[], table<integer, love.Quad>
local labels, discs, tile_quads, digit_quads = {}, {}, {}, {}
local actors = ffi.new("LoveActor[?]", scene.actor_count)
---@type table<integer, love.SpriteBatch>, love.SpriteBatch[]
local chunks, visible_chunks = {}, {}
local white_quad = g.newQuad(C.WHITE_X, C.WHITE_Y, 1, 1, atlas)

for n = 0, C.DISCS - 1 do
  local x, y, side = n % 8 * C.DISC_SIDE, math.floor(n / 8) * C.DISC_SIDE, C.DISC_SIDE
  local disc = love.image.newImageData(side, side)
  disc:paste(pixels, 0, 0, x, y, side, side)
  discs[n + 1], tile_quads[n + 1] = g.newImage(disc), g.newQuad(x, y, side, side, atlas)
end

-- LÖVE finds an image font's glyphs by the column of one colour before each.
local glyphs = love.image.newImageData(10 * (C.DIGIT_WIDTH + 1) + 1, C.DIGIT_HEIGHT)
glyphs:mapPixel(function() return 1, 1, 0, 1 end)
for n = 0, 9 do
  local x, width, height = n * DIGIT_ADVANCE, C.DIGIT_WIDTH, C.DIGIT_HEIGHT
  glyphs:paste(pixels, 1 + n * (width + 1), 0, x, C.DIGITS_Y, width, height)
  digit_quads[("0"):byte() + n] = g.newQuad(x, C.DIGITS_Y, width, height, atlas)
end
g.setFont(g.newImageFont(glyphs, "0123456789", DIGIT_ADVANCE - C.DIGIT_WIDTH))

-- It grows during the warm-up if it must.
local batch = g.newSpriteBatch(
  scene.disc_count > 0 and discs[1] or atlas, math.max(scene.disc_count, scene.actor_count, 1), "stream")

local function update_actors()
  for i = 0, scene.actor_count - 1 do
    local from, actor = scene.actors[i], actors[i]
    actor.look, actor.x, actor.y = tonumber(from.look), from.x, from.y
    actor.red, actor.green = from.color[0] / 255, from.color[1] / 255
    actor.blue, actor.alpha = from.color[2] / 255, from.color[3] / 255
    if actor.look == LABEL then
      labels[i] = ffi.string(from.label)
    elseif actor.look == RECTANGLE then
      actor.scale_x, actor.scale_y = from.width, from.height
    else
      local scale, place = actor.look == ROTATED and from.scale or 1, from.source_y * C.ATLAS_SIDE + from.source_x
      frame_quads[place] = frame_quads[place]
        or g.newQuad(from.source_x, from.source_y, C.FRAME_SIDE, C.FRAME_SIDE, atlas)
      actor.quad, actor.angle = place, actor.look == ROTATED and from.angle or 0
      actor.scale_x, actor.scale_y = from.flip and -scale or scale, scale
    end
  end
end

---A square of cells with all its layers.
---@param left integer
---@param top integer
---@param side integer
---@return love.SpriteBatch
local function new_chunk(left, top, side)
  local chunk, size = g.newSpriteBatch(atlas, C.LAYERS * side * side, "static"), scene.cell_size
  for layer = 0, C.LAYERS - 1 do
    for y = top, top + side - 1 do
      for x = left, left + side - 1 do
        local tile = scene.cells[(layer * C.MAP_SIDE + y) * C.MAP_SIDE + x]
        if tile > 0 then chunk:add(tile_quads[tile], x * size, y * size, 0, size / C.DISC_SIDE) end
      end
    end
  end
  chunk:flush()
  return chunk
end

-- Chunks are built as they come into view, and never while the clock runs.
local function update_chunks()
  local side, first = scene.cell_size < C.DISC_SIDE and 64 or 16, scene.first_cell
  visible_chunks = {}
  for top = first - first % side, first + scene.rows - 1, side do
    for left = first - first % side, first + scene.columns - 1, side do
      local place = top * C.MAP_SIDE + left
      chunks[place] = chunks[place] or new_chunk(left, top, side)
      table.insert(visible_chunks, chunks[place])
    end
  end
end

local function draw_discs()
  local state, frame, images = 1, scene.frame, scene.image_count
  for i = 0, scene.disc_count - 1 do
    state = (state * 1664525 + 1013904223) % 2 ^ 32
    local x = (math.floor(state / 256) + frame) % FIELD_WIDTH
    state = (state * 1664525 + 1013904223) % 2 ^ 32
    local y = math.floor(state / 256) % FIELD_HEIGHT
    -- A SpriteBatch has one image.
    if images == 1 then batch:add(x, y) else g.draw(discs[i % images + 1], x, y) end
  end
end

local add, set_color = batch.add, batch.setColor
local is_interleaved, is_white = scene.is_interleaved, true

---@param index integer
local function draw_actor(index)
  local actor = actors[index]
  local look, x, y = actor.look, actor.x, actor.y
  if look == LABEL and not is_interleaved then
    g.setColor(actor.red, actor.green, actor.blue, actor.alpha)
    g.print(labels[index], x, y + DIGIT_DROP)
    return
  end
  if look == SHADOWED then
    set_color(batch, 0, 0, 0, SHADOW_ALPHA)
    is_white = false
    add(batch, frame_quads[actor.quad], x + SHADOW_OFFSET, y + SHADOW_OFFSET, 0, actor.scale_x, 1, MIDDLE, MIDDLE)
  end

  local wants_white = actor.red + actor.green + actor.blue + actor.alpha == 4
  if not (wants_white and is_white) then set_color(batch, actor.red, actor.green, actor.blue, actor.alpha) end
  is_white = wants_white
  if look == RECTANGLE then
    add(batch, white_quad, x, y, 0, actor.scale_x, actor.scale_y)
  elseif look == LABEL then
    -- A font has its own texture, which would end the sprites' batch.
    for i = 1, #labels[index] do
      add(batch, digit_quads[labels[index]:byte(i)], x + (i - 1) * DIGIT_ADVANCE, y + DIGIT_DROP)
    end
  else
    add(batch, frame_quads[actor.quad], x, y, actor.angle, actor.scale_x, actor.scale_y, MIDDLE, MIDDLE)
  end
end

local function draw()
  g.origin()
  g.translate(-scene.camera, -scene.camera)
  batch:clear()
  draw_discs()
  for _, chunk in ipairs(visible_chunks) do
    g.draw(chunk)
  end
  local order = scene.is_sorted and C.sort_by_depth()
  for i = 0, scene.actor_count - 1 do
    draw_actor(order and order[i] or i)
  end
end

function love.run()
  while C.next_frame() do
    update_actors()
    update_chunks()
    g.clear(0, 0, 0)
    C.start_frame()
    draw()
    C.end_recording()
    g.draw(batch)
    g.flushBatch()
    C.end_gl_frame()
    g.present()
  end
  return function() return 0 end
end
