# A game against the computer.

Illegal-NotListed = the list has no such move
Illegal-NoMove = no legal move leads from { $from } to { $to }
Illegal-NoPart = no part is { $from }

play-help =
    Type the next position, or #N to pick from the list. In a sum, `2: 5` moves part 2 to 5.
    Other commands: hint, moves, undo, review, help, quit.
more-moves = and more
you-are-winning = You are winning
you-are-losing = You are losing against best play
it-is-drawn = It is a draw
you-can-gain = From here you can gain { $score } on the computer
hint-with-move = { $state }: play { $change }
hint-with-basis = { $hint } ({ $basis }).
cost-points = cost { $cost } points
threw-away-win = threw away a won game
threw-away-draw = threw away a draw
better-move = { $loss }; { $change } was right
review-line = Review: your move { $number }, { $change }, { $loss }.
review-clean = Review: you threw nothing away.
you-win = You win.
computer-wins = The computer wins.
game-drawn = It is a draw.
final-points = Your score is { $yours }, and the computer's is { $theirs }.
computer-plays = The computer plays { $change }.
computer-plays-blind = The computer plays { $change }. It could not solve this position.
game-over = The game is over at { $sum }. { $result }
position-now = Position: { $sum }
nothing-to-undo = There is nothing to undo.
not-a-move = That is not a move: { $cause }. `#N` picks from the list.
