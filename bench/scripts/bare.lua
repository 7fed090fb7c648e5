-- club.lua's loop in Lua alone: its own dice and odds, flat losses, and nothing recorded. It is given how many to play.
local function play()
  local morale, provinces, seats, out = {}, {}, {}, {}
  for seat = 1, 6 do morale[seat], provinces[seat], seats[seat] = 12, 4, seat end
  for season = 1, 6 do
    local before = { table.unpack(morale) }
    for last = 2, 6 do
      local other = math.random(last)
      seats[last], seats[other] = seats[other], seats[last]
    end
    for place = 1, 5, 2 do
      local attacker, defender = seats[place], seats[place + 1]
      local won = math.random() < 1 / (1 + (morale[defender] / morale[attacker]) ^ 2)
      morale[attacker] = math.max(2, math.min(12, morale[attacker] + (won and 2 or -2) - math.floor(4 * math.random())))
      morale[defender] = math.max(2, math.min(12, morale[defender] + (won and 0 or 2) - math.floor(4 * math.random())))
      if won and provinces[defender] > 0 then
        provinces[attacker], provinces[defender] = provinces[attacker] + 1, provinces[defender] - 1
      end
    end
    for seat = 1, 6 do
      out[seat] = provinces[seat] == 0
      if season % 2 == 0 then morale[seat] = math.min(12, morale[seat] + provinces[seat]) end
    end
  end
end

for _ = 1, ... do play() end
