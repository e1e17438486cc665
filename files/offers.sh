# shellcheck shell=bash
# What this machine offers to compiled code.

# The names that the loader finds by itself. Its cache can name a file that is gone.
system_libraries() {
    local folders=(/usr/lib64 /usr/lib/"$HOSTTYPE"-linux-gnu) elsewhere
    [[ /lib/$HOSTTYPE-linux-gnu -ef ${folders[1]} ]] || folders+=(/lib/"$HOSTTYPE"-linux-gnu)
    mapfile -t elsewhere < <(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null |
        awk -v usual="=> (/usr/lib64|(/usr)?/lib/$HOSTTYPE-linux-gnu)/[^/]*[.]so[^/]*\$" '
            /\(libc6,(x86-64|AArch64)/ && $0 !~ usual { sub(/.* => /, ""); print }')
    find -L "${folders[@]}" ${elsewhere[@]+"${elsewhere[@]}"} -maxdepth 1 -name '*.so*' -type f -printf '%f\n' 2>/dev/null || true
}

# The CPU's flags that a compiler can make code depend on.
instruction_sets() {
    awk '/^(flags|Features)/ {
        for (i = 3; i <= NF; i++)
            if ($i ~ /^(pni|s?sse|avx|amx|fma|bmi|f16c|popcnt|abm|movbe|adx|v?aes|v?pclmul|sha|gfni|xop|tbm)/ ||
                $i ~ /^(asimd|sve|atomics|crc32|pmull|fphp|lrcpc|i8mm|bf16)/) print $i
        exit
    }' /proc/cpuinfo
}
