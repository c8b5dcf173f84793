# What the engines and the front ends say.

Technique-Takes = 所有规则：取石子内核，每次处理 { $block } 堆（{ $vectors }）
Technique-TakesAndSplits = 所有规则：取石子内核，每次处理 { $block } 堆，区分稀有值与常见值（{ $vectors }）
Technique-Rays = 所有规则：平铺的表，每条射线维护一个 SG 值集合
Technique-PushedLosses = 所有规则：平铺的表，胜负压成位，从必败态向前递推
Technique-Runs = 所有规则：把值存成 { $runs } 个区间，每次算出一整段
Technique-PlainSearch = 搜索了 { $positions } 个压缩局面，走法由解释器生成
CodeTechnique-Lines = 第 { $line } 行：平铺的表，沿方向 ({ $direction }) 的每条直线维护一个 SG 值集合
CodeTechnique-Windows = 第 { $line } 行：平铺的表，沿方向 ({ $direction }) 的每条直线维护滑动窗口最大值
CodeTechnique-Mirrored = 所有规则：游戏是对称的，表的一半由另一半复制而来
CodeTechnique-Sieve = `{ $name }` 由筛法预处理得到
CodeTechnique-CompiledDef = `{ $name }` 编译成了机器码，耗时较长的调用做了记忆化
CodeTechnique-MoveByMove = 第 { $line } 行：平铺的表，机器码，逐个枚举走法
CodeTechnique-OutcomesFromValues = 所有规则：平铺的 SG 值表
CodeTechnique-TableDeclined = 没有使用平铺的表，因为{ $reason }
CodeTechnique-TableTooLarge = 没有使用平铺的表，因为达到了内存限制
CodeTechnique-Search = 搜索了 { $positions } 个压缩局面，走法由机器码生成
CodeTechnique-SearchDeclined = 搜索了 { $positions } 个压缩局面，走法由解释器生成，因为{ $reason }

Declined-LargeConstant = 有常数超过 64 位
Declined-LongConstant = 有常量列表太长
Declined-TextForPosition = 需要局面的地方出现了字符串
Declined-ListForInteger = 需要整数的地方出现了列表或字符串
Declined-IntegerForList = 需要列表的地方出现了整数
Declined-MixedTypes = 混用了不同类型的值
Declined-OperatorOnLists = 对列表使用了运算符
Declined-AlwaysEmpty = 有列表总是空的
Declined-UnboundVariable = 有变量没有绑定
Declined-UnknownName = 有名字没有值
Declined-NoArguments = 有调用没有参数
Declined-LongRules = 规则太长
Declined-NarrowProcessor = 机器码需要 64 位处理器
Declined-ScantMemory = 系统内存不足
Declined-Freed = 代码已被释放
Declined-FarMoves = 走法会远远超出表的范围
Declined-Cycle = 对局可能循环
Declined-Fails = 表中有局面溢出或出错
Declined-NoPosition = 这不是合法局面
Declined-NestedField = 字段 `{ $name }` 含有列表或字符串
Declined-Recursive = 调用 `{ $name }` 时参数的类型太多
Declined-Builtin = `{ $name }` 没有机器码实现
Declined-Cranelift = Cranelift 出错：{ $error }

NotText-UnknownEncoding = 这不是 UTF-8、UTF-16 或 GBK 编码的文本；请另存为 UTF-8
NotText-ControlByte = 遇到了控制字节 { $byte }，所以这是二进制数据，不是文本
NotText-LongLine = 这一行超过了 { $megabytes } MB

Remark-ScantMemory = 注：系统只给本进程约 { $megabytes } MB 内存，低于设定的内存限制
Remark-IgnoredKeys = 警告：输入的第 { $line } 行：不认识的键 { $keys } 已被忽略；可用的键是 { $known }

VerdictScope-AllParams = 对整数参数的所有取值
VerdictScope-Params = 取 { $values }

automata-too-large = 自动机变得太大
automata-need-binary = 位运算需要二进制，而这个规律用的是别的进制
digits-high-first = { $base ->
        [2] 二
        [3] 三
        [4] 四
       *[other] {" "}{ $base }{" "}
    }进制（高位在前）
digits-low-first = { $base ->
        [2] 二
        [3] 三
        [4] 四
       *[other] {" "}{ $base }{" "}
    }进制（低位在前）
digits-fibonacci = 齐肯多夫表示（位权为斐波那契数 1, 2, 3, 5, 8, ...，高位在前）
digits-pell = 佩尔表示（位权为 1, 2, 5, 12, 29, ...，高位在前）
stop-time = 达到了时间限制
stop-memory = 达到了内存限制
stop-cancelled = 计算被取消
stop-fuel = 达到了计算量限制
score-of-cycle = 对局可能循环，所以得分没有定义
search-is-long = 搜索量太大
too-many-moves = 某个局面的走法太多，无法一一列出
table-needs-integers = 打表要求局面由至多 { $most } 个整数组成
play-can-cycle = 对局可能循环
portable-code = 通用代码

Applied-Line = 第 { $line } 行：{ $trick }
Trick-PrefixSums = 用前缀和代替对列表的一段求和
Trick-JoinedLoops = 直接枚举推导式，不生成列表
Trick-Cases = 对规则分类讨论，每种情况各自枚举
Trick-Equation = 由等式解出循环变量
Trick-Divisors = 解出循环变量，只枚举约数
Trick-Residue = 解出循环变量，只枚举一个同余类
Trick-Bound = 解出循环变量，循环在不等式不再成立处结束
Trick-Hoisted = 与循环无关的部分提到循环之前计算
Trick-EqualParts = 相同的子游戏两两抵消
Trick-EqualQuotients = 整除分块：商相同的除数归为一组

cannot-resume = 无法从 { $path } 继续：{ $reason }
name-another-checkpoint = 该文件保持原样；要从头开始，请换一个文件名
table-resumed = 从 { $path } 继续
table-kept = 已完成的部分存入了 { $path }；再次运行同一命令即可继续
table-not-kept = 警告：这张表靠搜索得到，无法存入检查点
Unusable-Foreign = 它不是检查点文件
Unusable-OtherVersion = 它的格式版本是 { $version }，当前的 Sprague 不认识
Unusable-Damaged = 它已损坏或不完整
Unusable-OtherGame = 它属于另一个游戏：规则、参数或先手不同
Unusable-Unfit = { $misfit }
Misfit-OtherMeasure = 两张表中，一张只有胜负，另一张是数值
Misfit-OtherRanges = 它对应的区间不同，而这种表无法扩大
Misfit-Unsound = 它的内容不可能来自这个游戏的表
