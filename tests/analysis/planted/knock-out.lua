-- Four players, two semi-finals and a final, all fair.
function play(c)
  local wins, out = { 0, 0, 0, 0 }, {}
  local function meet(one, other)
    local battle = c:battle(one, other)
    wins[battle.winner], out[battle.loser] = wins[battle.winner] + 1, true
    return battle.winner
  end
  local one, other = meet(1, 2), meet(3, 4)
  c:end_round { holdings = wins, out = out }
  meet(one, other)
  c:end_round { holdings = wins, out = out }
end
parameters = { { key = "players", default = 4, min = 4, max = 4 } }
