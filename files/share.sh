# shellcheck shell=bash
# Lets a new folder in the store share the files that another one already has. Whatever is shared is read
# and checked first, so damage is never passed on.
# shellcheck disable=SC2154  # job.sh, steps.sh and the step's header set the rest

in_folder() { (cd "$1" && exec xargs -r -d '\n' "${@:2}"); }

# in_parallel FOLDER BATCH COMMAND...: the same for a command that prints nothing.
in_parallel() { in_folder "$1" -P "$((JOBS < 4 ? JOBS : 4))" -n "${@:2}"; }

# clone_files FROM TREE: reads paths. A reflink is best, since a write to one copy leaves the other alone.
clone_files() {
    local list=$scratch/cloning way ways=(--link --sparse=auto) options
    cat >"$list"
    sed -n 's,/[^/]*$,,p' "$list" | sort -u | in_folder "$2" mkdir -p --
    echo trial >"$2/.trial"
    if cp --reflink=always -- "$2/.trial" "$2/.trial-2" 2>/dev/null; then ways=(--reflink=auto); fi
    rm -f -- "$2"/.trial{,-2}
    for way in "${ways[@]}"; do
        options=("$way" -P --parents --remove-destination -t "$2")
        [[ $way == --link ]] || options+=('--preserve=mode,timestamps')
        in_parallel "$1" 1000 cp "${options[@]}" -- <"$list" 2>"$scratch/errors" || continue
        # cp has copied the folders' modes too, which no manifest vouches for.
        [[ $way == --link ]] || find "$2" -type d -exec chmod '=rwx' {} +
        return
    done
    tail -n 5 "$scratch/errors" >&2
    return 1
}

# rows_to_take RECORD ROOT: reads "part TAB path", where no path means the whole part. Prints manifest lines.
rows_to_take() {
    local record
    awk -F '\t' -v OFS='\t' '
        source == "wanted" { if ($2 == "") whole[$1] = 1; else lent[$2] = $1; next }
        NF != 4 { next }
        source == "own" { if ($3 in whole) { taken[$1] = found[$3] = 1; print }; next }
        ($1 in lent) && !taken[$1]++ { $3 = lent[$1]; print }
        END {
            for (part in whole) if (!(part in found)) exit 1
            for (path in lent) if (!(path in taken)) exit 1
        }' source=wanted - source=own "$1/manifest" source=any <(
        records_of "$2" | while IFS= read -r record; do cat -- "$record/manifest" 2>/dev/null || true; done
    )
}

# sound_caches ROOT ROWS: the lines of `note_bytecode` for these files' byte-code, where they still hold.
sound_caches() {
    local record noted=$scratch/noted
    records_of "$1" | while IFS= read -r record; do cat -- "$record/bytecode" 2>/dev/null || true; done >"$noted"
    awk -F '\t' 'rows { taken[$1] = 1; next }
        { source = $1; sub(/\.[^\/]*$/, ".py", source); sub(/__pycache__\//, "", source) }
        source in taken { print $1 }' rows=1 "$2" rows=0 "$noted" | sort -u | checksums "$1" |
        awk -F '\t' 'noted { known[$0] = 1; next } $0 in known' noted=1 "$noted" noted=0 -
}

# note_bytecode UNIT: only what this job compiled is known to be right, and so is worth passing on.
note_bytecode() {
    local folder
    folder=$(<"$state/$1/root")
    find "$folder/" -type f -path '*/__pycache__/*.pyc' -newer "$job/owner" -printf '%P\n' |
        checksums "$folder" >>"$state/$1/bytecode"
}

# refuse_damaged ROOT LIST: a wrong time in the manifests makes every later probe read these files.
refuse_damaged() {
    local record
    records_of "$1" | while IFS= read -r record; do
        [[ -s $record/manifest ]] || continue
        awk -F '\t' -v OFS='\t' 'list { damaged[$0] = 1; next } $1 in damaged { sub(/ [0-9]+ /, " 0 ", $2) } 1' \
            list=1 "$2" list=0 "$record/manifest" >"$record/manifest.new-$token"
        mv -f -- "$record/manifest.new-$token" "$record/manifest"
    done
    fail cannot-share "$1/$(head -n 1 "$2") is damaged, so it is not shared." "Run again, to use the archives."
}

# Reads paths, and prints their hashes as a wheel's RECORD spells them. A 33rd byte ends each on a line's end.
record_hashes() {
    printf %b "$(in_folder "$stage" sha256sum -- | sed -r 's/^\\?(.{64}).*/\100/; s/../\\x&/g' | tr -d '\n')" |
        base64 -w 44 | cut -c 1-43 | tr '+/' '\-_'
}

# relocate OLD_NAME LIST ROWS: the two folders' names have one length, so this is safe in programs too.
# sed writes a new file, which is no longer shared. Adds to LIST whatever else it changes.
relocate() {
    local new=${root##*/} scripts=$scratch/scripts link target
    grep '^bin/' "$2" >"$scripts" || true
    grep -q '\.dist-info/RECORD$' "$scratch/taken" || : >"$scripts"
    record_hashes <"$scripts" >"$scratch/hashes"
    in_parallel "$stage" 20 sed -i "s/$1/$new/g" -- <"$2"
    if [[ -s $scripts ]]; then
        record_hashes <"$scripts" | paste -d / "$scratch/hashes" - | sed 's,.*,/^\\.\\./s/&/,' >"$scratch/edits"
        grep '\.dist-info/RECORD$' "$scratch/taken" | { in_folder "$stage" grep -lFf "$scratch/hashes" -- || true; } |
            tee -a "$2" | in_folder "$stage" sed -i -f "$scratch/edits" --
    fi
    while IFS= read -r link; do
        target=$(readlink -- "$stage/$link")
        ln -sfn -- "${target//$1/$new}" "$stage/$link"
        echo "$link" >>"$2"
    done < <(old=$1 awk -F '\t' '$2 ~ /^-> / && index($2, ENVIRON["old"]) { print $1 }' "$3")
}

# A step takes its shared parts in the process $sharing, while its template unpacks the others.
sharing=''

stand_apart() {
    stage=$stage/shared owned=$scratch/shared-owned displaced=$scratch/shared-displaced
    : >"$displaced"
}

finish_sharing() {
    [[ -z $sharing ]] || wait "$sharing" || exit
    sharing=''
}

# take_over UNIT LINE...: installs parts of another folder's unit here. The lines are for `rows_to_take`.
take_over() {
    local from rows=$scratch/rows taken=$scratch/taken rewritten=$scratch/rewritten similar='' sibling
    local caches=$scratch/caches checking
    from=$(cat -- "$state/$1/root" 2>/dev/null) || true
    if [[ ! -s $state/$1/key ]] || ! printf '%s\n' "${@:2}" | rows_to_take "$state/$1" "$from" >"$rows"; then
        fail cannot-share "$1 has changed since the plan was made." "Run again."
    fi
    awk -F '\t' '$4 != "" { print $1 }' "$rows" >"$taken"
    # With -z, grep is twice as fast on programs.
    in_folder "$from" grep -zslF -- "${from##*/}" <"$taken" >"$rewritten" &
    # Byte-code names its source's folder too, but Python corrects that as it loads it.
    sound_caches "$from" "$rows" >"$caches" &
    checking=$!
    checksums "$from" <"$taken" |
        awk -F '\t' 'disk { sum[$1] = $3; next } $4 != "" && sum[$1] != $4 { print $1 }' disk=1 - disk=0 "$rows" >"$scratch/damaged"
    [[ ! -s $scratch/damaged ]] || refuse_damaged "$from" "$scratch/damaged"
    wait "$checking"

    mkdir -p -- "$stage"
    awk -F '\t' '$4 == "" { print $1 }' "$rows" | cut -f 1 - "$taken" "$caches" | clone_files "$from" "$stage"
    # The probe does not look at byte-code, so nobody is to write into it. Python replaces it by rename.
    cut -f 1 "$caches" | in_folder "$stage" chmod a-w --
    wait
    relocate "${from##*/}" "$rewritten" "$rows"
    cut -f 1,3 "$rows" >"$owned"
    rm -f -- "$scratch/lists/both"
    place
    remove_tree "$stage"

    for sibling in $siblings; do
        if [[ -s $state/$sibling/manifest ]]; then disown_files "$sibling" "$owned"; fi
    done
    # An unchanged file keeps its old line, so that a write since the check above shows as drift.
    cat -- "$scratch/lists/both" >>"$rewritten" 2>/dev/null || true
    : >"$scratch/anew"
    anew=$scratch/anew awk -F '\t' '
        source == "rewritten" { rewritten[$0] = 1; next }
        source == "rows" { if (!($1 in rewritten)) row[$1] = $0; next }
        $1 in row { print row[$1]; next }
        { print > ENVIRON["anew"] }' source=rewritten "$rewritten" source=rows "$rows" source=owned "$owned" >"$scratch/as-before"
    write_manifest "$unit" "$root" "$scratch/anew" listed
    cat -- "$scratch/as-before" >>"$state/$unit/manifest"
    cat -- "$caches" >>"$state/$unit/bytecode"
}

# share_equal TREE: what was unpacked again shares each file that is equal in the folder of the unit $similar.
share_equal() {
    local from alike=$scratch/alike candidates=$scratch/candidates
    from=$(cat -- "$state/$similar/root" 2>/dev/null) && [[ -s $state/$similar/manifest && -d $from ]] || return 0
    awk -F '\t' '
        function size_and_mode(attributes) { sub(/ [0-9]+ /, " ", attributes); return attributes }
        staging { if ($2 !~ /^->/) staged[$1] = size_and_mode($2); next }
        ($1 in staged) && staged[$1] == size_and_mode($2)' staging=1 <(listing "$1") staging=0 "$state/$similar/manifest" >"$alike"
    cut -f 1 "$alike" | listing_again "$from" |
        awk -F '\t' 'alike { recorded[$1] = $2; next } recorded[$1] == $2 { print $1 }' alike=1 "$alike" alike=0 - >"$candidates"
    [[ -s $candidates ]] || return 0
    in_folder "$from" sha256sum -- <"$candidates" >"$scratch/theirs" 2>/dev/null &
    in_folder "$1" sha256sum -- <"$candidates" >"$scratch/ours"
    wait
    sort "$scratch/ours" "$scratch/theirs" | uniq -d | sed -rn 's/^[0-9a-f]{64}  //p' | clone_files "$from" "$1"
}

# Reads paths below $root, and prints "folder TAB path" for each that is one file with another folder's.
sharers() {
    local path folder folders=()
    for folder in "${root%-*}"-*; do
        if [[ $folder == "$prefix"/store/* && $folder != "$root" ]]; then folders+=("$folder"); fi
    done
    while IFS= read -r path; do
        for folder in ${folders[@]+"${folders[@]}"}; do
            if [[ ! -L $root/$path && ! -L $folder/$path && $folder/$path -ef $root/$path ]]; then
                printf '%s\t%s\n' "$folder" "$path"
            fi
        done
    done
}

# mend_sharers LIST: a write to a shared file has reached each of its folders, so its repair does too.
mend_sharers() {
    local folder path record
    while IFS=$'\t' read -r folder path; do
        [[ -f $root/$path && ! $folder/$path -ef $root/$path ]] || continue
        # If this fails, that folder's own probe still finds the damage.
        { ln -f -- "$root/$path" "$folder/$path.new-$token" && mv -fT -- "$folder/$path.new-$token" "$folder/$path"; } || continue
        path=$folder/$path
        forget_bytecode "${path%/*}" "${path##*/}"
    done <"$1"
    cut -f 1 "$1" | sort -u | while IFS= read -r folder; do
        records_of "$folder" | while IFS= read -r record; do
            if [[ -s $record/manifest ]]; then accept_times "${record##*/}" "$folder" "$1"; fi
        done
    done
}
