# What the engines say of their methods.

## Reading text

NotText-UnknownEncoding = this is not text in UTF-8, UTF-16 or GBK; save it as UTF-8
NotText-ControlByte = found the control byte { $byte }, so this is binary data, not text
NotText-LongLine = the line is longer than { $megabytes } MB

## Remarks of the command line

Remark-ScantMemory = note: the system gives this process only about { $megabytes } MB, which is less than the memory limit
Remark-IgnoredKeys =
    warning: input line { $line }: { $count ->
        [one] the key { $keys } is not understood, and is
       *[other] the keys { $keys } are not understood, and are
    } ignored; the keys are params, parts and mover

## The scope of a verdict

VerdictScope-Params = for { $values }
