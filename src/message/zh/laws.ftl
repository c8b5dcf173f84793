# What a law says, and where it holds.

LawWords-LosesWhen = 先手必败当且仅当 { $condition }
LawWords-AlwaysWins = 先手总是必胜
LawWords-AlwaysLoses = 先手总是必败
LawWords-GrundyIs = SG 值为 { $value }
LawWords-ScoreIs = 净胜分为 { $value }
LawWords-LeadIs = 净胜分的符号为 { $value }
LawWords-OutcomeIs = 记胜为 1、平为 0、负为 -1，则结果为 { $value }
LawWords-AfterOneMove = 走完第一步后，{ $law }
LawWords-Zeros = 先手必败当且仅当 SG 值为 0
LawWords-Repeats = { $what }从 { $name } = { $from } 起以 { $period } 为周期
LawWords-Rising = { $law }，每个周期增加 { $saltus }
LawWords-Exceptions = { $law }；例外是 { $places }
LawWords-ManyExceptions = { $law }；在此之前有 { $count } 处例外
LawWords-RowsRepeat = 在 { $rows } 行的每一行中，{ $what }都沿 { $name } 循环，周期至多为 { $period }
LawWords-AcceptsLost = 先手必败当且仅当 ({ $names }) 被一个 { $states } 状态的自动机接受，它读入{ $digits }的各位
LawWords-AcceptsValue = SG 值是使 ({ $names }, g) 被一个 { $states } 状态的自动机接受的 g，自动机读入{ $digits }的各位
LawWords-AcceptsPower = SG 值是使 ({ $names }, 2^g) 被一个 { $states } 状态的自动机接受的 g，自动机读入{ $digits }的各位
LawWords-Recurrence = 除开头几项外，{ $what }满足 { $equations }
LawWords-MaximumNim = 若 f({ $name }) > f({ $name } - 1)，SG 值 g({ $name }) 等于 f({ $name })，否则等于 g({ $name } - f({ $name }) - 1)，其中 f({ $name }) 是一步最多能取的个数，g(0) = 0
LawWords-OddTokens = SG 值是各个奇数项所在位置上单独一枚棋子的 SG 值的异或和
LawWords-LetterTokens = SG 值是各个 { $letter } 所在位置上单独一枚棋子的 SG 值的异或和
LawWords-Tame = 这个游戏是温和的（反常规则下与尼姆游戏同样处理），在正常规则下，{ $normal }
LawWords-Listed = 全部 { $count } 个局面的值都由搜索给出
LawWords-Sum = { $reason }
LawWords-SumOfLaws = { $reason }；各部分的规律依次是：{ $laws }
LawWords-Kinds = 规则只区分每一项属于 { $items } 中的哪一类，且与顺序无关，所以只有各类的个数起作用
LawWords-DynamicNim = 把 { $name } 贪心地拆成若干个基，若 { $name } 为 0 或 { $limit } 小于最后拆出的基，则先手必败；第一个基是 1，下一个基等于当前的基加上最小的这样一个基：取走它之后，对方能取的个数不少于当前的基
LawWords-Rook = 每行至多有一个未列出的必败格：它是第一个所在列在之前各行都没有必败格的格子，除非它之前已有列出的必败格
LawWords-Balanced = 先手必败当且仅当在每个二进制位上，{ $heaps } 中 1 的个数都是 { $modulus } 的倍数
LawWords-Stretches = 胜负在 { $name } 的一段段长区间上保持不变，对局能到达的每个区间都被整体搜索过
LawWords-Matching = 棋子在无向图上移动且不走回头路，所以先手必胜当且仅当它所在的顶点属于每一个最大匹配
LawWords-Hackenbush = 每步删去一条边，与顶点 { $ground } 不再连通的部分随之消失；所以环上的顶点可以缩成一个，环上每条边的 SG 值为 1，其他每条边使其上方的 SG 值加 1，同一顶点的各分支取异或和
LawWords-Playout = 最优策略是贪心：{ $policy }

Sentence-Plain = { $law }
Sentence-AtTheStart = 开局时，{ $sentence }
Sentence-Provided = { $sentence }，前提是 { $conditions }
Sentence-ForLength = 当列表长度为 { $length } 时，{ $sentence }
Sentence-Counted = { $kinds }；{ $sentence }
Sentence-Paired = 相同的子游戏两两抵消；{ $sentence }
Sentence-WithSide = 轮到左方时记 { $name } = 1，则{ $sentence }
Sentence-WithPhase = 每步开始时记 { $name } = 0，则{ $sentence }
Sentence-WithFixed = 当 { $conditions } 时，{ $sentence }

## Pieces of sentences

Phrase-parts = 各子游戏的 { $a }
Phrase-items-apart = 每步只涉及 { $a } 的一项，所以 SG 值是各个 { $b } 单独存在时 SG 值的异或和
Phrase-groups-apart = 每步只涉及 { $a } 之一，所以 SG 值是它们各自 SG 值的异或和
Phrase-and = { $a } 且 { $b }
Phrase-either = { $a }，或 { $b }
Phrase-same = 以下两条同时成立或同时不成立：{ $a }；{ $b }
Phrase-choice = 若 { $a }，则 { $b }；否则 { $c }
Phrase-grouped = （{ $a }）
Phrase-equation = { $a } = { $b }
Phrase-outcomes = 胜负
Phrase-grundy-values = SG 值
Phrase-scores = 净胜分
Phrase-like-these = 这个局面就是整局游戏
Phrase-left-moves = 轮到左方
Phrase-right-moves = 轮到右方
Phrase-is-tree = { $a } 是一棵树
Phrase-is-graph = { $a } 是一张图
Phrase-is-acyclic = { $a } 中没有环
Phrase-is-sorted = { $a } 有序
Phrase-is-distinct = { $a } 的各项互不相同
Phrase-is-rectangular = { $a } 的各行等长

## Ways of playing

Phrase-place = 它在规则中的次序
Phrase-points = 它的得分
Phrase-key-greatest = { $a } 最大
Phrase-key-least = { $a } 最小
Phrase-key-odd = { $a } 为奇数（如果有）
Phrase-key-even = { $a } 为偶数（如果有）
Phrase-key-then = { $a }，其次 { $b }
Phrase-first-move = 规则给出的第一种走法
Phrase-keyed-move = 使 { $a }的走法
Phrase-both-take = 双方都选{ $a }
Phrase-each-takes = 左方选{ $a }，右方选{ $b }
