-- Fair games for a town in random pairs, from three each, until one player has them all.
parameters = { { key = "players", default = 4 } }
function play(c)
  local towns, out = {}, {}
  for seat = 1, c.players do towns[seat] = 3 end
  while math.max(table.unpack(towns)) < 3 * c.players do
    local seats = {}
    for seat = 1, c.players do
      if towns[seat] > 0 then seats[#seats + 1] = seat end
    end
    c:shuffle(seats)
    for place = 1, #seats - 1, 2 do
      local battle = c:battle(seats[place], seats[place + 1])
      towns[battle.winner], towns[battle.loser] = towns[battle.winner] + 1, towns[battle.loser] - 1
      out[battle.loser] = towns[battle.loser] == 0
    end
    c:end_round { holdings = towns, out = out }
  end
end
