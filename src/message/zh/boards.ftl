# Boards, and games that are played on cells.

BadBoard-NoBoard = `{ $function }` 需要一个棋盘，即各行组成的列表，而不是{ $found }
BadBoard-NoPair = 格子是一个 (行, 列) 数对，而不是 { $found }
BadBoard-Outside = 格子 ({ $row }, { $column }) 在棋盘之外
BadBoard-Ragged = 棋盘 `{ $field }` 各行长短不一：第 { $row } 行有 { $width } 格，而第 1 行有 { $wanted } 格
BadRows-Ragged = 第 { $line } 行：棋盘各行长短不一：棋盘的第 { $row } 行有 { $width } 格，而第 1 行有 { $wanted } 格
BadRows-WrongSize = 第 { $line } 行：这里给出的大小是 `{ $stated }`，但后面的棋盘是 { $rows } 行 { $width } 列
BadRows-SizeOrRow = 第 { $line } 行可能是棋盘的大小，也可能是棋盘的第一行
BadRows-WriteOnOneLine = 请只把各行写在一行里，用 `|` 隔开
BadRows-NoRows = 棋盘一行也没有
