-- A campaign of HOTT's size: six players, six seasons, morale and provinces. bare.lua is the same loop.
parameters = { { key = "players", default = 6 } }

function play(c)
  local morale, provinces, seats, out = {}, {}, {}, {}
  for seat = 1, 6 do morale[seat], provinces[seat], seats[seat] = 12, 4, seat end
  for season = 1, 6 do
    local before = { table.unpack(morale) }
    c:shuffle(seats)
    for place = 1, 5, 2 do
      local attacker, defender = seats[place], seats[place + 1]
      local b = c:battle(attacker, defender, { attacker_strength = morale[attacker], defender_strength = morale[defender] })
      local won = b.winner == attacker
      morale[attacker] = math.max(2, math.min(12, morale[attacker] + (won and 2 or -2) - math.floor(4 * b.attacker_loss)))
      morale[defender] = math.max(2, math.min(12, morale[defender] + (won and 0 or 2) - math.floor(4 * b.defender_loss)))
      if won and provinces[defender] > 0 then
        provinces[attacker], provinces[defender] = provinces[attacker] + 1, provinces[defender] - 1
      end
    end
    for seat = 1, 6 do
      out[seat] = provinces[seat] == 0
      if season % 2 == 0 then morale[seat] = math.min(12, morale[seat] + provinces[seat]) end
    end
    c:end_round { holdings = provinces, condition = before, out = out }
  end
end
