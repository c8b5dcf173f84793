# What the commands say of their files, options and runs.

choose-another-port = choose another with --port
bad-words = write two different answers with a slash between, as in YES/NO
bad-seconds = write a number of seconds above 0
bad-count = write a number from 0 to 2^63 - 1
bad-size = write a size with its unit, such as 512M or 2G
no-game = no game was given
name-a-game = name a file or a game from `sprague games`, or give the rules with -e
param-without-equals = `-p { $param }` has no `=`
write-param-like = write it like `-p k=3`
file-is-empty = { $path } is empty
write-empty-param = if that is meant, write `-p { $name }=`
read-param-file = to read the file, write `-p { $name }=@{ $value }`
rules-and-game = both -e and the game `{ $name }` were given
input-without-position = standard input holds no position
count-read-as-position = the { $count } on the first line is read as part of the position, and not as a count
leave-count-out = if it is a count, leave it out
cannot-read = cannot read { $name }: { $error }
file-too-long = { $name } passes the limit of { $megabytes } MB
standard-input = standard input
no-such-folder = cannot write { $path }: there is no folder { $folder }
cannot-write = cannot write { $path }: { $error }
cannot-make-folder = cannot make the folder { $folder }: { $error }
cannot-read-input = cannot read standard input: { $error }
cannot-write-output = cannot write the output: { $error }
no-proof-written = nothing was proved, so no proof was written
proof-written = the proof is in { $folder }
batch-with-position = `--batch` reads its positions from standard input
no-program = no program was given
where-program-goes = put it after `--`, as in `sprague stress P1290 -- ./a.out`, or use --save
min-above-max = --min is greater than --max
expected-by-conjecture = expected (this rests on a conjecture)
cannot-run = cannot run `{ $program }`: { $error }
table-from-pattern = note: this table comes from a pattern, which is { $basis }
cannot-draw-as = a table cannot be drawn as .{ $ending }
picture-endings = use .png or .svg
cannot-serve = cannot serve on port { $port }: { $error }
progress-count = { $done } positions, { $elapsed }
progress-share = { $done } of { $total } positions
excerpt-input = input
excerpt-expected = expected
excerpt-actual = actual
exit-status = exit status: { $code }
ended-by-signal = signal: { $signal }
system-error = { $words }
