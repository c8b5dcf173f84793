# The text of a proof that is written out, in Markdown.

document-proof = 证明
section-game = 游戏
section-claim = 命题
section-argument = 论证
section-values = SG 值
section-rank = 势函数
section-automaton = 自动机
section-conditions = 条件
section-induction = 归纳证明
section-walnut = 用 Walnut 检验
section-z3 = 用 z3 检验
any-value-of = 任意的 `{ $name }`
at-every-position = 对所有局面：
at-every-position-with = 取 { $params } 时，对所有局面：
period-was-computed =
    每步至多取走 { $longest_move } 个石子，留下的堆总比原来小，所以对局必然结束。
    已算出 g(0) 到 g({ $last })，其中从 n = { $from } 起都有 g(n + { $period }) = g(n)。
period-with-splits = 超出已算出的范围后，分成的两堆中较大的一堆总落在周期段内。给它加上或减去一个周期，n 的分法就与 n 加一个周期的分法一一对应，SG 值相同。只留下一堆的走法也同样对应。于是两者的 mex 相同，其余由归纳法得出（Guy 与 Smith，1956）。
period-without-splits = 超出已算出的范围后，n 的每个后继都落在周期段内，而一个周期之后也有同样的走法。于是两者的 mex 相同，其余由归纳法得出。
values-file = 文件 `values.txt` 列出了每个堆的 SG 值，直到第一个周期结束。
accepted-are-lost = 被接受的集合就是全体必败态
g-is-grundy = g 就是 SG 值
rank-falls = 势函数 `{ $rank }` 每走一步都会减小，所以对局必然结束。
rank-falls-in-order = 势函数 `({ $rank })` 每走一步都按字典序减小，所以对局必然结束。
automaton-legend =
    命题由下面的自动机表示，它读入{ $digits }的各位。
    每个标号依次是 ({ $tracks }) 各自的一位。双圈表示接受，没有箭头则拒绝。
no-violations = 违反每个条件的情形都被构造成了自动机，而它们不接受任何输入。对势函数作归纳可知，{ $conclusion }。
walnut-steps =
    把 `walnut` 中的两个文件夹复制到 Walnut 的目录下，启动 Walnut，输入 `load { $name }.txt;`。
    脚本中的每条 `eval` 依次对应自动机的一个条件，都应当输出 TRUE。各字段依次记作 x0、x1 等。
walnut-tie = 最后一条说明自动机给出的就是 `{ $formula }`。
walnut-without-tie = 公式无法用自动机的进制写出，所以脚本只涉及自动机本身。
z3-steps =
    每个文件寻找某个条件（或它关于某一种走法的部分）的反例。`z3 文件名` 或任何支持 SMT-LIB 的求解器都应当输出 `unsat`。
    没有对应文件的条件，从式子的形式即可看出成立。
column-file = 文件
column-condition = 条件
addends-add =
    每步只改变一个子游戏，且与其他子游戏无关，所以 SG 值是各子游戏 SG 值的异或和（Sprague，1935；Grundy，1939）。
    每个 `addend-k` 文件夹在相应的规则下证明一种子游戏的 SG 值。
zeros-of-values = 它们恰好是 SG 值为 0 的局面，SG 值的证明见 `grundy.md`。
moves-are-known = 取 K = `{ $number }`，走法恰好与下面的游戏相同。
argument-moore =
    每步可以减少 1 到 K 堆（Moore，1910）。如果在每个二进制位上，该位为 1 的堆数都是 K + 1 的倍数，就称局面是*平衡*的。

    在一步所改变的最高位上，只会把 1 变成 0，且变了 1 到 K 个。所以任何走法都会破坏平衡。

    从不平衡的局面出发，由高位到低位依次配平。设已有 m 堆被减小，它们的低位可以任取；其余各堆在这一位上 1 的个数模 K + 1 为 r。
    若 r 为 0，把这 m 堆的这一位都取 0。若 m + r > K，在其中 K + 1 - r 堆取 1，其余取 0。否则把它们都取 0，
    并再把 r 堆的这一位清零，被减小的堆共 m + r <= K 个。

    每步都使石子总数减少，所以对局必然结束。
argument-rook =
    从车所朝向的那个角开始给行和列编号。走到即获胜的格子，对轮到的一方是必败态。走到即输的格子和不合法的格子，都不值得走。
    其他格子是必败态，当且仅当同一行、同一列中它之前都没有必败态。

    于是对行作归纳：每行至多有一个没有标记的必败格，它是第一个“所在列在之前各行都没有必败格”的格子，除非本行中它之前已有带标记的必败格。
    只要各行没有标记、各列没有必败格，这些格子就沿对角线排列，所以可以从一个标记直接扫到下一个。
argument-maximum-nim =
    由规则中的上下界可知 f(0) = 0，且 f(n) - f(n - 1) 总是 0 或 1。对 n 作归纳：n - f(n) 到 n 这些堆的 SG 值恰好取遍 0 到 f(n)，各一次。

    - 若 f(n) = f(n - 1) + 1，n 的后继是 n - 1 - f(n - 1) 到 n - 1，它们的 SG 值取遍 0 到 f(n) - 1，所以 g(n) = f(n)。
    - 若 f(n) = f(n - 1)，后继是上述各堆去掉第一个，即 n - f(n) - 1。缺少的正是它的值，所以 g(n) = g(n - f(n) - 1)。

    两种情况下，结论对 n 也都成立。当 f(n) = min(n, k) 时，即得 g(n) = n % (k + 1)。
argument-fraenkel =
    每步可以从一堆中取任意多个，或从两堆中都取，只要两个取数之差小于 K（Fraenkel，1982）。

    令 x = (2 - K + sqrt(K^2 + 4)) / 2。它是无理数，且 1 / x + 1 / (x + K) = 1。由 Beatty 定理，当 n >= 1 时，
    a(n) = floor(n x) 与 b(n) = a(n) + n K 恰好取遍每个正整数一次。必败态是所有 n >= 0 的数对 (a(n), b(n))，不计顺序。

    每个数只属于一个数对，所以只取一堆不能从一个数对走到另一个。各数对的差是 K 的互不相同的倍数，所以两堆都取也不能。

    任取其他局面 (p, q)，设 p <= q。若 p = b(n)，把 q 减到 a(n)。若 p = a(n) 且 q > b(n)，把 q 减到 b(n)。否则
    p = a(n)，而 m = floor((q - p) / K) 小于 n，两堆都取即可走到 (a(m), b(m))。

    每步都使石子总数减少，所以对局必然结束。
argument-dynamic-nim =
    取走 t 个后，下一步至多取 f(t) 个；由规则可知 f 单调不减。记 g(n) 为面对 n 个石子时能获胜的最小取数，g(0) 为无穷大。
    先手必胜当且仅当取数上限不小于 g(n)，而 g(n) 是满足 f(t) < g(n - t) 的最小的 t。若 g(n) = n，就称 n 为*基*。第一个基是 1。

    设 H 是基，R 是不超过 H 且满足 f(R) >= H 的最小的基。对 r 作归纳，可知当 0 < r < R 时 g(H + r) = g(r)：

    - 取 t < r 个后剩下 H + r - t，而 g(H + r - t) = g(r - t)，所以它在 H + r 时获胜，当且仅当它在 r 时获胜。
    - 若这样的取法都不能获胜，则 r 是小于 R 的基。于是 f(r) < H = g(H)，取 r 个即可获胜。

    同理，面对 H + R 时，取不超过 R 个都不能获胜。取得更多而剩下 m > 0 个时，有
    f(t) >= f(R) >= H > m >= g(m)，同样会输。所以 H + R 是下一个基。若不存在这样的 R，上述归纳对所有 r 都成立，H 就是最后一个基。

    因此，从 n 中反复减去不超过它的最大的基，最后减去的那个就是 g(n)。
argument-listing = 各行 `require` 给出了每个字段的上下界。界内的每个局面都已由穷举搜索解出。
