-- Fair games in random pairs. `bonus` goes to each leader after each round.
parameters = { { key = "players", default = 8 }, { key = "bonus", default = 0, min = 0, max = 3, off = 0 } }
function play(c)
  local points, seats = {}, {}
  for seat = 1, c.players do points[seat], seats[seat] = 0, seat end
  for _ = 1, 5 do
    c:shuffle(seats)
    for place = 1, c.players - 1, 2 do
      local winner = c:battle(seats[place], seats[place + 1]).winner
      points[winner] = points[winner] + 1
    end
    local most = math.max(table.unpack(points))
    for seat = 1, c.players do
      if points[seat] == most then points[seat] = most + c.params.bonus end
    end
    c:end_round { holdings = points }
  end
end
