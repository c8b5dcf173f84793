# What the commands say of their files, options and runs.

choose-another-port = 请用 --port 换一个端口
bad-words = 请写两个不同的答案，用斜线隔开，例如 YES/NO
bad-seconds = 请写一个大于 0 的秒数
bad-count = 请写一个 0 到 2^63 - 1 之间的数
bad-size = 请写带单位的大小，例如 512M 或 2G
no-game = 没有给出游戏
name-a-game = 请给出一个文件或 `sprague games` 中的游戏，或用 -e 直接给出规则
param-without-equals = `-p { $param }` 中没有 `=`
write-param-like = 请写成 `-p k=3` 的形式
file-is-empty = { $path } 是空的
write-empty-param = 如果确实要空值，请写 `-p { $name }=`
read-param-file = 要读取这个文件，请写 `-p { $name }=@{ $value }`
rules-and-game = 同时给出了 -e 和游戏 `{ $name }`
input-without-position = 标准输入中没有局面
count-read-as-position = 第一行的 { $count } 被当作局面的一部分，而不是个数
leave-count-out = 如果它是个数，请去掉它
cannot-read = 无法读取 { $name }：{ $error }
file-too-long = { $name } 超过了 { $megabytes } MB 的上限
standard-input = 标准输入
no-such-folder = 无法写入 { $path }：文件夹 { $folder } 不存在
cannot-write = 无法写入 { $path }：{ $error }
cannot-make-folder = 无法创建文件夹 { $folder }：{ $error }
cannot-read-input = 无法读取标准输入：{ $error }
cannot-write-output = 无法写出结果：{ $error }
no-proof-written = 没有证明出任何结论，所以没有写出证明
proof-written = 证明已写入 { $folder }
batch-with-position = `--batch` 从标准输入读取局面
no-program = 没有给出程序
where-program-goes = 请把它写在 `--` 之后，例如 `sprague stress P1290 -- ./a.out`，或使用 --save
min-above-max = --min 大于 --max
expected-by-conjecture = 期望输出（基于猜想）
cannot-run = 无法运行 `{ $program }`：{ $error }
table-from-pattern = 注：这张表由规律得出（{ $basis }）
cannot-draw-as = 表格不能画成 .{ $ending }
picture-endings = 请使用 .png 或 .svg
cannot-serve = 无法在端口 { $port } 上提供服务：{ $error }
progress-count = { $done } 个局面，{ $elapsed }
progress-share = { $done } / { $total } 个局面
excerpt-input = 输入
excerpt-expected = 期望输出
excerpt-actual = 实际输出
exit-status = 退出码 { $code }
ended-by-signal = 信号 { $signal }
system-error = { $kind ->
        [NotFound] 找不到文件或目录
        [PermissionDenied] 没有权限
        [IsADirectory] 这是一个文件夹
        [NotADirectory] 路径中有一段不是文件夹
        [AlreadyExists] 文件已存在
        [StorageFull] 磁盘已满
        [ReadOnlyFilesystem] 文件系统是只读的
        [AddrInUse] 端口已被占用
        [Interrupted] 已中断
       *[other] 系统错误（{ $words }）
    }
