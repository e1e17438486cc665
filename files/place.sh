# shellcheck shell=bash
# Brings $root in line with a staged tree while programs run from it. A sound file is never taken away,
# a wrong one is replaced by rename, and what we did not write is kept.
# shellcheck disable=SC2154  # job.sh, steps.sh and the step's header set the rest

# Puts modes back, and accepts the new time of each file whose content is the same.
restore_attributes() {
    local manifest=$state/$unit/manifest mode
    [[ -d $root && -s $manifest ]] || return 0
    find "$root/" -type d ! -perm -500 -exec chmod u+rwx {} \; 2>/dev/null || true
    listing "$root" | awk -F '\t' '
        on_disk { now[$1] = $2; next }
        $4 != "" && split(now[$1], is, " ") == 3 && split($2, was, " ") && is[1] == was[1] && is[3] != was[3] {
            print was[3] "\t" $1
        }' on_disk=1 - on_disk=0 "$manifest" >"$scratch/modes"
    cut -f 1 "$scratch/modes" | sort -u | while read -r mode; do
        # A file of another account cannot be changed, only replaced.
        sed -n "s/^$mode\t//p" "$scratch/modes" | (cd "$root" && xargs -r -d '\n' chmod "$mode" --) || true
    done
    accept_times "$unit" "$root"
    sharers <"$scratch/touched" >"$scratch/sharers"
    mend_sharers "$scratch/sharers"
}

# accept_times UNIT ROOT [SHARERS]: of all files, or only of those that `sharers` listed for this root.
accept_times() {
    local manifest=$state/$1/manifest
    # Listed before the contents are compared, so that a later write still shows as drift.
    listing "$2" >"$scratch/now"
    differences "$2" false "$1" | folder=$2 awk -F '\t' -v some="${3:+1}" '
        sharers { if ($1 == ENVIRON["folder"]) shared[$2] = 1; next }
        $3 == "touched" && (!some || $4 in shared) { print $4 }' sharers=1 "${3-/dev/null}" sharers=0 - >"$scratch/touched"
    [[ -s $scratch/touched ]] || return 0
    awk -F '\t' -v OFS='\t' '
        source == "touched" { same[$0] = 1; next }
        source == "disk" { if ($1 in same) now[$1] = $2; next }
        $1 in now { $2 = now[$1] }
        { print }' source=touched "$scratch/touched" source=disk "$scratch/now" source=manifest "$manifest" >"$manifest.new-$token"
    flush "$manifest.new-$token"
    mv -f -- "$manifest.new-$token" "$manifest"
}

# compare_tree TREE: prints "verb TAB path" for all that `place` has to do.
#   own     goes into the manifest     clear  is in the way of a file or a folder
#   forget  leaves the manifest        keep   is not ours, and is about to be replaced or dropped
#   put     is renamed into place      drop   belongs to a version that this one replaces
compare_tree() {
    local lists=$scratch/lists layer
    mkdir -p -- "$lists"
    listing "$root" >"$lists/disk"
    listing "$1" >"$lists/staged"
    { find "$root/" -mindepth 1 -type d -printf '%P\0' 2>/dev/null || true; } | tr '\n\0' '?\n' >"$lists/folders"
    cut -f 1 "$lists/staged" "$displaced" |
        awk -F '\t' 'disk { if ($2 !~ /^->/) file[$1] = 1; next } $1 in file' disk=1 "$lists/disk" disk=0 - >"$lists/both"
    checksums "$root" <"$lists/both" >>"$lists/disk"
    checksums "$1" <"$lists/both" >>"$lists/staged"
    all_written >"$lists/written"
    cat -- "$state/$unit/manifest" >"$lists/own" 2>/dev/null || true
    for layer in $later_layers; do cat -- "$state/$layer/manifest" 2>/dev/null || true; done >"$lists/later"
    for layer in $siblings; do cat -- "$state/$layer/manifest" 2>/dev/null || true; done >"$lists/siblings"
    (cd "$lists" && awk -F '\t' -v OFS='\t' -v action="$action" '
        function content(attributes, sum) { return attributes ~ /^->/ ? attributes : (attributes + 0) " " sum }
        function mode(attributes) { sub(/.* /, "", attributes); return attributes }
        function have(path) { return content(disk[path], disk_sum[path]) }
        function keep(path) { if (!((path, have(path)) in written)) print "keep", path }
        function of_another_part(path) { return (path in own) && own_part[path] != "" && !(own_part[path] in parts) }
        # As when all parts are unpacked together, the first name wins. A repair leaves the file with its owner.
        function yields(path) { return of_another_part(path) && (action != "install" || own_part[path] "" < part[path] "") }
        # The first folder on the way to a path that is not there, or else the path.
        function first_absent(path,    names, count, i, at) {
            count = split(path, names, "/")
            for (at = names[i = 1]; i < count && (at in folder); at = at "/" names[++i]);
            return at
        }
        function is_cleared(path) {
            do if (path in cleared) return 1; while (sub(/\/[^\/]*$/, "", path))
            return 0
        }
        FILENAME == "disk" { if ($2 != "") disk[$1] = $2; else disk_sum[$1] = $3; next }
        FILENAME == "staged" { if ($2 != "") staged[$1] = $2; else staged_sum[$1] = $3; next }
        FILENAME == "folders" { folder[$0] = 1; next }
        FILENAME == "written" { written[$1, content($2, $4)] = 1; next }
        FILENAME == "own" { if (NF > 1) { own[$1] = content($2, $4); own_part[$1] = $3 }; next }
        FILENAME == "later" { later[$1] = 1; next }
        FILENAME == "siblings" { sibling[$1] = 1; next }
        source == "parts" { part[$1] = $2; parts[$2] = in_parts = 1; next }
        { displaced[$0] = 1 }
        END {
            for (path in staged) {
                if ((path in disk) && ((path in later) || yields(path))) continue
                print "own", path, part[path]
                if (!(path in disk)) {
                    at = first_absent(path)
                    if (at in put) continue
                    put[at] = 1
                    if ((at in disk) || (at in folder)) { print "clear", at; cleared[at] = 1 }
                    print "put", at
                    continue
                }
                # An installer writes the date into some files, so for a tree the manifest decides first.
                if (!in_parts && (path in own) && own[path] == have(path)) continue
                if (have(path) != content(staged[path], staged_sum[path])) keep(path)
                else if (mode(disk[path]) == mode(staged[path])) continue
                print "put", path
            }
            for (path in displaced) {
                if (!(path in disk) || (path in staged) || (path in sibling)) continue
                if (of_another_part(path) || is_cleared(path)) continue
                keep(path)
                print "drop", path
            }
            if (!in_parts) for (path in own) if (!(path in staged)) print "forget", path
        }' disk staged folders written own later siblings source=parts "$owned" source=displaced "$displaced")
}

planned() { sed -n "s/^$1\t//p" "$scratch/plan"; }

# by_folder COMMAND: reads paths below $root, and calls COMMAND FOLDER NAME... for each folder.
# One program for each file would leave a package half replaced for seconds.
by_folder() {
    local folder name current='' names=()
    while IFS=$'\t' read -r folder name; do
        if [[ -n $current && ($folder != "$current" || ${#names[@]} == 500) ]]; then
            "$1" "$root${current#.}" "${names[@]}"
            names=()
        fi
        current=$folder
        names+=("$name")
    done < <(sed -r 's,^,./,; s,/([^/]*)$,\t\1,' | sort)
    [[ -z $current ]] || "$1" "$root${current#.}" "${names[@]}"
}

# Python trusts a cache whose source has the same size and time, and a restored source can have both.
forget_bytecode() {
    local name caches=()
    [[ -d $1/__pycache__ ]] || return 0
    for name in "${@:2}"; do
        if [[ $name == *.py ]]; then caches+=("$1/__pycache__/${name%.py}".*.pyc); fi
    done
    ((${#caches[@]} == 0)) || rm -f -- "${caches[@]}" 2>/dev/null || true
}

put_files() {
    local from=$tree${1#"$root"} name
    [[ -w $from ]] || chmod u+w -- "$from"
    unlock "$1"
    for name in "${@:2}"; do unlock "$from/$name" "$1/$name"; done
    (cd "$from" && exec mv -f -t "$1" -- "${@:2}")
    forget_bytecode "$@"
    relock
}

drop_files() {
    (cd "$1" && exec rm -f -- "${@:2}")
    forget_bytecode "$@"
    # An empty folder would still be importable.
    local folder=$1
    rmdir -- "$folder/__pycache__" 2>/dev/null || true
    while [[ $folder != "$root" ]] && rmdir -- "$folder" 2>/dev/null; do folder=${folder%/*}; done
}

# place [TREE]: moves $stage, or a tree inside it, to $root. If the tree has parts, $owned names them.
place() {
    local tree=${1-$stage} near=$root/.tensorsmith-stage path
    finish_sharing
    [[ -z $similar ]] || share_equal "$tree"
    if [[ ! -d $root ]]; then
        set_aside "$root"
        mv -T -- "$tree" "$root"
        own_everything
        return
    fi
    remove_tree "$near"
    compare_tree "$tree" >"$scratch/plan"
    planned own >"$owned"
    # A rename works only within one file system.
    if [[ -L $root || ${root%/*} != "${stage%/*}" ]]; then
        mv -T -- "$tree" "$near"
        tree=$near
    fi
    by_folder copy_aside < <(planned keep)
    # After a power cut, a name must not lead to a file whose content was never written.
    if [[ -s $state/$unit/key || -n $aside || -e $state/$unit/manifest.before ]]; then flush "$tree"; fi
    while IFS= read -r path; do set_aside "$root/$path"; done < <(planned clear)
    : >"$scratch/sharers"
    if [[ $action == repair ]]; then planned keep | sharers >"$scratch/sharers"; fi
    by_folder put_files < <(planned put)
    mend_sharers "$scratch/sharers"
    # A package's own list of files goes last, so that the next run can finish an interrupted one.
    by_folder drop_files < <(planned drop | sed -r '/\.(dist|egg)-info(\/|$)/d')
    by_folder drop_files < <(planned drop | sed -rn '/\.(dist|egg)-info(\/|$)/p')
    remove_tree "$near"
    if [[ -s $state/$unit/manifest ]]; then forget_unsound; fi
}

# A file that the installer did not make this time, such as a dated log, cannot be put back.
forget_unsound() {
    planned forget >"$scratch/unstaged"
    [[ -s $scratch/unstaged ]] || return 0
    differences "$root" true "$unit" | cut -f 4 | { grep -Fxf "$scratch/unstaged" || true; } >"$scratch/unsound"
    disown_files "$unit" "$scratch/unsound"
}
