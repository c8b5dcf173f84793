## A judge's format

Unposed-NoInput = 规则中没有 `input` 行
Unposed-InputHelp = 请写明评测的输入和输出，例如 `input cases: n` 和 `output "YES" if wins else "NO"`
Unposed-MissingField = 输入没有给出字段 `{ $field }`，它也没有默认值
Unposed-FieldOfParts = 每个子游戏都有自己的 `{ $field }`，所以输出只能通过 `parts` 使用它
Unspelled-Mismatch = `{ $name }` 不能这样读入；请写成 `{ $example }` 的形式
Unspelled-NoFields = 没有剩下的字段可供 `parts` 读入
NoLayout-NestedField = 字段 `{ $field }` 的各项是列表或字符串，没有 `input` 行就无法读入
NoLayout-NotNumbers = `--count-numbers` 要求局面只含整数
    .page = 按数的个数读入，要求局面只含整数
NoLayout-HasInput = 规则中已有 `input` 行，所以 --sum、--layout 和 --words 不适用
    .page = 规则中已有 `input` 行，格式以它为准
BuiltIn-Unknown = 没有 `{ $name }` 的评测格式
BuiltIn-Known = 请给出含 `input` 行的规则文件，或下列题号之一：{ $names }
BuiltIn-Draft =
    计算机总会选走与你的武将默契值最高的那位，所以你永远配不成某位武将的最佳组合。
    先选 { $general } 号武将，计算机会选 { $taken } 号；再选 { $partner } 号，得到默契值 { $score }，这是各武将次大默契值中的最大者。
    更高的组合对其中两位武将来说都是最佳组合。计算机选了其中一位，你就选走另一位。

## Reading an input

BadInput-OnLine = 第 { $line } 行
BadInput-InCase = 第 { $line } 行，第 { $case } 组数据
BadInput-Ends = 还没读到 { $item }，输入就结束了
BadInput-NoNumber = `{ $word }` 不是一个数；这里应当是 { $item }
BadInput-BadLength = { $item } 的个数不能是 { $length }
BadInput-WrongWord = { $item } 应当有 { $length } 个字符，实际却是 `{ $word }`
BadInput-NoVertex = { $item }用到了顶点 { $vertex }，但顶点编号是 { $first } 到 { $last }
BadInput-GoesOn = 最后一组数据之后还有输入，已忽略
BadInput-Count = 数据组数
BadInput-Entry = `{ $name }`
BadInput-Item = { $of } 的第 { $number } 项
BadInput-Edge = { $of } 的第 { $number } 条边
Judged-Part = 第 { $number } 个子游戏
Judged-Case = 第 { $number } 组：
Judged-Outside = 输入超出了数据范围 `{ $limit }`
Judged-Lacks = 输出用到了 `{ $name }`，但这个局面没有这个值
Judged-LargeStart = `start` 局面太大，无法构造
Judged-Conjectured = 有 { $count } 组数据的答案基于猜想

## Stress tests

Mishap-Crashed = 运行时错误（{ $status }）
Mishap-TimedOut = 运行超过 { $seconds } 秒，超时
Mishap-Flooded = 输出超过了 { $megabytes } MB
Tested-Wrote = 已写出 { $count } 个测试点（种子 { $seed }）。
Tested-Passed = 通过了全部 { $count } 个测试点（种子 { $seed }）。
Tested-Shortfall = 更大的局面无法解出，所以测试中的数大致不超过 { $top }，列表也可能偏短。
Tested-Conjectured = 有 { $count } 个测试点的期望输出基于猜想。
Tested-Failed = 对拍失败：{ $reason }（种子 { $seed }）。
Tested-NoTests = 无法生成并解出数据范围内的任何局面
Reason-Wrong = 答案错误
Reason-Saying = { $mishap }，程序的报错是：{ $words }

## Emitted programs

Refusal-Unwritable = `{ $code }` 无法写成程序
Refusal-MixedTypes = 规则中有表达式混用了程序必须区分的类型
Refusal-MixedTypesIn = `{ $code }` 混用了程序必须区分的类型
Refusal-NoSuchValue = 输出用到的某个量，现有的方法都给不出
Refusal-BackwardSlice = 在程序中，反向切片不能带上下界
Refusal-TooLong = 程序会太长
Refusal-Overflow = 其中的数可能超过 128 位；请缩小数据范围，或使用 --lang python
    .page = 其中的数可能超过 128 位；请缩小数据范围，或选择 Python
Refusal-TooSlow = 没有找到覆盖整个数据范围的规律，而搜索会超时；可以试试用 `claim` 行给出公式、缩小数据范围或减少局面数
Refusal-MayCycle = 需要 SG 值，但无法证明对局必然结束
Refusal-NoLawOfSums = 找到的规律不适用于多个子游戏之和
Refusal-NoRecipe = 找到的规律无法写成程序
Refusal-NoZero = 使用 `until zero` 时，每组数据必须以一个数开头
Refusal-NoCases = 找不到满足数据范围的输入
Refusal-GraphArgument = 函数不能以图为参数
Refusal-WideArgument = C++ 函数只接受 ASCII 字符串；请在 `limit` 行中写明会出现的字符
Refusal-Stopped = { $stop }
Unemitted-Whole = 没有生成程序：{ $cause }
Unemitted-WithoutLimits = 没有找到可以写成程序的规律；请给出 `input` 和 `limit` 行，或用 --bound N 生成打表到 N 的程序
    .page = 没有找到可以写成程序的规律；请给出 `input` 和 `limit` 行，或填写打表的上限
Unemitted-NotBasic = 含 `again`、`payoff` 或 `draw if` 的规则只能生成搜索程序；请给出 `input` 和 `limit` 行，或用 --bound N 生成打表到 N 的程序
    .page = 含 `again`、`payoff` 或 `draw if` 的规则只能生成搜索程序；请给出 `input` 和 `limit` 行，或填写打表的上限
Unemitted-BadName = `{ $name }` 不能用作函数名
Unemitted-BadBound = 打表上限不能是负数
Header-Basis = 由 Sprague 生成。依据：{ $basis }。
Header-Proved = 已证明
Header-Conjectured = 猜想，尚未证明。它符合已检验的 { $checked } 个局面
Header-Computed = 按规则直接计算
Header-Stated = 仅 `output` 行，它与对局过程无关
Header-Pattern = 规律：{ $sentence }。
Header-Sum = 局面是若干较简单的游戏之和，SG 值取异或和。
Header-Acyclic = 图中不能有环。
Header-Params = 参数：{ $params }。
Header-Limits = 适用范围：{ $ranges }。
Header-Range = { $name } 属于 { $range }
Header-Length = len({ $name }) 属于 { $range }
