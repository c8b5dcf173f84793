# Games on cells, and how they are taken apart.

LawWords-OnCells = { $reason }
CellWords-Aside = 在这个游戏中，{ $reason }。
CellWords-RunsOfRow = 墙把这一行分成若干连续段，长为 n 的一段相当于 { $code } 中大小为 n 的一堆
CellWords-RunsOfBoard = 墙把棋盘分成若干连续段，长为 n 的一段相当于 { $code } 中大小为 n 的一堆
CellWords-RunsOfItems = 剩下的各项连成若干条链，长为 n 的一条相当于 { $code } 中大小为 n 的一堆
CellWords-RunsOfMoves = 还能走的位置连成若干段，长为 n 的一段相当于 { $code } 中大小为 n 的一堆
CellWords-Periodic = { $runs }，其 SG 值从 { $from } 起以 { $period } 为周期
CellWords-RunValues =
    { $runs }；这里{ $count ->
        [1] 大小为 { $lengths } 的一堆，SG 值是 { $values }
       *[other] 各堆的大小是 { $lengths }，SG 值分别是 { $values }，取异或和
    }
CellWords-Regions = 局面分成若干互不影响的连通块，所以 SG 值是各块的异或和
CellWords-RegionValues = 局面分成若干互不影响的连通块，所以 SG 值是各块的异或和：{ $values }
CellWords-OneRegion = 对局会把局面分成互不影响的连通块，各块的 SG 值取异或和
CellWords-Mirrored = 局面是对称的，每一步都可以用对称的一步来应对
CellWords-MoveToMirrored = 有一步能走到对称的局面，此后每一步都可以用对称的一步来应对
CellWords-Table = 每步只会降低某些高度，所以可能出现的 { $positions } 个局面都能在一张表中算出
CellWords-Cancelled = { $rest }；有 { $pairs } 对相同的连通块互相抵消
CellWords-Coins = 每步翻转一枚正面的硬币和它之前的一些硬币，所以 SG 值是各枚正面硬币单独存在时 SG 值的异或和
