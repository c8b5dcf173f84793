# Answers, patterns and verdicts.

## Why there is no answer

GaveUp-Whole = 搜索了 { $searched } 个局面后{ $cause }，且{ $patterns }；{ $advice }
GaveUp-Unbuilt = 无法构造开局（{ $cause }），且{ $patterns }
GaveUp-NoPattern = 没有找到规律
GaveUp-PatternsUnfinished = 尚未找到规律
GaveUp-PatternsNotSought = 没有去找规律
GaveUp-PatternInDoubt = 小局面的规律在这个局面上不可信
GaveUp-MoreTime = 请增大 --time-limit，或试试更小的局面
    .page = 请试试更小的局面
GaveUp-MoreMemory = 请增大 --memory-limit，或试试更小的局面
    .page = 请试试更小的局面
GaveUp-MoreFuel = 请增大 --fuel，或试试更小的局面
    .page = 请试试更小的局面
GaveUp-Smaller = 请试试更小的局面

Uncounted-TooMany = 区间太大，无法逐个计算；也无法由规律统计，因为{ $obstacle }

Advice-SmallerTable = { $stop }；请增大 --memory-limit，或缩小表的范围
    .page = { $stop }；请缩小表的范围
Advice-LeaveParamsOut = 请用 --when 排除这样的参数
    .page = 请用前提排除这样的参数
Advice-FirstVertex = 请用 --first-vertex 指明
    .page = 请写成邻接表
Advice-Edges = 请指明：--edges directed、--edges undirected 或 --edges rows
    .page = 请写成列表的列表
Advice-Range = `sprague table` 可以解出区间内的所有局面
    .page = 区间内的所有局面可以在表中查看

Worked-OnRelative = 对游戏的简化形式，{ $method }

## Patterns

Note-Proved = { $way }证明，对所有局面成立
Note-ProvedWith = { $way }证明，取 { $params } 时对所有局面成立
Note-ProvedForAll = { $way }证明，对所有局面和任意的 { $params } 成立
Note-Unproved = { $obstacle }
Note-NoProof = 未能证明，因为{ $note }
Note-Lengths = 已对长度为 { $lengths } 的列表证明，其他长度尚未证明
Note-PlainerHere = { $note }；取 { $params } 时，{ $sentence }
Note-Plainer = { $note }；另有猜想：{ $sentence }

Observation-Greatest = 在 { $count } 个局面中，最大值是 { $value }
Observation-Growth = 前 { $first } 个局面中的最大值是 { $early }，{ $count } 个局面中的最大值是 { $value }
Observation-Lost = { $lost ->
        [0] { $count } 个局面中没有必败态
       *[other] { $count } 个局面中有 { $lost } 个必败态（{ $share }%）；最小的几个是 { $first }
    }
Observation-Losses = 最小的几个必败态是 { $field } = { $first }
Observation-LossesByDefault = { $others } 取默认值时，{ $losses }
Observation-Fibonacci = { $losses }：直到 { $last }，它们正是斐波那契数
Observation-NoPeriod = 由前 { $computed } 个值未能证出周期；用 --fuel 和 --time-limit 可以算得更远
    .page = 由前 { $computed } 个值未能证出周期
Observation-NoLaw = 没有规律符合这些小局面，或其中有平局或错误；--like 可以在与你的局面相似的局面中寻找
    .page = 没有规律符合这些小局面，或其中有平局或错误；给出一个局面，可以在与它相似的局面中寻找
Observation-CutOff = 还有方法没试完，就{ $stop }

## Verdicts

Comment-Wins = 先手必胜
Comment-Loses = 先手必败
Comment-Draws = 这是平局
Comment-Grundy = SG 值为 { $value }
Comment-Score = 净胜分为 { $value }
Comment-Moves = 走法数为 { $count }
Comment-Both = { $first }，{ $second }
Comment-ByAutomata = 自动机表明命题在此不成立
Comment-Inconsistent = 命题对 { $position } 及其后继的说法与规则矛盾
Comment-UnlessEndless = { $comment }，除非从那里起对局可以永不结束
Comment-Unproved = { $obstacle }
Comment-OnlyLetters = { $comment }；只试了由字符 { $letters } 组成的字符串
Comment-SmallParams = { $comment }；已用 { $count } 组较小的参数检验
Comment-NeverMet = { $method }；但试过的小局面都不满足前提
Comment-Holding = { $note }；取 { $params }
Comment-NothingTested = 满足前提的局面都无法检验

## Totals, lengths and winning moves

Uncounted-NoPoints = 这个游戏没有 `score` 或 `payoff`，所以没有 `total`
Uncounted-NoLength = 计分游戏没有求快的胜方，所以没有 `length`
Uncounted-NoScore = 后面某个局面的净胜分未知
Uncounted-ManyMoves = 某个局面的走法太多，无法一一比较
Unlisted-ManyMoves = 走法太多，无法一一尝试，也无法由规律解出其中的必胜走法
Unlisted-NoValue = 某一步之后的 SG 值未知
Aside-InPart = { $change }（第 { $part } 个子游戏）
Aside-Again = { $change }，然后再走一步
Aside-Undecided = 平局：双方都无法确保获胜。
Aside-Total = 先手自己得 { $total } 分
Aside-Length = { $length } 步
Aside-NoLength = 步数未知：{ $reason }
Aside-OwnPoints = 双方都走最优时，先手最终得 { $total } 分，对方得 { $theirs } 分。
Aside-Lasts = 若胜方求快、败方拖延，对局共 { Aside-Length }。
Aside-Ended = 第 { $line } 行在这里成立，所以还没人走，对局就结束了。
Aside-Paid = 先手无法再走，于是计入终局得分，先手净胜 { $lead } 分。
Aside-GainsAgain = 这步得 { $points } 分，同一方接着走，还能净胜 { $later } 分，合计 { $score } 分。
Aside-WinsAgain = 走后是 { $sum }，仍由同一方走，并且必胜。
Aside-DrawsAgain = 没有必胜走法，而走完这步后同一方仍能保平。
Aside-StillLoses = 之后仍由同一方面对必败态
Drawn-TooLarge = 博弈图的局面超过了 { $most } 个
Drawn-LeftMoves = 轮到左方
Drawn-RightMoves = 轮到右方
Drawn-Again = 再走一步
Remark-NotTheJudge = 注：输入输出格式由 --sum、--count-numbers、--layout 和 --words 决定；要使用 { $name } 的格式，请加 --judge
    .page = 输入输出格式与 { $name } 不同

one-part-ends-all = 只要有一个子游戏满足它，整局就立即结束
maybe-misere = 如果想让走最后一步的一方输，请改写 `misere`
moves-to-itself = 这一行把 { $position } 走到它自己，所以对局可以永不结束
add-a-guard = 如果不是有意的，请加上条件，例如 `if n > 0`
foreign-position = 某个局面属于另一个游戏
no-table-of-lists = 含列表或字符串的游戏请用 `solve` 或 `find`
range-for-each-field = 打表需要每个字段（{ $fields }）各一个区间，但给出了 { $given } 个
how-to-write-range = 区间写成 `0..20` 的形式，包含两端
empty-range = 区间 { $low }..{ $high } 是空的
smaller-end-first = 请把较小的一端写在前面
unknown = 未知：{ $reason }
