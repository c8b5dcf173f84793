# Canonical forms, genera, and sums of different games.

## Expressions

the-expression = 表达式
the-cooling = 冷却量
the-heating = 加热量
the-other-value = 用来比较的值
value-unexpected = 这里应当是{ $wanted }，却是 `{ $found }`
value-ends-early = 表达式提前结束，这里应当是{ $wanted }
value-wanted = 一个值
value-wanted-sign = `+`、`-` 或结尾
value-wanted-digits = 数字
value-wanted-separator = `,`、`|` 或 `{ "}" }`
value-wanted-power = ↑ 的幂次至少是 1
value-examples = 值可以写成 `-3/4`、`*2`、`1^*`、`+-1`、`Tiny(2)` 或 `{ "{" }3||2|1{ "}" }`
value-is-loopy = 这表示无休止的对局，而有循环的游戏没有这种值
value-without-bar = 花括号中没有用 `|` 分开左方和右方的选项
value-equal-bars = 这串竖线与另一串一样长，无法确定由哪一串分开双方；请加长其中一串，或加上花括号
value-not-dyadic = 值的分母必须是 2 的幂
value-bad-count = 这里必须是 0 到 { $most } 之间的整数
value-long-number = 一个数最多有 { $most } 位
value-too-nested = 表达式的括号超过了 { $most } 层的限制
value-too-large = 这个值超过了大小限制：选项太多，或层数太深
bad-cooling = 冷却量必须是不小于 0 的数，不能是 { $tax }
expression-has-no-game = --of 不涉及游戏，不能与 --misere、-e 或 -p 同用

## Games that have no value

cycle-has-no-value = 对局可以回到 { $position }，而有循环的游戏没有这种值
scores-have-no-value = { $name } 是计分游戏，其局面没有可以相加的值
endings-have-no-value = { $name } 含有结束整局的行，其局面没有可以相加的值
again-has-no-value = { $name } 中一方可以连走，其局面没有可以相加的值
partisan-has-no-genus = { $name } 是反常规则下的不公平游戏，既没有标准形，也没有亏格
misere-has-genus = 反常规则下的局面有亏格，而没有正常规则下的值
genus-needs-misere = 只有反常规则下的局面才有亏格
genus-has-no-operations = 亏格不能冷却、加热或比较
genus-has-no-thermograph = 反常规则下的局面没有温度图
values-are-no-numbers = 这些值不全是整数，只能输出为 grid、CSV 或 JSON
GaveUp-NoValue = 还没求出值，就{ $stop }；{ $advice }

## Sums of different games

mixed-plays = { $misere } 用反常规则，而 { $normal } 不是，二者之和没有统一的胜负规则
mixed-needs-values = 不同游戏之和靠值来求解；若要搜索，请把它们写成一个游戏，用一个字段区分各子游戏
mixed-has-no-extras = 不同游戏之和不能与 --all-moves、--length、--tree、--graph 或 --batch 同用
game-read-as-position = 这里的 `{ $name }` 被当作局面，而不是游戏
add-with-plus = 要加上这个游戏，请写 `--plus "{ $name } 局面"`
line-of-game = { $name } { $origin }
mixed-move = 走法 { $change } 来自 { $origin }。

## A value and its measures

the-value-is = 值是 { $value }。
genus-is = 亏格（genus）是 { $genus }。
Long-OnlyInJson = 值太长，不在此显示；--json 会给出它。
    .page = 值太长，不在此显示。
Long-Unwritable = 值太长，无法写出。
row-value = 值
row-class = 胜负类
row-order = 比较
row-stops = 停止值
row-mean = 均值
row-temperature = 温度
row-atomic-weight = 原子量
row-birthday = 生日
row-temper = 类型
class-means = { $class }：{ $class ->
    [L] 无论谁先走，左方都胜
    [R] 无论谁先走，右方都胜
    [N] 先手胜
   *[P] 后手胜
}
stands-to = { $relation } { $other }：{ $kind ->
    [less] 对右方更有利
    [greater] 对左方更有利
    [equal] 在任何和中都等价
   *[confused] 二者不可比较
}
both-stops = 左方先走为 { $left }，右方先走为 { $right }
is-tame = 温和（tame）：与其他温和的游戏相加时，它相当于一个尼姆局面
is-wild = 不温和（wild）
both-grundy-values = 正常规则下为 { $normal }，反常规则下为 { $misere }
by-arithmetic = 按定义算出
thermograph = 温度图
thermograph-of = { $value } 的温度图
thermograph-facts = 均值 { $mean }，温度 { $temperature }；{ $basis }
thermograph-needs-picture = 无法把温度图画入 { $path }；文件名必须以 .png 或 .svg 结尾
left-wall = 左方先走
right-wall = 右方先走

## Answers by values

LawWords-ValuesAdd = 每个子游戏都有一个值，这些值可以相加
LawWords-ValuesByLaw = { $law }
LawWords-ReducedForms = 各子游戏先化为最简形式，再搜索它们的和
values-add = 每个子游戏都有一个值，这些值可以相加。
piece-of = { $part } 的第 { $piece } 块
their-sum = 和
value-decides = 值 { $value } { $class ->
    [L] 大于 0，所以无论谁先走，左方都胜。
    [R] 小于 0，所以无论谁先走，右方都胜。
    [N] 与 0 不可比较，所以先手胜。
   *[P] 相当于没有游戏，所以后手胜。
}
estimate-decides = 它们的均值之和是 { $mean }。先走一步最多值 { $temperature }（最高的温度），所以无论谁先走，{ $side }都胜。
move-leaves-value = 走后的值是 { $after }，{ $bound ->
    [least] 不小于
   *[most] 不大于
} 0，所以{ $side }后走能胜。
move-changes-sum = 它把 { $before } 变成 { $after }，和变成 { $total }，{ $bound ->
    [least] 不小于
   *[most] 不大于
} 0，所以{ $side }后走能胜。
move-changes-term = 它把 { $before } 变成 { $after }，{ $side }后走仍然能胜。
values-on-masks = 值：用位掩码算了 { $regions } 个区域，平移和翻转后相同的只算一个
values-by-local-moves = 值：按仍可能走出的走法分出了 { $regions } 个区域
values-by-walk = 值：{ $positions } 个局面的标准形
reduced-by-walk = 值：{ $positions } 个局面的最简形式

## Laws of values

title-values = 值
value-is = 值是数 { $formula }
value-is-fraction = 值是数 { $formula }，其中只有 `//` 取整
no-law-of-values = 没有规律能给出这个值，而这里只允许使用规律
law-of-addend = 局面是一个和，其中一项是 { $fields }；对这一项，{ $law }
law-of-items = 局面是一个和，每个元素是一项（{ $fields }）；对每一项，{ $law }
value-law-where = 当 { $domain } 时，{ $sentence }
values-are-not-proved = 值的规律只在大局面上对照规则检验过，没有证明
machine-reads = 若 { $name } 只含字母 `{ $letters }`，它的值是一个数：从{ $end ->
    [left] 左
   *[right] 右
}端读起，初值为 { $start }，状态为 1，单位为 1{ $states }
machine-state = 。在状态 { $state }，{ $steps }
machine-and = ；
machine-step = 读到 `{ $letter }` 时加上 { $gain } 个单位{ $halvings ->
    [0] { "" }
    [1] ，单位减半
   *[other] ，单位变为四分之一
}，转到状态 { $next }
first-values = 最先出现的值：{ $values }
value-at = { $position } 处为 { $value }
value-separator = ；
