# Boards, and games that are played on cells.

## Boards in the rules

BadBoard-NoBoard = `{ $function }` takes a board, which is a list of rows, not { $found }
BadBoard-NoPair = a cell is a pair (row, column), not { $found }
BadBoard-Outside = the cell ({ $row }, { $column }) is outside the board
BadBoard-Ragged =
    the grid `{ $field }` is ragged: row { $row } has { $width ->
        [one] 1 cell
       *[other] { $width } cells
    }, and row 1 has { $wanted }

## Boards in files

BadRows-Ragged =
    line { $line }: the board is ragged: row { $row } has { $width ->
        [one] 1 cell
       *[other] { $width } cells
    }, and row 1 has { $wanted }
BadRows-WrongSize = line { $line }: this gives the size as `{ $stated }`, but the board that follows is { $rows } by { $width }
BadRows-SizeOrRow = line { $line } may give the size of the board, or be its first row
BadRows-WriteOnOneLine = write just the rows on one line, with `|` between them
BadRows-NoRows = a board has no rows
