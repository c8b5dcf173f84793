# A game against the computer.

Illegal-NotListed = 列表中没有这一步
Illegal-NoMove = 没有从 { $from } 走到 { $to } 的合法走法
Illegal-NoPart = 没有哪个子游戏是 { $from }

play-help =
    请输入走后的局面，或用 #N 从列表中选一步。有多个子游戏时，`2: 5` 表示把第 2 个走到 5。
    其他命令：hint（提示）、moves（列出走法）、undo（悔棋）、review（复盘）、help（帮助）、quit（退出）。
more-moves = 还有更多
you-are-winning = 你处于必胜态
you-are-losing = 对方走对的话，你必败
it-is-drawn = 这是平局
you-can-gain = 从这里起你可以净胜 { $score } 分
hint-with-move = { $state }：走 { $change }
hint-with-basis = { $hint }（{ $basis }）。
cost-points = 损失了 { $cost } 分
threw-away-win = 错失了胜局
threw-away-draw = 错失了平局
better-move = { $loss }；应当走 { $change }
review-line = 复盘：你的第 { $number } 步 { $change } { $loss }。
review-clean = 复盘：你没有失误。
you-win = 你赢了。
computer-wins = 电脑赢了。
game-drawn = 平局。
final-points = 你的得分是 { $yours }，电脑的得分是 { $theirs }。
computer-plays = 电脑走 { $change }。
computer-plays-blind = 电脑走 { $change }。它没能解出这个局面。
game-over = 对局在 { $sum } 结束。{ $result }
position-now = 局面：{ $sum }
nothing-to-undo = 没有可悔的棋。
not-a-move = 这不是一步合法的走法：{ $cause }。可以用 `#N` 从列表中选择。
