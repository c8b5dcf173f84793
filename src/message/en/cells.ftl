# Games on cells, and how they are taken apart.

LawWords-OnCells = { $reason }
CellWords-Aside = In this game, { $reason }.

## Runs

CellWords-RunsOfRow = walls cut the row into runs, and a run of n is heap n of { $code }
CellWords-RunsOfBoard = walls cut the board into runs, and a run of n is heap n of { $code }
CellWords-RunsOfItems = the items that are left fall into paths, and a path of n is heap n of { $code }
CellWords-RunsOfMoves = the places that are still open fall into runs, and a run of n is heap n of { $code }
CellWords-Periodic = { $runs }, whose values repeat with period { $period } from heap { $from }
CellWords-RunValues =
    { $runs }; here { $count ->
        [one] heap { $lengths } has the value { $values }
       *[other] the heaps { $lengths } have the values { $values }, which add by xor
    }

## Regions

CellWords-Regions = the position falls into regions that no move joins, so its value is the xor of theirs
CellWords-RegionValues = the position falls into regions that no move joins, so its value is the xor of theirs: { $values }
CellWords-OneRegion = play breaks the position into regions that no move joins, and their values add by xor
CellWords-Mirrored = the position is its own mirror image, and each move can be answered by its image
CellWords-MoveToMirrored = one move leaves a position that is its own mirror image, where each move can be answered by its image
CellWords-Table = a move only lowers some heights, so the { $positions } positions that can follow are valued in one table
CellWords-Cancelled =
    { $rest }; { $pairs ->
        [one] two equal regions cancel
       *[other] { $pairs } pairs of equal regions cancel
    }

## Coins

CellWords-Coins = a move turns over one head and some coins before it, so the value is the xor of the values that the heads have alone
