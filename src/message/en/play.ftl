# A game against the computer.

Illegal-NotListed = the list has no such move
Illegal-NoMove = no legal move leads from { $from } to { $to }
Illegal-NoPart = no part is { $from }
Final-Points = Your score is { $yours }, and the computer's is { $theirs }.
