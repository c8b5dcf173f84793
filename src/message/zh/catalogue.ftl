# The comments of the built-in rules, line for line. The rule files have the English ones.

comments-bash = 巴什博弈：从一堆石子中取 1 到 k 个。
comments-chomp =
    巧克力游戏：吃掉一格及其右上方的所有格子。角上的一格有毒，不能吃。
    局面是从上到下各行的长度。
comments-clobber = Clobber：把自己的一枚棋子走到相邻的对方棋子上，将其吃掉。左方是 x，右方是 o。
comments-cram-grid = 棋盘上的 Cram：在两个空格（.）上放一块骨牌。# 是墙。
comments-cram = Cram：在宽为 w 的棋盘的两个空格（.）上放一块骨牌。棋盘按行连续写出。
comments-dawson = 道森棋：取走一行中的一格，连同它两侧的格子。
comments-dawsons-kayles = 道森开勒司：击倒两个相邻的木瓶。
comments-domineering = 骨牌棋：在两个空格（.）上放一块骨牌，左方竖放，右方横放。# 是墙。
comments-either-end = 两端取数：从一行数的任意一端取走一个，计入自己的得分。总分高者胜。
comments-euclid = 欧几里得的游戏：从较大的数中减去较小的数的倍数。先得到 0 的一方胜。
comments-fibonacci-nim = 斐波那契博弈：每次最多取对方上次所取的两倍；第一步不能取完。
comments-generals-draft =
    三国游戏：与贪心的计算机轮流选武将。你得到己方最高的默契值；计算机若不低于你，也得到它的。
    你是左方。计算机总是选走与你的某位武将默契值最高的自由武将。
comments-green-hackenbush = 删边游戏：删去一条边，与地面（顶点 0）不再连通的部分随之消失。
comments-grundy = 格兰迪游戏：把一堆石子分成大小不同的两堆。
comments-kayles = 开勒司：击倒一个木瓶，或两个相邻的木瓶。
comments-lasker-nim = 拉斯克尼姆：从一堆中取任意多个石子，或把它分成两堆。
comments-misere-nim = 反尼姆游戏：同尼姆游戏，但取走最后一个石子的一方输。
comments-mock-turtles = 假海龟：把一枚正面的硬币翻成反面，并可再翻它左边至多两枚。每个子游戏是一枚正面硬币的位置，从 0 起。
comments-moore-nim = 摩尔尼姆：从 1 到 k 堆中各取任意多个石子。
comments-nim = 尼姆游戏：从一堆中取任意多个石子。
comments-node-kayles = 图上的开勒司：取走无向图的一个顶点，连同它的所有邻点。
comments-ring-coin =
    环上取数：把硬币旁一条边上的数减小，并把硬币移过这条边。
    硬币位于最后一条边与第一条边之间，且有一条边上的数是 0。
comments-ruler = 标尺游戏：翻转连续的一段硬币，最后一枚须从正面翻到反面。每个子游戏是一枚正面硬币的位置，从 1 起。
comments-split-pair = E&D：丢掉一组中的一堆，把另一堆分成非空的两堆。
comments-staircase-nim = 阶梯博弈：把若干石子移到下一级台阶。第一级上的石子不能再动。
comments-subtract-a-square = 减平方数：取走 1、4、9、16 或其他平方数个石子。
comments-subtraction = 减法游戏：每次取走的石子数必须属于集合 S。
comments-take-at-most-half = 取半：至少取一个石子，至多取这一堆的一半。
comments-toads-and-frogs =
    蟾蜍与青蛙：左方的蟾蜍（t）向右走，右方的青蛙（f）向左走。
    每次走到相邻的空格（.），或跳过一只对方的动物落到空格。
comments-token-on-a-graph = 有向图游戏：沿有向图的一条边移动棋子。永不结束算平局。
comments-turning-corners = 二维翻硬币：翻转一个矩形四角的硬币，右下角的一枚须从 H 翻到 T。
comments-turning-turtles = 翻硬币：把一枚硬币从 H 翻到 T，还可以再翻它左边的一枚。
comments-undirected-geography = 无向图地理游戏：沿一条边把棋子移到它没到过的顶点。
comments-wythoff = 威佐夫博弈：从一堆中取任意多个，或从两堆中取同样多个。
comments-P1288 =
    洛谷 P1288。硬币在环上，位于最后一条边与第一条边之间。把硬币旁一条边上的数减小，
    并把硬币移过这条边。无法再走的一方输。
    两个方向上，遇到 0 之前的边数都是偶数时，先手必败。
comments-P1199 =
    洛谷 P1199。你和计算机轮流选武将，双方各派默契值最高的一对比武。
    你是左方。计算机总是选走与你的某位武将默契值最高的自由武将。
    你总是获胜，`score` 是各武将次大默契值中的最大者。n 较小时可由搜索验证，
    证明见教程。
comments-P1290 =
    洛谷 P1290。从较大的数中减去较小的数的倍数。先得到 0 的一方胜。
    两数不等且比值小于黄金比时，先手必败。
comments-P2148 = 洛谷 P2148。石子两堆一组。丢掉一组中的一堆，把另一堆分成两堆。
comments-P1247 = 洛谷 P1247。尼姆游戏。给出第一个有必胜走法的堆的走法，以及走后各堆的石子数。
comments-UVa10368 =
    POJ 2348、HDU 1525 与 UVa 10368。从较大的数中减去较小的数的倍数。
    先得到 0 的一方胜。
    两数不等且比值小于黄金比时，先手必败。
comments-cutcake = 切蛋糕（Cutcake）：沿一条线把蛋糕切开。左方在两列之间切，右方在两行之间切。
comments-hackenbush-stalk =
    一根删边游戏的竹子，从地面往上写：砍掉一条边，它上面的部分也随之消失。
    左方砍蓝边（l），右方砍红边（r），绿边（e）双方都能砍。
comments-col = Col：给一个空顶点（.）涂色，它不能与己方颜色的顶点相邻。左方是 L，右方是 R。
comments-snort = Snort：给一个空顶点（.）涂色，它不能与对方颜色的顶点相邻。左方是 L，右方是 R。
