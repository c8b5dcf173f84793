# The help of the command line, and its complaints. The English is in the grammar's doc comments, and in clap.
# An option is `help-COMMAND-ID`, or `help-any-ID` where it means the same for every command.

help-usage = 用法：{ $usage }
help-commands = 命令：
help-arguments = 参数：
help-options = 选项：
help-common = 所有命令通用的选项：
help-default = （默认：{ $value }）
help-values = （可选：{ $values }）
help-examples =
    GAME 可以是 .game 文件、`sprague games` 中的名字、0.137 这样的八进制代码，或 -e 加规则。

    示例：
      sprague solve nim 3 6 9
      sprague solve 威佐夫 1e18 3 --why
      sprague value domineering "...|..."
      sprague find -e "position n; move n - s for s in [1, 3, 4]"
      sprague check euclid wins --when "moves >= 2"

    退出码：0 已回答，1 命题被否定或答案错误，2 输入有误，3 达到限制而放弃。

about-sprague = 双人博弈谁会赢、怎么走、为什么
about-solve = 给出胜负、SG 值或净胜分，以及一种必胜走法
about-value = 给出局面或表达式的标准形；反常规则下给出亏格（genus）
about-table = 打表：给出若干区间内所有局面的值，可输出文字或图片
about-find = 找规律，并尽可能证明
about-check = 证明一个命题，或找出最小的反例
about-judge = 读入评测输入，写出答案
about-stress = 对拍：找出让你的程序出错的小数据
about-emit = 生成可以直接提交的程序
about-play = 与完美策略对弈
about-serve = 在 127.0.0.1 上打开网页来研究游戏
about-games = 列出内置游戏，或输出某个游戏的规则
about-completions = 输出某种 shell 的补全脚本
about-man = 输出 man 手册
about-help = 显示本帮助，或某个命令的帮助

help-any-help = 显示帮助
help-any-version = 显示版本
help-any-rules = 直接给出规则，代替 GAME
help-any-misere = 加上 `misere` 行：无路可走者获胜
help-any-plus = 加上另一个游戏的局面，如 "nim 3"
help-any-json = 输出 JSON
help-any-time_limit = 每个询问的时间限制，单位为秒（默认：10；`table` 不限）
help-any-fuel = 每个询问的计算量，每秒约 10^9；给出后不再有默认的时间限制
help-any-memory_limit = 内存限制，如 512M 或 2G（默认：4G）
help-any-threads = 线程数，不影响结果（默认：每个核心一个）
help-any-locale = 所有文字的语言（默认：终端中跟随系统，否则为 en）
help-any-verbose = 说明每条规则用了什么方法
help-any-params = 设置参数：k=3、S=[1,3,4] 或 adj=@文件
help-any-edges = 参数中每行两个数的含义：有向边、无向边，或表的一行
help-any-first_vertex = 边表中第一个顶点的编号
help-any-game = 游戏
help-any-mover = 双方走法不同时，谁先走
help-any-sum = 每组数据是子游戏的个数，然后是各子游戏
help-any-count_numbers = 每组开头给出的是共有多少个数（如 P2148），而不是多少个子游戏
help-any-layout = 多组数据的排列：先给组数、只有一组，或读到文件末尾
help-any-words = 胜、负（以及平局）时的输出（默认：First/Second）

help-solve-words = 游戏，然后是局面或 `3 5 + 4 7` 这样的和；`-` 表示从标准输入读取
help-any-by = 允许使用的方法：全部、只用穷举搜索，或只用规律
help-solve-all_moves = 列出所有必胜走法
help-solve-length = 统计胜方求快、败方拖延时的步数
help-solve-graph = 只输出整张博弈图，供 Graphviz 使用
help-solve-why = 解释答案
help-solve-tree = 输出这么多步之内的策略
help-solve-dot = 只输出策略，供 Graphviz 使用
help-solve-batch = 每行读入一个 JSON 询问，每行输出一个答案
help-value-words = 游戏，然后是局面或 `3 + kayles 4` 这样的和；`-` 表示从标准输入读取
help-value-of = 不给游戏，而给出 CGSuite 记法的表达式，如 "{ "{" }3||2|1{ "}" } + ^*"；`-` 表示从标准输入读取
help-value-cool = 把值冷却这么多
help-value-heat = 用这个游戏加热
help-value-compare = 与这个游戏比较大小
help-value-output = 把温度图画入 .png 或 .svg 文件
help-table-words = 游戏，然后每个字段一个区间，如 0..100
help-table-outcomes = 只给出胜负
help-table-of = 改为显示先手得分、对局步数、必胜走法数，或不公平游戏的值（反常规则下为亏格）
help-table-format = 输出格式；不指定时按文件后缀，否则为 grid
help-table-output = 写入文件；后缀为 .png 或 .svg 时画成图
help-table-wrap = 把序列折成每行 N 个
help-table-checkpoint = 计算途中把表存入此文件；文件已存在时从中断处继续
help-table-save_every = 两次保存的间隔，单位为秒（默认：60）
help-find-like = 在与这个局面（或开局）相似的询问中找规律，参数取 -p 给出的值
help-find-proof = 概述证明，并以 Markdown 写入这个文件夹，附带供 z3 或 Walnut 检验的文件
help-find-batch = 每行读入一个 JSON 描述的游戏，每行输出它的规律
help-check-words = 游戏，然后是命题，可以使用 wins、loses、grundy、score 和 moves（默认：规则中的 `claim` 行）
help-check-when = 只检验满足这个前提的局面
help-check-all_params = 命题针对满足 --when 的整数参数的所有取值
help-judge-problem = 含 `input` 行的规则文件，或 P1290 这样的内置题号
help-judge-why = 在标准错误中给出理由和策略
help-emit-judge = GAME 是内置题目，程序使用该题的输入输出格式
help-emit-function = 生成 `Solution` 的一个方法，不含输入输出，适用于力扣
help-emit-lang = 程序的语言
help-emit-bound = 没有规律时，对各字段不超过 N 的局面打表
help-play-words = 游戏，然后是起始局面
help-play-second = 让电脑先走
help-stress-game = 游戏，或题号（使用该题的格式）
help-stress-command = 你的程序
help-stress-seed = 种子相同，生成的数据就相同
help-stress-runs = 测试点的个数
help-stress-timeout = 你的程序每次运行的时间限制，单位为秒
help-stress-save = 把输入和答案写成 1.in、1.out 等文件
help-stress-min = 局面中最小的数
help-stress-max = 局面中最大的数（默认：数据范围的上限，或 10^18）
help-stress-max_length = 列表的最大长度，或子游戏的最大个数（默认：数据范围的上限，或 12）
help-serve-port = 端口；0 表示任选一个空闲的
help-games-name = 游戏的名字
help-completions-shell = shell 的种类

complaint = { $kind ->
        [UnknownArgument] 不认识 `{ $argument }`
        [InvalidSubcommand] 没有 `{ $command }` 这个命令
        [MissingSubcommand] 没有给出命令
        [MissingValue] `{ $argument }` 需要一个值
        [InvalidValue] `{ $argument }` 不能取 `{ $value }`
        [ValueValidation] `{ $argument }` 不能取 `{ $value }`
        [TooManyValues] `{ $argument }` 不接受值 `{ $value }`
        [MissingRequiredArgument] 还需要给出 `{ $argument }`
        [Repeated] `{ $argument }` 只能给出一次
        [ArgumentConflict] `{ $argument }` 不能与 `{ $other }` 同时使用
       *[other] 命令行参数有误
    }
complaint-values = 可选的值有 { $values }
complaint-help = 用 --help 查看用法
