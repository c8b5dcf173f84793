# Proofs, and why there is none.

Obstacle-Stopped = 证明完成之前{ $stop }
Obstacle-NotBasic = 只能证明不含 `again`、`payoff` 和 `draw if` 的规则的命题
Obstacle-Partisan = 双方的走法不同
Obstacle-Scoring = 这是计分游戏
Obstacle-NotNumeric = 局面含有列表或字符串
Obstacle-ManyFields = 局面超过五个字段（可为负的字段算两个）
Obstacle-NoRank = 没有找到能说明对局必然结束的势函数
Obstacle-NoGrundy = 这个游戏没有 SG 值
Obstacle-SplitsNeedValues = 规则会分出多个子游戏，这需要 SG 值本身
Obstacle-LargeAutomata = 自动机变得太大
Obstacle-NeedsBinary = 位运算需要二进制，而这个规律用的是别的进制
Obstacle-NoAutomaton = 这类规律无法用自动机表示
Obstacle-LongPeriod = 周期太长，自动机无法处理
Obstacle-FormulaUndefined = 公式在某个局面下没有值
Obstacle-ClaimUndefined = 命题在某个局面下没有值
Obstacle-NoProvedPattern = 这个游戏的规律都未能证明
Obstacle-AboutOpenings = 证明要固定参数，而这个规律说的正是参数
Obstacle-AboutSums = 证明针对单个子游戏，而这个规律说的是它们的和
Obstacle-FailsOutsideDomain = 证明需要适用于所有局面的规律，而这个规律的适用范围较窄
Obstacle-NoFormula = 这个规律没有公式
Obstacle-OnlyLead = 由每步之后谁领先，推不出之前谁领先
Obstacle-NotInductive = 没有简单的条件能保证对局不走到规律不适用的局面
Obstacle-DoesNotFollow = 未能由已证明的结论推出它
Obstacle-Mistranslated = 证明器对规则的理解没有通过自检
Obstacle-LargeTerms = 证明器中的数或式子变得太大
Obstacle-Open = 这一步未能证出：“{ $obligation }”
Obstacle-OnlyLengths = 只对长度为 { $lengths } 的列表证出，其他长度没有
Obstacle-InRules = 第 { $line } 行{ $construct }
Obstacle-InFormula = 公式{ $construct }

Construct-Product = 把两个变量相乘
Construct-VariableDivisor = 以变量为除数
Construct-VariableExponent = 在乘方或移位中含有变量
Construct-List = 使用了列表
Construct-ListLoop = 循环的对象不是区间
Construct-ListTarget = 把走后的局面构造成列表
Construct-Call = 调用了 `{ $name }`
Construct-Recursion = 调用了递归的 `{ $name }`
Construct-Mover = 用到了轮到谁走
Construct-Moves = 统计了走法数
Construct-Outcome = 用到了胜负
Construct-GrundyValue = 对 SG 值的用法超出了已证明的自动机的范围
Construct-MixedLogarithm = 把对数与不是对数的数相比较
Construct-ManyCases = 的分类情形太多
Construct-MayFail = 在某个局面下可能出错
Construct-HugeNumber = 含有超过 127 位的数
Construct-LongList = 写出了很长的列表
Construct-NestedLists = 使用了列表的列表或字符串的列表
Construct-NestedLoops = 用两层循环构造列表
Construct-MixedTypes = 混用了数、列表和字符串
Construct-Substring = 比较或替换了不止一个字符
Construct-Order = 依赖筛选或排序后列表的顺序
Construct-Repetition = 重复了含多项的列表
Construct-VariableStep = 含有步长不固定的切片
Construct-Split = 给出的是胜负或得分，它们在 `split` 之后不能相加

Obligation-RankFalls = 每一步都使势函数减小，且只要还能走，势函数就非负。
Obligation-NoMoveWithin = 从规律所说的必败态出发，任何一步都走不到必败态。
Obligation-MoveIntoSet = 其余局面要么已经获胜，要么能一步走到规律所说的必败态。
Obligation-StuckIsWon = 在反常规则下，无法再走的局面都不是规律所说的必败态。
Obligation-EndingsAgree = 由 `last mover` 行结束的局面，其胜负与该行一致。
Obligation-HasValue = 每个局面都有值。
Obligation-OneValue = 没有局面有两个值。
Obligation-ValueChanges = 任何一步都会改变这个值。
Obligation-SmallerReached = 每个更小的值都有一步能走到。
Obligation-Defined = 规则和公式都不会出错。
Obligation-DomainKept = 每一步都保持前提成立。
Obligation-NoBetterMove = 任何一步的得分都不超过公式给出的值。
Obligation-BestMoveExists = 有一步恰好得到公式给出的值；无法再走时这个值为 0。
Obligation-MovesAreKnown = 规则中的每种走法都是已知游戏的走法。
Obligation-KnownAreMoves = 已知游戏的每种走法都是规则中的走法。

Way-Induction = 用归纳法
Way-Periodicity = 由前 { $computed } 个值和周期性定理
Way-Automata = 用{ $digits }上的自动机
Way-MaximumNim = 用归纳法（同“最大取数尼姆”）
Way-DynamicNim = 对石子数作归纳
Way-Rook = 对行作归纳
Way-MooreNim = 由 Moore 定理
Way-Fraenkel = 由 Fraenkel 关于广义威佐夫博弈的定理
Way-Symbolically = 用算术推导
Way-Listing = 逐一列举全部 { $count } 个局面
Way-Sum = 拆成子游戏之和，各子游戏分别{ $ways }
Way-Decided = 用自动机
Way-FromPattern = 由游戏的规律推出，而规律本身是{ $way }证明的

## The moves that a proof names

MoveWords-Line = 第 { $line } 行
MoveWords-With = 第 { $line } 行，取 { $picks }
MoveWords-Where = { $words }，其中 { $legends }

Pick-Value = { $name } = { $value }
Pick-Place = { $name } 为位置 { $place } 上的项
Pick-List = { $name } = { $legend }

Legend-Deciding = place 是决定 { $of } 的那一项的位置
Legend-Positive = place 是使 { $of } 增大的某一项的位置
Legend-Lowerable = place 是 { $of } 中某一项的位置，该项在需要改变的最高位上为 1
Legend-Unlike = place 是 { $of } 中某一项的位置，该项不等于这个异或和
Legend-Term = term(i) 是位置 i 对 { $of } 的贡献
Legend-FirstItems =
    把{ $which ->
        [counted] 计入
       *[uncounted] 未计入
    } { $of } 的前 { $count } 项改为 { $value } 后的列表
Legend-Target = 要走到的局面

## A proof in a few sentences

Reasoning-Title = 归纳证明：
Reasoning-Endings = 在由 `last mover` 行结束的局面上，规律与该行一致。
Reasoning-LeavesLost = 从必败态出发，任何一步都走不到必败态。
Reasoning-ChangesValue = 任何一步都会改变 SG 值。
Reasoning-ScoresNoMore = 任何一步的得分减去留给对方的净胜分，都不会更多。
Reasoning-WouldNeed = 第 { $line } 行若要做到，须有 `{ $formula }`，但这不可能。
Reasoning-NeverLost = 第 { $line } 行走到 `{ $position }`，它不可能符合规律。
Reasoning-Leaves = 第 { $line } 行走后是 `{ $formula }`。
Reasoning-Wins =
    { $count ->
        [0] 其他局面都无法再走。
        [1] 从其他任何局面出发，下面这步都能走到必败态：
       *[other] 从其他任何局面出发，下列走法之一能走到必败态：
    }
Reasoning-WinsOrIsStuck =
    每个必败态都还能走。{ $count ->
        [0] 其他局面都无法再走。
        [1] 从其他任何还能走的局面出发，下面这步都能走到必败态：
       *[other] 从其他任何还能走的局面出发，下列走法之一能走到必败态：
    }
Reasoning-Reaches =
    { $count ->
        [0] 没有更小的值需要走到。
        [1] 下面这步能走到任何更小的值 { $value }：
       *[other] 对每个更小的值 { $value }，下列走法中总有一种能走到它：
    }
Reasoning-Scores =
    { $count ->
        [0] 无法再走，净胜分为 0。
        [1] 下面这步恰好达到这个值；无法再走时净胜分为 0：
       *[other] 下列走法之一恰好达到这个值；无法再走时净胜分为 0：
    }
Reasoning-Move = { $words }
Reasoning-Falls = 每一步都使 `{ $measure }` 减小，而它不能无限减小，所以对局必然结束。
Reasoning-FallsInOrder = 每一步都使 `{ $measures }` 之一减小，且不增大排在它前面的；它们都不能无限减小，所以对局必然结束。
Reasoning-NoMoves = 对局立即结束，或在第一步后结束。
proof-is = 这是{ $way }证明的。
proof-is-elsewhere = 这是{ $way }证明的；`find --proof 文件夹` 可以写出完整的证明。
    .page = 这是{ $way }证明的。
