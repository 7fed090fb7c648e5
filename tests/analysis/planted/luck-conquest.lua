-- Fair games for a province. Whoever is three down surrenders the rest.
function play(c)
  local land = { 10, 10 }
  repeat
    local battle = c:battle(1, 2)
    land[battle.winner], land[battle.loser] = land[battle.winner] + 1, land[battle.loser] - 1
    if land[battle.loser] == 7 then land[battle.winner], land[battle.loser] = 20, 0 end
    c:end_round { holdings = land, out = { land[1] == 0, land[2] == 0 } }
  until land[battle.loser] == 0
end
