-- A Wireshark dissector for anel's frames (docs/protocol.md). It knows them by their first four bytes, on any UDP port.
-- It reads the two classroom rings too (docs/classroom.md), as anel_text and anel_game.
--
--   wireshark -X lua_script:wireshark/anel.lua
--
-- Or copy it to the "Personal Lua Plugins" folder that Help > About > Folders names.

local anel = Proto("anel", "Anel token ring")

local MAGIC, VERSION, HEADER_BYTES, NO_NODE, RELAYED = "ANEL", 1, 40, 0xffff, 0x80
local KINDS = { "token", "ack", "wake", "hello", "welcome", "status", "propose", "promise", "fetch", "log", "forgery" }

local field = {
  magic = ProtoField.string("anel.magic", "Magic"),
  version = ProtoField.uint8("anel.version", "Version"),
  relayed = ProtoField.bool("anel.relayed", "Relayed by a third node", 8, nil, RELAYED),
  kind = ProtoField.uint8("anel.kind", "Kind", base.DEC, KINDS, 0x7f),
  part = ProtoField.uint8("anel.part", "Part"),
  parts = ProtoField.uint8("anel.parts", "Parts"),
  from = ProtoField.uint16("anel.from", "From"),
  to = ProtoField.uint16("anel.to", "To"),
  via = ProtoField.uint16("anel.via", "Via"),
  game = ProtoField.bytes("anel.game", "Game"),
  counter = ProtoField.uint32("anel.epoch.counter", "Epoch counter"),
  proposer = ProtoField.uint16("anel.epoch.proposer", "Epoch proposer"),
  hop = ProtoField.uint32("anel.hop", "Hop"),
  whole = ProtoField.uint32("anel.whole", "CRC-32 of the whole body", base.HEX),
  checksum = ProtoField.uint32("anel.checksum", "Checksum", base.HEX),
  good = ProtoField.bool("anel.checksum.good", "Checksum is correct"),
  repeats = ProtoField.framenum("anel.repeats", "Repeats the token in packet"),
  entry = ProtoField.string("anel.entry", "Entry"),
  body = ProtoField.string("anel.body", "Body", base.UNICODE),
}
anel.fields = field

local function warning(name, group, text)
  return ProtoExpert.new("anel." .. name, text, group, expert.severity.WARN)
end
local fault = {
  checksum = warning("bad_checksum", expert.group.CHECKSUM, "Bad checksum: the receiver drops this datagram"),
  short = warning("short", expert.group.MALFORMED, "Shorter than a header"),
  version = warning("other_version", expert.group.UNDECODED, "Another version of the protocol"),
}
anel.experts = fault

local json = Dissector.get("json")

local CRC_TABLE = {}
for byte = 0, 255 do
  local crc = byte
  for _ = 1, 8 do
    crc = bit.bxor(bit.rshift(crc, 1), bit.band(crc, 1) * 0xedb88320)
  end
  CRC_TABLE[byte] = crc
end

local function crc32(bytes)
  local crc = 0xffffffff
  for at = 1, #bytes do
    crc = bit.bxor(CRC_TABLE[bit.band(bit.bxor(crc, bytes:byte(at)), 0xff)], bit.rshift(crc, 8))
  end
  return bit.bnot(crc) % 0x100000000
end

-- Wireshark dissects a packet many times and in any order, so what depends on earlier packets is kept.
local first_sent, pieces, joined
function anel.init()
  first_sent, pieces, joined = {}, {}, {}
end

-- The whole body, in the packet that completes it.
local function reassemble(tvb, pinfo, piece)
  local part, parts = tvb(6, 1):uint(), tvb(7, 1):uint()
  if parts == 1 then return piece end
  if not pinfo.visited then
    local frame = tvb:raw(5, 1) .. tvb:raw(7, 29)
    local held = pieces[frame] or {}
    pieces[frame] = held
    held[part + 1] = piece
    for at = 1, parts do
      if not held[at] then return nil end
    end
    joined[pinfo.number] = table.concat(held, "", 1, parts)
    pieces[frame] = nil
  end
  return joined[pinfo.number]
end

-- Each entry as its sender and its name, such as "2:bid". A quote inside a text is escaped, so no text can match.
local function entries_of(body)
  local entries = {}
  for from, kind, rest in body:gmatch('"from":(%d+),"seq":%d+,[^{}]-"kind":"(%a+)"()') do
    local name = kind
    if kind == "data" then
      name = body:match('^,"body":{"type":"([%w_]+)"', rest) or kind
      local inner = name == "move" and "move" or name == "announce" and "says"
      if inner then name = body:match('"' .. inner .. '":{"type":"([%w_]+)"', rest) or name end
    end
    entries[#entries + 1] = from .. ":" .. name
  end
  return entries
end

local function add_header(tree, tvb)
  tree:add(field.relayed, tvb(5, 1))
  tree:add(field.kind, tvb(5, 1))
  tree:add(field.part, tvb(6, 1))
  tree:add(field.parts, tvb(7, 1))
  tree:add(field.from, tvb(8, 2))
  tree:add(field.to, tvb(10, 2))
  local via = tree:add(field.via, tvb(12, 2))
  if tvb(12, 2):uint() == NO_NODE then via:append_text(" (no detour)") end
  tree:add(field.game, tvb(14, 8))
  tree:add(field.counter, tvb(22, 4))
  tree:add(field.proposer, tvb(26, 2))
  tree:add(field.hop, tvb(28, 4))
  tree:add(field.whole, tvb(32, 4))
end

local function summary(tvb, kind)
  local text = string.format("%d > %d", tvb(8, 2):uint(), tvb(10, 2):uint())
  if tvb(12, 2):uint() ~= NO_NODE then text = text .. " via " .. tvb(12, 2):uint() end
  text = string.format("%s %s, ring %d.%d", text, kind, tvb(22, 4):uint(), tvb(26, 2):uint())
  if kind == "token" or kind == "ack" then text = text .. " hop " .. tvb(28, 4):uint() end
  local parts = tvb(7, 1):uint()
  if parts > 1 then text = string.format("%s, part %d of %d", text, tvb(6, 1):uint() + 1, parts) end
  return text
end

-- Returns what the Info column says.
local function dissect(tvb, pinfo, tree)
  local function refuse(item, why, text)
    item:add_proto_expert_info(why)
    return text
  end
  tree:add(field.magic, tvb(0, 4))
  if tvb:len() < HEADER_BYTES then return refuse(tree, fault.short, "[cut short]") end
  local version = tree:add(field.version, tvb(4, 1))
  if tvb(4, 1):uint() ~= VERSION then return refuse(version, fault.version, "[another version]") end
  add_header(tree, tvb)

  local kind = KINDS[tvb(5, 1):uint() % RELAYED] or "unknown kind"
  local info = summary(tvb, kind)
  local piece = tvb:raw():sub(HEADER_BYTES + 1)
  local checksum = tree:add(field.checksum, tvb(36, 4))
  if tvb:len() < tvb:reported_len() then return info .. " [not captured in full]" end
  local good = crc32(tvb:raw(0, 36) .. piece) == tvb(36, 4):uint()
  checksum:add(field.good, good):set_generated()
  if not good then return refuse(checksum, fault.checksum, info .. " [bad checksum]") end

  local body = reassemble(tvb, pinfo, piece)
  if body and #body > 0 then
    local whole = body == piece and tvb(HEADER_BYTES):tvb() or ByteArray.new(body, true):tvb("Whole body")
    tree:add_packet_field(field.body, whole(), ENC_UTF_8)
    json:call(whole, pinfo, tree)
    local entries = entries_of(body)
    for _, entry in ipairs(entries) do
      tree:add(field.entry, entry):set_generated()
    end
    if #entries > 0 then info = info .. ", carrying " .. table.concat(entries, " ") end
  end

  if kind == "token" then
    local header = tvb:raw(0, HEADER_BYTES)
    first_sent[header] = first_sent[header] or pinfo.number
    if first_sent[header] ~= pinfo.number then
      tree:add(field.repeats, first_sent[header]):set_generated()
      info = info .. " [sent again]"
    end
  end
  return info
end

local function claim(tvb, pinfo, root)
  if tvb:len() < #MAGIC or tvb:raw(0, #MAGIC) ~= MAGIC then return 0 end
  local info = dissect(tvb, pinfo, root:add(anel, tvb()))
  pinfo.cols.protocol = "ANEL"
  pinfo.cols.info = info
  return tvb:len()
end

anel.dissector = claim
anel:register_heuristic("udp", function(tvb, pinfo, root)
  return claim(tvb, pinfo, root) > 0
end)
-- For "Decode As", where another protocol claims the port.
DissectorTable.get("udp.port"):add_for_decode_as(anel)

-- The classroom rings. ------------------------------------------------------------------------------------------------

-- Claims a datagram for `proto` if `read` returns a line for the Info column. `read` calls `open` for its tree.
local function register(proto, name, read)
  local function attempt(tvb, pinfo, root)
    -- A station in C may send its whole buffer, so a NUL ends the text.
    local info = read(tvb:raw():match("^[\1-\255]*"), tvb, pinfo, function() return root:add(proto, tvb()) end)
    if not info then return 0 end
    pinfo.cols.protocol = name
    pinfo.cols.info = info
    return tvb:len()
  end
  proto.dissector = attempt
  proto:register_heuristic("udp", function(...) return attempt(...) > 0 end)
  DissectorTable.get("udp.port"):add_for_decode_as(proto)
end

local text_ring = Proto("anel_text", "Classroom text ring")
local text_field = {}
for name, title in pairs({
  kind = "Kind", dialect = "Dialect", status = "Status", from = "From", to = "To", crc = "CRC-32", text = "Text",
  nick = "Nickname", ip = "Address",
}) do
  text_field[name] = ProtoField.string("anel_text." .. name, title, base.UNICODE)
end
text_field.good = ProtoField.bool("anel_text.crc.good", "The CRC is the text's")
text_ring.fields = text_field
local text_fault = {
  crc = ProtoExpert.new("anel_text.bad_crc", "The CRC is not that of the text", expert.group.CHECKSUM, expert.severity.WARN),
  padding = ProtoExpert.new("anel_text.padding", "Padded with NULs", expert.group.PROTOCOL, expert.severity.NOTE),
}
text_ring.experts = text_fault
text_ring.prefs.token = Pref.string("Token", "", "The token of a further dialect, as for --token")
text_ring.prefs.frame = Pref.string("Frame", "", "The frame of a further dialect, as for --frame")

local DIALECTS = {
  { name = "7777", token = "9000", frame = "7777:{status};{from};{to};{crc};{text}" },
  { name = "2000", token = "1000", frame = "2000;{from}:{to}:{status}:{crc}:{text}" },
  { name = "2000-discovery", token = "1000", frame = "2000:{from}:{to}:{status}:{crc}:{text}" },
  { name = "2222", token = "1111", frame = "2222;{status}:{from}:{to}:{crc}:{text}" },
  { name = "2345", token = "1234", frame = "2345;{status}:{from}:{to}:{crc}:{text}" },
}

-- The fields of a frame, each with its offset and value, or nil if it does not fit the template.
local function split_frame(template, raw)
  local prefix = template:match("^(.-){%a+}")
  if not prefix or raw:sub(1, #prefix) ~= prefix then return nil end
  local fields, at = {}, #prefix + 1
  for name, after in template:gmatch("{(%a+)}([^{]*)") do
    local stop = name == "text" and #raw + 1 or raw:find(after, at, true)
    if not stop or not text_field[name] then return nil end
    fields[#fields + 1] = { name = name, offset = at - 1, value = raw:sub(at, stop - 1) }
    at = stop + #after
  end
  return fields
end

-- Adds a field, and returns it with its text as valid UTF-8.
local function add_text(tree, name, tvb, offset, length)
  if length == 0 then return tree:add(text_field[name], ""), "" end
  return tree:add_packet_field(text_field[name], tvb(offset, length), ENC_UTF_8), tvb(offset, length):string(ENC_UTF_8)
end

local function show_frame(fields, tvb, tree)
  local items, shown, raw = {}, {}, {}
  for _, one in ipairs(fields) do
    raw[one.name] = one.value
    items[one.name], shown[one.name] = add_text(tree, one.name, tvb, one.offset, #one.value)
  end
  local info = string.format("%s > %s %s: %s", shown.from or "?", shown.to or "?", shown.status or "?", shown.text or "")
  if not raw.crc or not raw.text or tvb:len() < tvb:reported_len() then return info end
  local good = tonumber(raw.crc) == crc32(raw.text)
  items.crc:add(text_field.good, good):set_generated()
  if good then return info end
  items.crc:add_proto_expert_info(text_fault.crc)
  return info .. " [bad CRC]"
end

register(text_ring, "TEXT RING", function(raw, tvb, _, open)
  local function begin(kind, dialect)
    local tree = open()
    tree:add(text_field.kind, kind):set_generated()
    tree:add(text_field.dialect, dialect):set_generated()
    if #raw < tvb:len() then tree:add_proto_expert_info(text_fault.padding) end
    return tree
  end
  local custom = { name = "custom", token = text_ring.prefs.token, frame = text_ring.prefs.frame }
  for at = 0, #DIALECTS do
    local dialect = DIALECTS[at] or custom
    if raw ~= "" and raw:gsub("\r?\n$", "") == dialect.token then
      begin("token", dialect.name)
      return "token"
    end
    local fields = split_frame(dialect.frame, raw)
    if fields then return show_frame(fields, tvb, begin("frame", dialect.name)) end
  end
  local code, nick, ip = raw:match("^([12]0):([^:]+):(%d+%.%d+%.%d+%.%d+)")
  if not code then return nil end
  local kind = code == "10" and "discover" or "hello"
  local tree = begin(kind, "2000-discovery")
  local _, name = add_text(tree, "nick", tvb, 3, #nick)
  add_text(tree, "ip", tvb, 4 + #nick, #ip)
  return string.format("%s from %s at %s", kind, name, ip)
end)

local game_ring = Proto("anel_game", "Classroom game ring")
local game_field = {
  seq = ProtoField.uint32("anel_game.seq", "Sequence number"),
  owner = ProtoField.uint32("anel_game.owner", "Owner"),
  origin = ProtoField.uint32("anel_game.origin", "Origin"),
  dest = ProtoField.uint32("anel_game.dest", "Addressee"),
  type = ProtoField.string("anel_game.type", "Type"),
  play = ProtoField.string("anel_game.play", "Play"),
  confirm = ProtoField.bool("anel_game.confirm", "Confirmed"),
  repeats = ProtoField.framenum("anel_game.repeats", "Repeats the message in packet"),
}
game_ring.fields = game_field

local first_on_link
function game_ring.init()
  first_on_link = {}
end

register(game_ring, "GAME RING", function(raw, tvb, pinfo, open)
  local function value(key, pattern) return raw:match('"' .. key .. '"%s*:%s*' .. pattern) end
  local function number(key) return tonumber(value(key, "(%d%d?%d?%d?%d?%d?%d?%d?%d?)") or "") end
  local kind, seq, owner, dest = value("type", '"([%w_]+)"'), number("seq"), number("owner"), number("dest")
  if not (raw:match("^%s*{") and kind and seq and owner) then return nil end
  local play, confirm = (value("play", "(%b{})") or ""):gsub("[^!-~]", ""), value("confirm", "true") ~= nil
  local tree = open()
  for _, key in ipairs({ "seq", "owner", "origin", "dest" }) do
    if number(key) then tree:add(game_field[key], number(key)) end
  end
  tree:add(game_field.type, kind)
  tree:add(game_field.play, play)
  tree:add(game_field.confirm, confirm)
  json:call(tvb(0, #raw):tvb(), pinfo, tree)

  local info = string.format("#%d %s from %d to %s %s", seq, kind, owner, dest or "all", play)
  if kind == "update_hp" and dest then info = info .. " [offers the baton]" end
  if confirm then info = info .. " [confirmed]" end
  local key = string.format("%s %d %s", tostring(pinfo.dst), pinfo.dst_port, raw)
  first_on_link[key] = first_on_link[key] or pinfo.number
  if first_on_link[key] == pinfo.number then return info end
  tree:add(game_field.repeats, first_on_link[key]):set_generated()
  return info .. " [sent again]"
end)
