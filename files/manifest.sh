# shellcheck shell=bash
# A manifest has a line for each file that a unit owns: path, attributes, part and checksum,
# separated by tabs. Attributes are size, time and mode, or a link's target. Inodes are left
# out because NFS and restores change them.

MANIFEST_HEADER='# tensorsmith manifest 1'

# walk ROOT END: for a pipeline. Prints "path TAB attributes END". Byte-code caches are not drift.
walk() {
    # With no TZ, glibc looks at /etc/localtime for every file, which triples the time.
    TZ=UTC0 exec find "$1/" -name __pycache__ -prune \
        -o -type f -printf "%P\t%s %Ts %m$2" \
        -o -type l -printf "%P\t-> %l$2" 2>/dev/null
}

# Lists a tree, with one line for each file.
listing() {
    [[ -d $1 ]] || return 0
    # find fails if somebody else's file goes away as it looks.
    walk "$1" '\0' | tr '\n\0' '?\n' || ((PIPESTATUS[1] == 0))
}

# The same for the paths that it reads, which a `listing` once gave.
listing_again() {
    # shellcheck disable=SC2016
    sed 's,^,./,' | (cd "$1" && TZ=UTC0 xargs -r -d '\n' sh -c 'exec find "$@" -maxdepth 0 \
        -type f -printf "%p\t%s %Ts %m\n" -o -type l -printf "%p\t-> %l\n"' - || true) 2>/dev/null | cut -c 3-
}

# Reads paths below a root, and prints "path TAB TAB checksum" for those that are files.
checksums() {
    (cd "$1" && xargs -r -d '\n' cksum -- || true) 2>/dev/null |
        awk '{ sum = $1; sub(/^[0-9]+ [0-9]+ /, ""); print $0 "\t\t" sum }'
}

# differences ROOT DEEP UNIT...
# Prints "unit TAB part TAB missing|changed|touched TAB path". The units share the root, which is walked once.
# A touched file has another time or mode, and the same content.
differences() (
    local root=$1 deep=$2
    shift 2
    cd "${state:?}" || exit
    local manifests=("${@/%//manifest}") rows
    rows=$({
        listing "$root"
        if [[ $deep == true ]]; then
            awk -F '\t' 'FNR > 1 && $4 != "" { print $1 }' "${manifests[@]}" | checksums "$root"
        fi
    } | awk -F '\t' -v deep="$deep" '
        on_disk { if ($2 != "") attributes[$1] = $2; else sum[$1] = $3; next }
        FNR == 1 { unit = FILENAME; sub(/\/manifest$/, "", unit); next }
        $2 != "" && attributes[$1] == $2 && (deep != "true" || $4 == "" || sum[$1] == $4) { next }
        attributes[$1] == "" { print unit "\t" $3 "\tmissing\t" $1; next }
        deep == "true" && $4 != "" && sum[$1] != $4 { print unit "\t" $3 "\tchanged\t" $1; next }
        {
            same_size = $4 != "" && attributes[$1] !~ /^->/ && attributes[$1] + 0 == $2 + 0
            print unit "\t" $3 "\t" (same_size ? "touched" : "changed") "\t" $1 "\t" $4
        }' on_disk=1 - on_disk=0 "${manifests[@]}")
    [[ -n $rows ]] || exit 0
    {
        printf '%s\n' "$rows" | awk -F '\t' '$3 == "touched" { print $4 }' | checksums "$root"
        printf '%s\n' "$rows"
    } | awk -F '\t' '
        NF == 3 { sum[$1] = $3; next }
        { print $1 "\t" $2 "\t" ($3 == "touched" && sum[$4] != $5 ? "changed" : $3) "\t" $4 }'
)

# write_manifest UNIT ROOT OWNED [listed]
# OWNED lists "path TAB part" for the files just written. Entries for other files and parts are kept.
# `listed` says that a listing gave these paths, which saves a walk.
write_manifest() {
    local manifest=${state:?}/$1/manifest root=$2 owned=$3
    local new=$manifest.new-${token:?}
    [[ -s $owned || ! -s $manifest ]] || return 0
    {
        if [[ -n ${4-} ]]; then cut -f 1 "$owned" | listing_again "$root"; else listing "$root"; fi
        cut -f 1 "$owned" | checksums "$root"
    } | awk -F '\t' '
        source == "owned" { part[$1] = $2; if ($2 != "") replaced[$2] = 1; next }
        source == "old" { if (!($1 in part) && !($3 in replaced)) print; next }
        !($1 in part) { next }
        $2 != "" { attributes[$1] = $2; next }
        { sum[$1] = $3 }
        END {
            for (path in attributes)
                print path "\t" attributes[path] "\t" part[path] "\t" (attributes[path] ~ /^->/ ? "" : sum[path])
        }' source=owned "$owned" source=old <(grep -as '' "$manifest" || echo "$MANIFEST_HEADER") source=disk - >"$new"
    mv -f "$new" "$manifest"
}

# disown_files UNIT OWNED: a file belongs to whoever wrote it last.
disown_files() {
    local manifest=${state:?}/$1/manifest
    [[ -s $2 ]] || return 0
    awk -F '\t' 'taken { path[$1] = 1; next } !($1 in path)' taken=1 "$2" taken=0 "$manifest" >"$manifest.new"
    mv -f "$manifest.new" "$manifest"
}
