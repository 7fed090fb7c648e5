-- Fair games for a town, from two each, until one side has none.
function play(c)
  local towns = { 2, 2 }
  while towns[1] > 0 and towns[2] > 0 do
    local battle = c:battle(1, 2)
    towns[battle.winner], towns[battle.loser] = towns[battle.winner] + 1, towns[battle.loser] - 1
    c:end_round { holdings = towns, out = { towns[1] == 0, towns[2] == 0 } }
  end
end
