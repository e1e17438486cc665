# shellcheck shell=bash
# has_sha256 FILE SUM [SIZE]. OpenSSL, where there is one, uses the CPU's own instructions and is five times as fast.
# But it is slow to start.
has_sha256() {
    if ((${3:-1000000} < 1000000)); then
        [[ $(sha256sum <"$1") == "$2 "* ]]
    else
        [[ $(openssl dgst -sha256 -r <"$1" 2>/dev/null || sha256sum <"$1") == "$2 "* ]]
    fi
}
