-- LÖVE with automatic batching, on the scenes of docs/performance.md.
local ffi = require "ffi"
ffi.cdef "void glFinish(void);"
local gl, g, MAP = ffi.load "libGL.so.1", love.graphics, 1024
local state
local function next_random()
  state = (state * 1664525 + 1013904223) % 4294967296
  return math.floor(state / 256)
end

local function discs(side, first)
  local data = love.image.newImageData(side * 16, side * 16)
  data:mapPixel(function(px, py)
    local x, y, n = px % 16, py % 16, first + math.floor(py / 16) * side + math.floor(px / 16)
    if (2 * x - 15) ^ 2 + (2 * y - 15) ^ 2 > 256 then return 0, 0, 0, 0 end
    return (n * 37 + 60) % 256 / 255, x * 16 / 255, y * 16 / 255, 1
  end)
  return g.newImage(data)
end

function love.run()
  local name = arg[2]
  local scenes = { sprites = { 50000, 1, 0 }, mixed = { 50000, 64, 0 }, tiles = { 0, 0, 16 }, ["tiles-far"] = { 0, 0, 2 } }
  local sprites, textures, px = unpack(scenes[name])
  g.setDefaultFilter("nearest")
  local images, quads, tileset = {}, {}, discs(8, 0)
  for n = 0, 63 do
    images[n], quads[n + 1] = discs(1, n), g.newQuad(n % 8 * 16, math.floor(n / 8) * 16, 16, 16, 128, 128)
  end
  local cells = ffi.new("uint8_t[?]", 3 * MAP * MAP)
  state = 2
  for i = 0, 3 * MAP * MAP - 1 do
    local r = next_random()
    cells[i] = (i < MAP * MAP or r < 2 ^ 22) and 1 + math.floor(r / 4096) % 64 or 0
  end
  local record, frame = {}, {}
  for f = 0, 17 do
    local start = love.timer.getTime()
    g.clear(0, 0, 0)
    state = 1
    for i = 0, sprites - 1 do
      local x = (next_random() + f) % 1264
      g.draw(images[i % textures], x, next_random() % 704)
    end
    for layer = 0, px > 0 and 2 or -1 do
      for y = 0, 720 / px - 1 do
        for x = 0, 1280 / px - 1 do
          local tile = cells[(layer * MAP + y + f) * MAP + x + f]
          if tile > 0 then g.draw(tileset, quads[tile], x * px, y * px, 0, px / 16) end
        end
      end
    end
    local recorded = love.timer.getTime()
    g.flushBatch()
    gl.glFinish()
    if f >= 3 then record[f - 2], frame[f - 2] = recorded - start, love.timer.getTime() - start end
    g.present()
  end
  table.sort(record)
  table.sort(frame)
  print(("love %s record_ms=%.3f frame_ms=%.3f"):format(name, record[8] * 1e3, frame[8] * 1e3))
  return function() return 0 end
end
