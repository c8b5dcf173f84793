# Answers, patterns and verdicts, as they are laid out and explained.

picture-too-large = 图片最多显示三个字段，第三个字段最多 100 个取值
nothing = 空
many-parts = { $first } + …（共 { $count } 个）
the-start = 开局
rule-line = 第 { $line } 行
by-search = 由穷举搜索算出
basis-computed = 已算出
basis-proved = 已证明
basis-conjectured = 猜想
conjectured-on = 猜想，已检验 { $checked } 个局面
endless-draw = 平局：双方都走最优时，对局永不结束。
equal-points = 平局：双方都走最优时，得分相同。
first-wins = 先手必胜。
second-wins = 后手必胜。
first-wins-as = 先手（{ $side }）必胜。
second-wins-as = 后手（{ $side }）必胜。
left = 左方
right = 右方
outcome-unknown = 胜负未知。
row-position = 局面
row-grundy = SG 值
row-score = 净胜分
row-total = 得分
row-length = 步数
row-move = 走法
row-cycle = 循环
row-basis = 依据
row-reason = 原因
only-conjectured = { $value }（这个值只是猜想）
score-for-first = 先手净胜 { $score }
not-all-moves = 已找到 { $count }；走法太多，无法全部尝试
period = 周期 { $period }，前周期 { $from }
saltus = { $period }，每周期增加 { $saltus }
formula = 公式：{ $formula }
no-pattern = 没有找到规律
title-scores = 得分
title-losing = 必败态
title-grundy = SG 值
title-opening = 开局
title-seen = 观察到的现象：
verdict-proved = 已证明：{ $claim }
verdict-holds = 命题 { $claim } 在 { $checked } 个局面中暂无反例
no-proof-because = 未能证明，因为{ $obstacle }
verdict-refuted = 命题不成立：{ $claim }
verdict-refuted-at = 命题 { $claim } 不成立，反例是 { $position }
the-rest = 其余
xor = 异或
value = SG 值
values-add-by-xor = 每个子游戏都有一个 SG 值。当且仅当它们的异或和为 0 时，先手必败。
value-is-mex = { $position } 的 SG 值是其所有后继 SG 值的 mex，即其中没有出现的最小非负整数。
option-value = 走到 { $option }，SG 值为 { $value }
and-more = 另有 { $count } 个
every-try = 无论怎么走，对方都有应对：
loses-at-once = { $change }，立即输掉
is-met-by = { $change }，对方走 { $reply }
and-so-on = 其余同理
stuck-and-over = 先手无法再走，对局结束。
stuck-and-wins = 先手无法再走，按反常规则获胜。
stuck-and-loses = 先手无法再走，所以必败。
in-this-game = 在这个游戏中，{ $pattern }。
by-proved-pattern = 根据已证明的规律，{ $pattern }。
by-conjectured-pattern = 根据猜想的规律，{ $pattern }。
move-gains = 这步得 { $points } 分，此后双方都走最优时对方的净胜分是 { $theirs }，所以合计净胜分是 { $score }。
move-draws = 没有必胜走法，而走完这步后对方也没有必胜走法。
move-leaves-zero = 走后是 { $sum }，SG 值为 0；对方无论怎么走都会改变 SG 值，于是总有应对。
move-leaves-loss = 走后是 { $sum }，这是对方的必败态。
move-comes-from = 走法 { $change } 来自{ $origin }：
other-moves = 以及其他走法
mover-wins = 先手必胜
mover-loses = 先手必败
a-draw = 平局
first-player = 先手
second-player = 后手
count-of-moves = { $count } 种{ $kind ->
        [best] 最优
        [drawing] 保平
       *[winning] 必胜
    }走法
quantity = { $kind ->
        [outcome] 胜负
        [score] 净胜分
        [total] 得分
        [length] 步数
        [winning] 必胜走法数
       *[grundy] SG 值
    }
picture-heading = { $name }：{ $quantity }，{ $basis }
